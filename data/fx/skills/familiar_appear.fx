# The familiar steps out of a whirl of light.
FxInfo
LifeSpan 3

Condition
    Event
        Type Start
        Part :glow/unwind.part
        Part :glow/scatter.part
        Part :glow/scatter.part
        Part common/ring.part
        BhvrOverride
            StartColor 10 235 190
            Scale 0.85
        End
    End
    Event
        Type Start
        Part magic/star.part
        Part common/flare.part
        BhvrOverride
            StartColor 70 255 215
            Scale 0.6
        End
    End
    Event
        Light 30 235 195 2 5
        Bhvr common/afterglow.bhvr
    End
End
End
