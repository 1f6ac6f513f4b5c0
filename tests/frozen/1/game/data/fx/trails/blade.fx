# A quick, cold arc. It lasts until it is stopped.
FxInfo
InheritAnimScale

Condition
    Event
        Type Local
        At C_melee
        Ribbon :blade_body.part C_tip
    End
    Event
        Type Local
        At C_melee
        Ribbon :blade_edge.part C_tip
    End
End
End
