# The core throbs while it is within reach, until this is stopped.
FxInfo
Condition
    On Cycle
    Time 14
    Event
        Type Local
        At core
        LifeSpan 5
        Part common/ring.part
        Part common/halo.part
        Part common/cinders.part
        Light 255 140 50 2 5
        Bhvr common/afterglow.bhvr
        BhvrOverride
            PositionOffset 0 0 0.5
            StartColor 255 170 80
        End
    End
End
End
