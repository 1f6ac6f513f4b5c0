# A life leaves its host with a flash. The body falls, burns away, and stays unseen.
FxInfo
Condition
    Event
        Type SetLight
        LifeSpan 14
        Bhvr death/flare.bhvr
    End
    Event
        At chest
        LifeSpan 1
        Part common/ring.part
        Part common/spray.part
        BhvrOverride
            StartColor 255 130 85
            Scale 1.2
        End
    End
    Event
        Light 255 95 50 1.2 5
        Bhvr common/afterglow.bhvr
        Type PositOnly
        At chest
        LifeSpan 4
    End
End

Condition
    Time 56
    Event
        ChildFX dissolve.fx
        Type Local
    End
End
End
