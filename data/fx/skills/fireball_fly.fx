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
        Part :glow/aura.part
        Ribbon :glow/tail.part
        BhvrOverride
            StartColor 255 105 20
            Scale 1.2
        End
    End
    Event
        Type Local
        Light 255 130 40 3 6
        Bhvr common/flash.bhvr
    End
End
End
