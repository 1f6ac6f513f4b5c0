# A blow turned by a guard: a dull, pale flash, and sparks that glance off.
FxInfo
LifeSpan 1

Condition
    Event
        Type Start
        Part common/flash.part
        Part common/halo.part
        BhvrOverride
            StartColor 120 175 255
            Scale 0.65
        End
    End
    Event
        Type Start
        Part common/spray.part
        Part common/cinders.part
        BhvrOverride
            Scale 0.85
        End
    End
    Event
        Light 150 190 255 1.2 4
        Bhvr common/flash.bhvr
    End
End
End
