# The Winter Knight's shield falls, as a rigid body, in a burst of ice.
FxInfo
LifeSpan 240

Condition
    Event
        Type Start
        At grip_l
        Geom tower_shield
        BhvrOverride
            Physics
            StartColor 175 205 165
            InitialVelocity 0.06 0.08 0
            SpinJitter 5 3 5
        End
    End
    Event
        Type StartPositOnly
        At grip_l
        LifeSpan 10
        ChildFX skills/frost_burst.fx
    End
End
End
