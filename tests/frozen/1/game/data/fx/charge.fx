# Power gathering on the held weapon, until it is stopped.
FxInfo
Condition
    Event
        EName blade
        Type Local
        At C_melee
        Part magic/sheath.part
        POther C_tip
        Bhvr common/swell.bhvr
        BhvrOverride
            StartColor 255 120 25
        End
    End
    Event
        EName heart
        Type Local
        At C_melee
        Part magic/gather.part
        Light 255 160 70 1.6 4
        Sound hum 6 20
        Bhvr common/swell.bhvr
        BhvrOverride
            PositionOffset 0 0 0.55
            StartColor 255 150 50
        End
    End
End

Condition
    On Cycle
    Time 10
    Event
        Type PositOnly
        At heart
        LifeSpan 10
        Part magic/implode.part
        BhvrOverride
            StartColor 255 120 25
        End
    End
End

Condition
    On Death
    Event
        At heart
        LifeSpan 1
        Part common/spray.part
        BhvrOverride
            Scale 0.6
        End
    End
End
End
