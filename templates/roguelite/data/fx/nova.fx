# The nova.
FxInfo
LifeSpan 20
Condition
    Event
        LifeSpan 1
        Part parts/wave.part
        BhvrOverride
            PositionOffset 0 0.2 0
            Scale 18
            StartColor 60 220 255
            Shake 0.25 12 60
        End
    End
    Event
        LifeSpan 1
        Part parts/confetti.part
        BhvrOverride
            PositionOffset 0 1 0
            Scale 3
        End
    End
End
End
