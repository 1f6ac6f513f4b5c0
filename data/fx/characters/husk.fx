# Pale as ash, to tell it from the revenant whose model it shares.
FxInfo
Flags AdoptParentEntity
Condition
    Event
        Type PositOnly
        BhvrOverride
            StartColor 190 215 235
        End
    End
End
End
