# A torn, burning arc that throws sparks from its teeth. It lasts until it is stopped.
FxInfo
InheritAnimScale

Condition
    Event
        Type Local
        At C_melee
        Ribbon :saw_body.part C_tip
    End
    Event
        Type Local
        At C_melee
        Ribbon :saw_edge.part C_tip
        Part :teeth.part
        POther C_tip
    End
End
End
