# Icy, to tell it from the hexer whose model it shares.
FxInfo
Flags AdoptParentEntity
Condition
    Event
        Type PositOnly
        BhvrOverride
            StartColor 120 255 255
        End
    End
End
End
