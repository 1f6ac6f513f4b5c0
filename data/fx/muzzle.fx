# The flash of a shot.
FxInfo
LifeSpan 4

Condition
    Event
        Type Start
        LifeSpan 1
        Part common/flash.part
        BhvrOverride
            StartColor 255 215 150
            Scale 0.35
        End
    End
    Event
        Light 255 200 130 1.2 3
        Bhvr common/flash.bhvr
        LifeSpan 1
    End
End
End
