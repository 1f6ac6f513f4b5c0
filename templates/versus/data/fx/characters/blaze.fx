# A character wears the effect that has its name.
FxInfo
Flags InheritAlpha DontSuppress

Condition
    Event
        Type Local
        At chest
        Cape :blaze.cape
        BhvrOverride
            PositionOffset 0 0.25 -0.235
        End
    End
End
End
