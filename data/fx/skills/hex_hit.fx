# A hex bursts.
FxInfo
LifeSpan 2

Condition
    Event
        Type Start
        Part :glow/cloud.part
        Part :glow/unwind.part
        Part :glow/scatter.part
        BhvrOverride
            StartColor 125 25 235
            Scale 1.2
        End
    End
    Event
        Type Start
        Part common/flash.part
        Part :glow/spray.part
        BhvrOverride
            StartColor 255 55 200
            Scale 1.1
        End
    End
    Event
        Light 170 50 255 3 5
        Bhvr common/flash.bhvr
    End
End
End
