# The familiar's shot lands.
FxInfo
LifeSpan 2

Condition
    Event
        Type Start
        Part common/flash.part
        Part common/ring.part
        Part :glow/spray.part
        Part :glow/scatter.part
        BhvrOverride
            StartColor 10 235 190
            Scale 0.85
        End
    End
    Event
        Light 30 235 195 1.2 3
        Bhvr common/flash.bhvr
    End
End
End
