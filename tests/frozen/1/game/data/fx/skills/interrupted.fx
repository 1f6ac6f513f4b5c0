# A cast fizzles. It has no colour, to suit any caster.
FxInfo
LifeSpan 2

Condition
    Event
        Type Start
        Part :glow/broken_seal.part
        Part :glow/shreds.part
        BhvrOverride
            StartColor 215 205 225
        End
    End
    Event
        Type Start
        Part common/smoke.part
        Part common/smoke.part
        BhvrOverride
            PyrRotate -90 0 0
            Scale 0.8
        End
    End
End
End
