# A meteor lands, and wrecks a radius of 4.5 m.
FxInfo
LifeSpan 40

Condition
    Event
        Type Start
        Part :flame/column.part
        Part :flame/ground.part
        BhvrOverride
            PositionOffset 0 0.25 0
        End
    End
    Event
        Type Start
        Part :flame/blast.part
        BhvrOverride
            PositionOffset 0 0.5 0
            Scale 1.25
        End
    End
    Event
        Type Start
        Part :flame/skirt.part
        Part :flame/skirt.part
        Part :flame/embers.part
        Part :flame/embers.part
        BhvrOverride
            PositionOffset 0 0.3 0
            Scale 1.9 1 1.9
        End
    End
    Event
        Type Start
        Part slam/rubble.part
        Part slam/fountain.part
        Part slam/fountain.part
        BhvrOverride
            PositionOffset 0 0.1 0
            Scale 1.6
        End
    End
    Event
        Type Start
        Part common/flash.part
        Part common/flare.part
        BhvrOverride
            PositionOffset 0 0.8 0
            StartColor 255 165 70
            Scale 3.6
        End
    End
    Event
        Type Start
        Part :glow/wave.part
        BhvrOverride
            PositionOffset 0 0.1 0
            StartColor 255 115 25
            Scale 4.5
        End
    End
    Event
        Decal :ground/scorch.part
        BhvrOverride
            Scale 2.7
        End
    End
    Event
        Decal :ground/scorch.part
        BhvrOverride
            Scale 1.9
        End
    End
    Event
        Decal :ground/fissures.part
        BhvrOverride
            StartColor 255 95 18
            Scale 2.7
        End
    End
    Event
        LifeSpan 4
        Light 255 115 35 12 12
        Bhvr common/afterglow.bhvr
        BhvrOverride
            PositionOffset 0 1.5 0
            Shake 0.28 18 40
            physForcePower 10
            physForceRadius 8
        End
    End
End

Condition
    Time 9
    Event
        Type Start
        Part :flame/plume.part
        BhvrOverride
            PositionOffset 0 1.6 0
            Scale 1.6
        End
    End
End
End
