# A shrine catches light. Its origin is the shrine's foot.
FxInfo
LifeSpan 12

Condition
    Event
        Type Start
        LifeSpan 1
        Part common/flash.part
        Part common/flare.part
        Part skills/glow/scatter.part
        Part skills/glow/scatter.part
        BhvrOverride
            PositionOffset 0 1.3 0
            StartColor 60 255 200
            Scale 1.4
        End
    End
    Event
        Type Start
        Part skills/glow/wave.part
        BhvrOverride
            PositionOffset 0 0.08 0
            StartColor 60 255 200
            Scale 3.2
        End
    End
    Event
        Type Start
        Part skills/glow/rise.part
        Part skills/glow/rise.part
        BhvrOverride
            PositionOffset 0 0.4 0
            StartColor 60 255 200
            Scale 2
        End
    End
    Event
        Type Start
        Part :shrine/flames.part
        BhvrOverride
            PositionOffset 0 1.3 0
            Scale 1.5 3.5 1.5
        End
    End
    Event
        LifeSpan 6
        Light 70 255 205 4 8
        Bhvr common/afterglow.bhvr
        BhvrOverride
            PositionOffset 0 1.8 0
        End
    End
End
End
