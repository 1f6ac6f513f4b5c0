# A life leaves its host: a flash, a burst of embers, and ash that drifts up from the body.
FxInfo
LifeSpan 45

Condition
    Event
        Type SetLight
        LifeSpan 14
        Bhvr death/flare.bhvr
    End
    Event
        At chest
        LifeSpan 1
        Part common/halo.part
        Part common/ring.part
        Part common/spray.part
        BhvrOverride
            StartColor 255 130 85
            Scale 1.2
        End
    End
    Event
        Type PositOnly
        At hips
        POther head
        Part death/embers.part
        Part death/ash.part
    End
    Event
        Light 255 95 50 3 5
        Bhvr common/afterglow.bhvr
        Type PositOnly
        At chest
        LifeSpan 4
    End
End
End
