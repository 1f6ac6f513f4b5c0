# A perfect parry: the brightest flash in the game, and a kick of the camera.
FxInfo
LifeSpan 2

Condition
    Event
        Type Start
        Part common/flash.part
        Part common/halo.part
        BhvrOverride
            StartColor 255 225 160
            Scale 1.5
        End
    End
    Event
        Type Start
        Part common/flare.part
        Part common/ring.part
        BhvrOverride
            StartColor 150 205 255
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
        Light 255 230 185 8 7
        Bhvr common/flash.bhvr
        BhvrOverride
            Shake 0.06 6 25
        End
    End
End
End
