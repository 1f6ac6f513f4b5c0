# The warning that flashes on a weapon before it strikes.
FxInfo
LifeSpan 8

Condition
    Event
        Type PositOnly
        Part common/flare.part
        BhvrOverride
            StartColor 255 95 60
            Scale 0.8
        End
    End
    Event
        Type PositOnly
        Part magic/star.part
        BhvrOverride
            StartColor 255 150 105
        End
    End
    Event
        Light 255 70 40 1.5 3
        Bhvr common/flash.bhvr
        Type PositOnly
        LifeSpan 3
    End
End
End
