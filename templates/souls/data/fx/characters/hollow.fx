# A tint, which plays on every fighter of the character that this file is named after.
FxInfo
Flags AdoptParentEntity
Condition
    Event
        Type PositOnly
        BhvrOverride
            StartColor 135 215 235
        End
    End
End
End
