# On the chest of one who burns.
FxInfo
Condition
    Event
        Type PositOnly
        Part :flame/body.part
        Part fire/embers.part
        Part fire/smoke.part
    End
    Event
        Type PositOnly
        Light 255 120 35 0.8 3
        Bhvr common/swell.bhvr
    End
End
End
