# A draught takes hold. Its origin is at the feet.
FxInfo
LifeSpan 14

Condition
    Event
        Type PositOnly
        Part skills/glow/rise.part
        BhvrOverride
            PositionOffset 0 0.3 0
            StartColor 255 190 110
        End
    End
End
End
