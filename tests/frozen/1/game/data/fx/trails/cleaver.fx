# A ragged, smoky, crimson arc. It lasts until it is stopped.
FxInfo
InheritAnimScale

Condition
    Event
        Type Local
        At C_melee
        Ribbon :cleaver_body.part C_tip
    End
    Event
        Type Local
        At C_melee
        Ribbon :cleaver_edge.part C_tip
    End
End
End
