# A giant's footfall, at ground level.
FxInfo
LifeSpan 2

Condition
    Event
        Type StartPositOnly
        Part dust/skirt.part
        BhvrOverride
            PositionOffset 0 0.1 0
            Scale 1.7 1 1.7
            Shake 0.035 7 16
        End
    End
End
End
