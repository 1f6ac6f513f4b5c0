# A glint large enough to show round a bell.
FxInfo
LifeSpan 8

Condition
    Event
        Type PositOnly
        Part common/flare.part
        Part magic/star.part
        BhvrOverride
            StartColor 255 105 60
            Scale 2.6
        End
    End
    Event
        Type PositOnly
        LifeSpan 3
        Light 255 70 40 3 7
        Bhvr common/flash.bhvr
    End
End
End
