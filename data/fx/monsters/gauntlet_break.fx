# The colossus's gauntlet splits, and its halves fall. Play it as the node `gauntlet` is hidden.
FxInfo
LifeSpan 150

Condition
    Event
        Type Start
        At forearm_l
        Geom gauntlet_half
        Bhvr :gauntlet_half.bhvr
        BhvrOverride
            PositionOffset 0.45 -0.56 0
            InitialVelocity 0.09 0.05 0
        End
    End
    Event
        Type Start
        At forearm_l
        Geom gauntlet_half
        Bhvr :gauntlet_half.bhvr
        BhvrOverride
            PositionOffset -0.45 -0.56 0
            PyrRotate 0 180 0
            InitialVelocity -0.02 0.03 0.12
        End
    End
    Event
        EName burst
        Type Start
        At forearm_l
        LifeSpan 5
        Light 255 115 40 4 9
        Bhvr common/afterglow.bhvr
        BhvrOverride
            PositionOffset 0 -0.65 0
            Shake 0.12 12 25
        End
    End
    Event
        Type StartPositOnly
        At burst
        LifeSpan 10
        Part :sparks.part
        Part slam/rubble.part
        ChildFX hits/heavy.fx
    End
    Event
        Type StartPositOnly
        At burst
        LifeSpan 40
        Part level/debris/dust.part
        BhvrOverride
            Scale 1.8
        End
    End
End
End
