# The player is hit.
FxInfo
LifeSpan 12
Condition
    Event
        LifeSpan 1
        Part parts/wave.part
        BhvrOverride
            PositionOffset 0 0.2 0
            Scale 5
            StartColor 255 40 90
            Shake 0.3 9 60
        End
    End
End
End
