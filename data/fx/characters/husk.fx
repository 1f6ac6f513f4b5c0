# Cold blue, to tell it from the revenant whose model it shares.
FxInfo
Flags AdoptParentEntity
Condition
    Event
        Type PositOnly
        BhvrOverride
            StartColor 120 190 255
        End
    End
End
End
