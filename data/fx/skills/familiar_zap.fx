# Thin lightning from the origin to the target, until it is stopped.
FxInfo
Condition
    Event
        Type PositOnly
        LookAt Target
        Geom lightning
        Bhvr :ray/reach.bhvr
        BhvrOverride
            Blend Alpha
            StartColor 80 255 220
            Glow 8
            Scale 1.2
            Spin 0 0 140
        End
    End
    Event
        Type PositOnly
        LookAt Target
        Geom lightning
        Bhvr :ray/reach.bhvr
        BhvrOverride
            Blend Alpha
            StartColor 0 190 200
            Glow 4
            Scale 0.7
            PyrRotate 0 0 150
            Spin 0 0 -190
        End
    End
    Event
        Type PositOnly
        POther Target
        Part :spirit/static.part
        BhvrOverride
            StartColor 10 235 190
            Scale 0.6
        End
    End
    Event
        Type PositOnly
        At Target
        Part :glow/twinkle.part
        Part :glow/motes.part
        Light 255 255 255 1.6 4
        Bhvr common/flash.bhvr
        BhvrOverride
            StartColor 10 235 190
        End
    End
End
End
