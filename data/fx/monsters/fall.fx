# A great weight meets the ground.
FxInfo
LifeSpan 2

Condition
    Event
        Type StartPositOnly
        Part dust/skirt.part
        Part dust/skirt.part
        BhvrOverride
            PositionOffset 0 0.15 0
            Scale 3.2 1.6 3.2
            Shake 0.14 14 25
        End
    End
    Event
        Type StartPositOnly
        Part slam/rubble.part
    End
End
End
