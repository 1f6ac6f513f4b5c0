# A frozen weapon, which sheds mist and glitter.
FxInfo
Condition
    Event
        Type Local
        At C_melee
        Part :mist.part
        Part :glitter.part
        POther C_tip
    End
    Event
        Type Local
        At C_melee
        Part magic/sheath.part
        POther C_tip
        Light 255 255 255 1.4 3.5
        Bhvr common/swell.bhvr
        BhvrOverride
            StartColor 45 125 255
        End
    End
End
End
