# The orb breaks, and snow rolls out to a radius of 4 m.
FxInfo
LifeSpan 3

Condition
    Event
        Type Start
        Part :ice/gust.part
        Part :ice/flurry.part
        BhvrOverride
            PositionOffset 0 0.3 0
        End
    End
    Event
        Type Start
        Part :ice/chips.part
        Part :ice/chips.part
        Part :ice/chips.part
        Part :ice/puff.part
        BhvrOverride
            PositionOffset 0 0.2 0
            Scale 2
        End
    End
    Event
        Type Start
        Part common/flash.part
        Part :glow/spray.part
        Part :glow/spray.part
        BhvrOverride
            PositionOffset 0 0.4 0
            StartColor 80 165 255
            Scale 2.4
        End
    End
    Event
        Type Start
        Part :glow/wave.part
        BhvrOverride
            PositionOffset 0 0.1 0
            StartColor 60 150 255
            Scale 4
        End
    End
    Event
        Light 80 160 255 5 8
        Bhvr common/afterglow.bhvr
        BhvrOverride
            PositionOffset 0 1 0
            Shake 0.05 8 20
        End
    End
End
End
