# A fireball in flight.
FxInfo
Condition
    Event
        Type Local
        Part :flame/ball.part
        Part :flame/wake.part
        Part :flame/soot.part
        Part :flame/sparks.part
    End
    Event
        Type Local
        Part :glow/core.part
        BhvrOverride
            StartColor 255 150 50
            Scale 1.5
        End
    End
    Event
        Type Local
        Part :glow/aura.part
        BhvrOverride
            StartColor 255 105 20
            Scale 1.1
        End
    End
    Event
        Type Local
        Light 255 130 40 3 6
        Bhvr common/flash.bhvr
    End
End
End
