# A golden ray from the origin to the target, until it is stopped.
FxInfo
Condition
    Event
        Type PositOnly
        LookAt Target
        Geom rod
        Bhvr :ray/reach.bhvr
        BhvrOverride
            Blend Alpha
            StartColor 255 215 130
            Glow 7
            Scale 1
        End
    End
    Event
        Type PositOnly
        LookAt Target
        Geom beam
        Bhvr :ray/reach.bhvr
        BhvrOverride
            Blend Additive
            StartColor 255 140 20
            Glow 2
            Scale 3.5
        End
    End
    Event
        Type PositOnly
        LookAt Target
        POther Target
        Part :ray/body.part
        Part :ray/sparks.part
        Sound hum 6 20
    End
    Event
        Type PositOnly
        LookAt Target
        PMagnet Target
        Part :ray/hoops.part
        BhvrOverride
            PyrRotate 90 0 0
        End
    End
    Event
        Type PositOnly
        Part :glow/twinkle.part
        Light 255 255 255 1.4 4
        Bhvr :glow/kindle.bhvr
        BhvrOverride
            StartColor 255 175 45
        End
    End
    Event
        Type PositOnly
        At Target
        LookAt Origin
        Part :ray/splash.part
        Part fire/smoke.part
        Sound fire 6 20
        BhvrOverride
            Scale 1.4
        End
    End
    Event
        Type PositOnly
        At Target
        Part :glow/core.part
        Part :glow/aura.part
        Part :glow/twinkle.part
        Light 255 255 255 2.2 3
        Bhvr :glow/kindle.bhvr
        BhvrOverride
            StartColor 255 140 25
            Scale 2.3
        End
    End
End
End
