# Thorns and violet fire burst from a radius of 2.5 m.
FxInfo
LifeSpan 32

Condition
    Event
        Type Start
        Part :hex/geyser.part
        Part :hex/lances.part
        Part slam/rubble.part
        BhvrOverride
            PositionOffset 0 0.15 0
        End
    End
    Event
        Type Start
        Part :glow/wave.part
        BhvrOverride
            PositionOffset 0 0.1 0
            StartColor 230 10 70
            Scale 2.5
        End
    End
    Event
        Type Start
        Part common/flash.part
        Part :glow/scatter.part
        Part :glow/scatter.part
        BhvrOverride
            PositionOffset 0 0.6 0
            StartColor 200 55 255
            Scale 1.7
        End
    End
    Event
        Decal :ground/scorch.part
        BhvrOverride
            Scale 1.6
        End
    End
    Event
        Decal :ground/fissures.part
        BhvrOverride
            StartColor 150 20 200
            Scale 1.6
        End
    End
    Event
        LifeSpan 6
        Light 175 50 255 4 8
        Bhvr common/afterglow.bhvr
        BhvrOverride
            PositionOffset 0 1.2 0
            Shake 0.13 11 22
            physForceType Up
            physForcePower 6
        End
    End
    Event
        EName hub
        Type Start
        LifeSpan 5
        BhvrOverride
            Spin 0 45 0
        End
    End
End

# While it lives, the turning hub plants a ring of thorns.
Condition
    On Cycle
    Time 1
    Event
        Type Start
        At hub
        Geom spikes
        Bhvr :hex/thorn.bhvr
        BhvrOverride
            PositionOffset 0 0 1.6
            StartJitter 0.2 0 0.25
        End
    End
    Event
        Type Start
        At hub
        Geom spikes
        Bhvr :hex/thorn.bhvr
        BhvrOverride
            PositionOffset 0 0 -1.6
            StartJitter 0.2 0 0.25
            PyrRotate 0 180 0
        End
    End
End
End
