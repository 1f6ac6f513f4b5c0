# The host burns away to nothing, and stays unseen until the effect is stopped.
FxInfo
Condition
    Event
        Type SetLight
        LifeSpan 40
        Bhvr death/burn.bhvr
    End
    Event
        LifeSpan 10
        AdoptParentEntity
        Bhvr death/vanish.bhvr
    End
    Event
        Type PositOnly
        At foot_l
        POther head
        LifeSpan 38
        Part death/embers.part
        Part death/ash.part
    End
    Event
        Type PositOnly
        At foot_r
        POther chest
        LifeSpan 38
        Part death/embers.part
    End
    Event
        Light 255 95 50 2 4
        Bhvr common/afterglow.bhvr
        Type PositOnly
        At hips
        LifeSpan 26
    End
End

Condition
    Time 39
    Event
        AdoptParentEntity
        BhvrOverride
            Alpha 0
        End
    End
End
End
