# A landing, at ground level.
FxInfo
LifeSpan 1

Condition
    Event
        Type StartPositOnly
        Part :skirt.part
        BhvrOverride
            PositionOffset 0 0.1 0
        End
    End
End
End
