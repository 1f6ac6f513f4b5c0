# An explosion, as wide as the projectile `blast` reaches.
FxInfo
LifeSpan 12
Condition
    Event
        LifeSpan 1
        Part parts/wave.part
        BhvrOverride
            PositionOffset 0 0.2 0
            Scale 6
            StartColor 255 220 60
            Shake 0.08 6 40
        End
    End
End
End
