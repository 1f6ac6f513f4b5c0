# A burning weapon, which leaves a trail whenever its host attacks.
FxInfo
Condition
    Event
        Type Local
        At C_melee
        Part :flames.part
        Part :cinders.part
        POther C_tip
        Bhvr common/swell.bhvr
    End
    Event
        Type Local
        At C_melee
        Light 255 130 45 1.5 4
        Sound fire 6 12
        Bhvr common/swell.bhvr
        BhvrOverride
            PositionOffset 0 0 0.6
        End
    End
End

Condition
    On TriggerBits
    TriggerBits STRIKE
    DoMany
    Event
        EName trail
        Flag OneAtATime
        While STRIKE
        Type Local
        At C_melee
        Ribbon trails/saw_body.part C_tip
    End
End
End
