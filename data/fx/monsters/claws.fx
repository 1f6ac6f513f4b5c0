# The arc of the hound's claws. It lasts until it is stopped.
FxInfo
InheritAnimScale

Condition
    Event
        Type Local
        At lower_leg_fr
        Ribbon trails/cleaver_body.part claw
    End
    Event
        Type Local
        At lower_leg_fr
        Ribbon trails/cleaver_edge.part claw
    End
End
End
