# Mossy, to tell it from the revenant whose model it shares.
FxInfo
Flags AdoptParentEntity
Condition
    Event
        Type PositOnly
        BhvrOverride
            StartColor 190 255 170
        End
    End
End
End
