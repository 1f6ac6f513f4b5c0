# A blade on armour. Sparks fly along +Z.
FxInfo
LifeSpan 1

Condition
    Event
        Type Start
        Part common/flash.part
        BhvrOverride
            StartColor 255 170 90
            Scale 0.85
        End
    End
    Event
        Type Start
        Part common/sparks.part
        Part common/spray.part
        Part common/cinders.part
        Part common/smoke.part
    End
    Event
        Light 255 150 70 0.8 4
        Bhvr common/flash.bhvr
    End
End
End
