# A crystal swings from a point until a blast tears it loose, among real, tumbling rocks.
FxInfo
LifeSpan 100

Condition
    Event
        EName crystal
        Type Start
        Geom crystal
        Light 90 170 255 1.2 4
        JEvent magic/pop.fx
        CEvent magic/smash.fx
        CThresh 0.08
        CDestroy
        BhvrOverride
            PositionOffset 0 1.7 0
            InitialVelocity 0.04 0 0
            Scale 0.7
            Physics
            physJoint Ball
            physJointAnchor 0 1 0
            physJointBreakForce 60
        End
    End
End

Condition
    Time 30
    Repeat 8
    RepeatJitter 2
    Event
        Type Start
        Geom rock
        LifeSpan 60
        CEvent dust/step.fx
        CThresh 0.08
        Bhvr slam/stone.bhvr
    End
End

Condition
    Time 30
    Event
        LifeSpan 3
        ChildFX slam.fx
    End
End
End
