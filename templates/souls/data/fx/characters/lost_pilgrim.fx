# A tint, in place of the effect that it would inherit from the pilgrim.
FxInfo
Flags AdoptParentEntity
Condition
    Event
        Type PositOnly
        BhvrOverride
            StartColor 130 190 200
        End
    End
End
End
