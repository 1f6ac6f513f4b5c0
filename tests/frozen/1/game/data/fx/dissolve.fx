# The host burns away to nothing, and stays unseen until the effect is stopped.
FxInfo
Condition
    Event
        Bhvr death/burn.bhvr
    End
    Event
        Type PositOnly
        At hips
        POther head
        LifeSpan 36
        Part death/embers.part
        Part death/embers.part
        Part death/ash.part
    End
    Event
        Light 255 95 50 1.4 4
        Bhvr common/afterglow.bhvr
        Type PositOnly
        At hips
        LifeSpan 26
    End
End
End
