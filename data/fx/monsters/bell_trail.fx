# The bell's burning wake. It lasts until it is stopped.
FxInfo
InheritAnimScale

Condition
    Event
        EName rim
        Type Local
        At C_tip
        BhvrOverride
            PositionOffset 0 0 0.65
        End
    End
    Event
        Type Local
        At grip_r
        Ribbon trails/cleaver_body.part rim
    End
    Event
        Type Local
        At grip_r
        Ribbon trails/cleaver_edge.part rim
    End
    Event
        Type Local
        At C_tip
        Part :sparks.part
    End
End
End
