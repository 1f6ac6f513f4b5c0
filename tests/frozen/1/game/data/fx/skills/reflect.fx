# A parry sends a shot back.
FxInfo
LifeSpan 2

Condition
    Event
        Type Start
        Part common/flash.part
        Part common/ring.part
        Part :glow/unwind.part
        BhvrOverride
            StartColor 255 175 45
            Scale 0.95
        End
    End
    Event
        Type Start
        Part common/flare.part
        Part magic/star.part
        BhvrOverride
            StartColor 255 220 150
        End
    End
    Event
        Type Start
        Part common/spray.part
        Part common/cinders.part
        BhvrOverride
            Scale 1.2
        End
    End
    Event
        Light 255 205 120 2.5 5
        Bhvr common/flash.bhvr
        BhvrOverride
            Shake 0.04 5 20
        End
    End
End
End
