# A pickup is taken. Its origin is on the floor.
FxInfo
LifeSpan 10

Condition
    Event
        Type StartPositOnly
        Part common/flash.part
        Part common/ring.part
        Part skills/glow/scatter.part
        BhvrOverride
            PositionOffset 0 1 0
            StartColor 255 220 150
            Scale 0.9
        End
    End
    Event
        Type StartPositOnly
        Part skills/glow/rise.part
        BhvrOverride
            PositionOffset 0 0.4 0
            StartColor 255 220 150
        End
    End
    Event
        LifeSpan 3
        Light 255 215 150 2 4
        Bhvr common/afterglow.bhvr
        BhvrOverride
            PositionOffset 0 1.2 0
        End
    End
End
End
