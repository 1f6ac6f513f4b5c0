# The caster takes it in. The origin is the chest.
FxInfo
LifeSpan 11

Condition
    Event
        Type PositOnly
        Part :glow/rise.part
        Part :blood/halo.part
        BhvrOverride
            PositionOffset 0 -0.8 0
            StartColor 225 14 28
        End
    End
    Event
        Type PositOnly
        Part :glow/scatter.part
        Part common/halo.part
        BhvrOverride
            StartColor 255 45 45
        End
    End
    Event
        Type PositOnly
        LifeSpan 4
        Light 255 60 70 1.4 3.5
        Bhvr common/afterglow.bhvr
    End
End
End
