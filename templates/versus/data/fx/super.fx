# A flash as a super starts, and rising light for as long as it lasts.
FxInfo
Condition
    Event
        Type PositOnly
        At chest
        LifeSpan 8
        Part common/flare.part
        Part common/ring.part
        BhvrOverride
            StartColor 255 60 240
            Scale 2
        End
    End
    Event
        Type PositOnly
        Part magic/sigil.part
        Part magic/rise.part
        Light 255 90 240 2 4
        BhvrOverride
            PositionOffset 0 0.06 0
            StartColor 255 90 240
        End
    End
End
End
