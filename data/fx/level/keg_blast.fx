# A keg explodes, to a radius of 3.5 m. Its origin is the keg's middle, 0.55 m up.
FxInfo
LifeSpan 8

Condition
    Event
        Type StartPositOnly
        Part skills/flame/blast.part
        Part skills/flame/heart.part
        Part skills/flame/embers.part
        BhvrOverride
            Scale 1.3
        End
    End
    Event
        Type StartPositOnly
        Part skills/flame/skirt.part
        Part slam/fountain.part
        BhvrOverride
            PositionOffset 0 -0.25 0
            Scale 1.4
        End
    End
    Event
        Type StartPositOnly
        Part :debris/staves.part
    End
    Event
        Type StartPositOnly
        Part common/flash.part
        BhvrOverride
            StartColor 255 175 80
            Scale 3
        End
    End
    Event
        Type StartPositOnly
        Part skills/glow/wave.part
        BhvrOverride
            PositionOffset 0 -0.45 0
            StartColor 255 115 25
            Scale 3.5
        End
    End
    Event
        Decal skills/ground/scorch.part
        BhvrOverride
            Scale 1.4
        End
    End
    Event
        LifeSpan 4
        Light 255 120 35 9 10
        Bhvr common/afterglow.bhvr
        BhvrOverride
            PositionOffset 0 0.8 0
            Shake 0.2 14 28
            physForcePower 8
            physForceRadius 6
        End
    End
End

Condition
    Time 6
    Event
        Type StartPositOnly
        Part skills/flame/plume.part
        BhvrOverride
            PositionOffset 0 0.8 0
            Scale 1.3
        End
    End
End
End
