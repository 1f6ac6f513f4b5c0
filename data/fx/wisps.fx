# Five lights that fan out from the host and home on the target.
FxInfo
LifeSpan 70

Condition
    Event
        EName chest
        Type PositOnly
        At Target
        BhvrOverride
            PositionOffset 0 1.2 0
        End
    End
End

Condition
    Time 0
    Event
        EName Prime1
        Type Start
        Magnet chest
        Ribbon magic/tail.part
        Part magic/wisp.part
        Light 190 110 255 0.8 3
        Bhvr magic/seek.bhvr
        BhvrOverride
            InitialVelocity -0.3 0.12 -0.1
        End
    End
End

Condition
    Time 3
    Event
        EName Prime2
        Type Start
        Magnet chest
        Ribbon magic/tail.part
        Part magic/wisp.part
        Light 190 110 255 0.8 3
        Bhvr magic/seek.bhvr
        BhvrOverride
            InitialVelocity 0.3 0.12 -0.1
        End
    End
End

Condition
    Time 6
    Event
        EName Prime3
        Type Start
        Magnet chest
        Ribbon magic/tail.part
        Part magic/wisp.part
        Light 190 110 255 0.8 3
        Bhvr magic/seek.bhvr
        BhvrOverride
            InitialVelocity -0.2 0.3 -0.1
        End
    End
End

Condition
    Time 9
    Event
        EName Prime4
        Type Start
        Magnet chest
        Ribbon magic/tail.part
        Part magic/wisp.part
        Light 190 110 255 0.8 3
        Bhvr magic/seek.bhvr
        BhvrOverride
            InitialVelocity 0.2 0.3 -0.1
        End
    End
End

Condition
    Time 12
    Event
        EName Prime5
        Type Start
        Magnet chest
        Ribbon magic/tail.part
        Part magic/wisp.part
        Light 190 110 255 0.8 3
        Bhvr magic/seek.bhvr
        BhvrOverride
            InitialVelocity 0 0.38 -0.1
        End
    End
End

Condition
    On Prime1Hit
    Event
        At Prime1
        LifeSpan 1
        ChildFX magic/pop.fx
    End
    Event
        Type Destroy
        EName Prime1
    End
End

Condition
    On Prime2Hit
    Event
        At Prime2
        LifeSpan 1
        ChildFX magic/pop.fx
    End
    Event
        Type Destroy
        EName Prime2
    End
End

Condition
    On Prime3Hit
    Event
        At Prime3
        LifeSpan 1
        ChildFX magic/pop.fx
    End
    Event
        Type Destroy
        EName Prime3
    End
End

Condition
    On Prime4Hit
    Event
        At Prime4
        LifeSpan 1
        ChildFX magic/pop.fx
    End
    Event
        Type Destroy
        EName Prime4
    End
End

Condition
    On Prime5Hit
    Event
        At Prime5
        LifeSpan 1
        ChildFX magic/pop.fx
    End
    Event
        Type Destroy
        EName Prime5
    End
End
End
