# A fireball bursts, to a radius of 2.5 m.
FxInfo
LifeSpan 8

Condition
    Event
        Type Start
        Part :flame/blast.part
        Part :flame/heart.part
        Part :flame/skirt.part
        Part :flame/embers.part
    End
    Event
        Type Start
        Part common/flash.part
        BhvrOverride
            StartColor 255 175 80
            Scale 2.4
        End
    End
    Event
        Type Start
        Part common/spray.part
        Part common/spray.part
        BhvrOverride
            Scale 2.2
        End
    End
    Event
        Type Start
        Part :glow/wave.part
        BhvrOverride
            PositionOffset 0 0.08 0
            StartColor 255 115 25
            Scale 2.5
        End
    End
    Event
        Decal :ground/scorch.part
    End
    Event
        LifeSpan 3
        Light 255 120 35 6 8
        Bhvr common/afterglow.bhvr
        BhvrOverride
            PositionOffset 0 0.7 0
            Shake 0.09 9 22
            physForcePower 5
            physForceRadius 4
        End
    End
End

Condition
    Time 6
    Event
        Type Start
        Part :flame/plume.part
        BhvrOverride
            PositionOffset 0 0.6 0
        End
    End
End
End
