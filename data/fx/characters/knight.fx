# The knight's cape.
FxInfo
Flags InheritAlpha DontSuppress

Condition
    Event
        Type Local
        At chest
        Cape :knight.cape
        BhvrOverride
            PositionOffset 0 0.25 -0.235
        End
    End
End
End
