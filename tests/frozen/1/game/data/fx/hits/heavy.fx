# A crushing blow. Sparks fly along +Z, and the camera kicks.
FxInfo
LifeSpan 2

Condition
    Event
        Type Start
        Part common/flash.part
        Part common/ring.part
        BhvrOverride
            StartColor 255 135 50
            Scale 1.3
        End
    End
    Event
        Type Start
        Part common/sparks.part
        Part common/sparks.part
        Part common/spray.part
        Part common/cinders.part
        Part common/cinders.part
        Part common/smoke.part
        BhvrOverride
            Scale 1.3
        End
    End
    Event
        Light 255 125 45 1.3 5
        Bhvr common/flash.bhvr
        BhvrOverride
            Shake 0.09 8 25
        End
    End
End
End
