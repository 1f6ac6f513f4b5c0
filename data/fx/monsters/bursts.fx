# The colossus's core bursts again and again.
FxInfo
LifeSpan 58

Condition
    Event
        Type PositOnly
        At core
        Part :sparks.part
        Part death/ash.part
        Light 255 115 40 4 10
        Bhvr common/afterglow.bhvr
    End
End

Condition
    On Cycle
    Time 9
    Event
        Type Start
        At core
        LifeSpan 3
        ChildFX hits/heavy.fx
        BhvrOverride
            StartJitter 0.9 0.7 0.2
        End
    End
End
End
