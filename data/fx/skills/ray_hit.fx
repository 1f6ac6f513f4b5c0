# The ray bites. It plays several times a second.
FxInfo
LifeSpan 1

Condition
    Event
        Type Start
        Part common/ring.part
        Part :glow/spray.part
        BhvrOverride
            StartColor 255 175 45
            Scale 0.9
        End
    End
    Event
        Type Start
        Part common/smoke.part
        BhvrOverride
            Scale 0.7
        End
    End
End
End
