# Somebody dies.
FxInfo
LifeSpan 20
Condition
    Event
        LifeSpan 1
        Part parts/confetti.part
        BhvrOverride
            PositionOffset 0 1 0
        End
    End
    Event
        LifeSpan 1
        Part parts/wave.part
        BhvrOverride
            PositionOffset 0 0.15 0
            Scale 3
        End
    End
End
End
