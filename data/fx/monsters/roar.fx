# The colossus's furnace flares: waves from its core, and sparks from its mouth.
FxInfo
LifeSpan 30

Condition
    Event
        Type PositOnly
        At core
        Part :sparks.part
        Light 255 115 40 5 11
        Bhvr common/afterglow.bhvr
        BhvrOverride
            Shake 0.12 34 30
        End
    End
    Event
        Type StartPositOnly
        ChildFX :fall.fx
    End
End

Condition
    On Cycle
    Time 6
    Event
        Type PositOnly
        At skull
        LifeSpan 2
        Part common/ring.part
        BhvrOverride
            StartColor 255 130 60
            Scale 4
        End
    End
End
End
