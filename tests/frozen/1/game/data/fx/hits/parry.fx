# A perfect parry: the brightest flash in the game, and a kick of the camera.
FxInfo
LifeSpan 2

Condition
    Event
        Type Start
        Part common/flash.part
        Part common/halo.part
        BhvrOverride
            StartColor 255 200 110
            Scale 1.3
        End
    End
    Event
        Type Start
        Part common/flare.part
        Part common/ring.part
        BhvrOverride
            StartColor 80 160 255
            Scale 1.5
        End
    End
    Event
        Type Start
        Part common/spray.part
        Part common/spray.part
        Part common/cinders.part
        BhvrOverride
            Scale 1.5
        End
    End
    Event
        Light 255 215 150 2 6
        Bhvr common/flash.bhvr
        BhvrOverride
            Shake 0.06 6 25
        End
    End
End
End
