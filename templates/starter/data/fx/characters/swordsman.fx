# A character wears the effect that has its name. This one is a cape.
FxInfo
Flags InheritAlpha DontSuppress

Condition
    Event
        Type Local
        At chest
        Cape :swordsman.cape
        BhvrOverride
            PositionOffset 0 0.25 -0.235
        End
    End
End
End
