# Life is torn from the victim.
FxInfo
LifeSpan 2

Condition
    Event
        Type Start
        Part :glow/unwind.part
        Part :glow/cloud.part
        Part :glow/scatter.part
        BhvrOverride
            StartColor 215 6 22
        End
    End
    Event
        Type Start
        Part common/flash.part
        BhvrOverride
            StartColor 255 70 70
        End
    End
    Event
        Type Start
        Part :blood/drops.part
    End
    Event
        Light 255 25 50 2 4
        Bhvr common/flash.bhvr
    End
End
End
