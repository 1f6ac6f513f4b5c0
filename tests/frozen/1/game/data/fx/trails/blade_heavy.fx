# A broad, golden arc that sheds sparks. It lasts until it is stopped.
FxInfo
InheritAnimScale

Condition
    Event
        Type Local
        At C_melee
        Ribbon :blade_heavy_body.part C_tip
    End
    Event
        Type Local
        At C_melee
        Ribbon :blade_heavy_edge.part C_tip
        Part :motes.part
        POther C_tip
    End
End
End
