# A blade on armour. Sparks fly along +Z.
FxInfo
LifeSpan 1

Condition
    Event
        Type Start
        Part common/flash.part
        Part common/halo.part
        BhvrOverride
            StartColor 255 196 130
            Scale 0.85
        End
    End
    Event
        Type Start
        Part common/sparks.part
        Part common/cinders.part
        Part common/smoke.part
    End
    Event
        Light 255 170 90 3 4.5
        Bhvr common/flash.bhvr
    End
End
End
