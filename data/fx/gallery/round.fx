# Each of the demo's effects in turn.
FxInfo
Condition
    Time 15
    Event
        ChildFX enchant/fire.fx
        LifeSpan 95
        Type Local
    End
End

Condition
    Time 120
    Event
        ChildFX enchant/frost.fx
        LifeSpan 95
        Type Local
    End
End

Condition
    Time 225
    Event
        ChildFX aura.fx
        LifeSpan 95
        Type Local
    End
End

Condition
    Time 330
    Event
        ChildFX beam.fx
        LifeSpan 95
        Type Local
    End
End

Condition
    Time 435
    Event
        ChildFX wisps.fx
        LifeSpan 95
        Type Local
    End
End

Condition
    Time 540
    Event
        ChildFX slam.fx
        Sound slam
        LifeSpan 95
        Type Start
        BhvrOverride
            PositionOffset -1.4 0 1.2
        End
    End
End

Condition
    Time 645
    Event
        ChildFX shatter.fx
        LifeSpan 95
        Type Start
        BhvrOverride
            PositionOffset -2 0 1
        End
    End
End

Condition
    Time 750
    Event
        ChildFX charge.fx
        LifeSpan 95
        Type Local
    End
End

Condition
    Time 855
    Event
        ChildFX phantom.fx
        LifeSpan 95
        Type Local
    End
End

Condition
    Time 960
    Event
        ChildFX dissolve.fx
        LifeSpan 95
        Type Local
    End
End

Condition
    Time 1065
    Event
        ChildFX death.fx
        LifeSpan 95
        Type Local
    End
End

Condition
    Time 1170
    Event
        ChildFX fireflies.fx
        LifeSpan 95
        Type Local
    End
End

Condition
    Time 1275
    Event
        ChildFX rush.fx
        LifeSpan 95
        Type Local
    End
End

Condition
    Time 1380
    Event
        ChildFX brazier.fx
        LifeSpan 95
        Type Start
        BhvrOverride
            PositionOffset -1.4 0 1.2
        End
    End
End

Condition
    Time 1485
    Event
        ChildFX trails/blade.fx
        LifeSpan 95
        Type Local
    End
    Event
        ChildFX :double.fx
        SetState slash_1
        LifeSpan 95
        Type Start
    End
End

Condition
    Time 1590
    Event
        ChildFX trails/blade_heavy.fx
        LifeSpan 95
        Type Local
    End
    Event
        ChildFX :double.fx
        SetState heavy
        LifeSpan 95
        Type Start
    End
End

Condition
    Time 1695
    Event
        ChildFX trails/cleaver.fx
        LifeSpan 95
        Type Local
    End
    Event
        ChildFX :double.fx
        SetState revenant_sweep
        LifeSpan 95
        Type Start
    End
End

Condition
    Time 1800
    Event
        ChildFX trails/saw.fx
        LifeSpan 95
        Type Local
    End
    Event
        ChildFX :double.fx
        SetState saw_1
        LifeSpan 95
        Type Start
    End
End

Condition
    Time 1905
    Event
        ChildFX hits/steel.fx
        Sound hit
        LifeSpan 25
        Type Start
        BhvrOverride
            PositionOffset -1 1.3 0.9
            PyrRotate -15 -70 0
        End
    End
End

Condition
    Time 1935
    Event
        ChildFX hits/heavy.fx
        Sound hit_heavy
        LifeSpan 25
        Type Start
        BhvrOverride
            PositionOffset -1 1.3 0.9
            PyrRotate -15 -70 0
        End
    End
End

Condition
    Time 1965
    Event
        ChildFX hits/stone.fx
        Sound clang
        LifeSpan 25
        Type Start
        BhvrOverride
            PositionOffset -1 1.3 0.9
            PyrRotate -15 -70 0
        End
    End
End

Condition
    Time 1995
    Event
        ChildFX hits/guard.fx
        Sound guard
        LifeSpan 25
        Type Start
        BhvrOverride
            PositionOffset -1 1.3 0.9
            PyrRotate -15 -70 0
        End
    End
End

Condition
    Time 2025
    Event
        ChildFX hits/parry.fx
        Sound parry
        LifeSpan 25
        Type Start
        BhvrOverride
            PositionOffset -1 1.3 0.9
            PyrRotate -15 -70 0
        End
    End
End

Condition
    Time 2055
    Event
        ChildFX hits/wood.fx
        Sound wood_hit
        LifeSpan 25
        Type Start
        BhvrOverride
            PositionOffset -1 1.3 0.9
            PyrRotate -15 -70 0
        End
    End
End

Condition
    Time 2085
    Event
        ChildFX glint.fx
        LifeSpan 25
        Type Local
        At C_tip
    End
End

Condition
    Time 2115
    Event
        ChildFX bolt.fx
        Sound crossbow
        LifeSpan 25
        Type Start
        BhvrOverride
            PositionOffset -1 1.3 0.9
            PyrRotate -15 -70 0
        End
    End
End

Condition
    Time 2145
    Event
        ChildFX dust/land.fx
        LifeSpan 25
        Type Local
    End
End

Condition
    Time 2175
    Event
        ChildFX dust/step.fx
        LifeSpan 25
        Type Start
        BhvrOverride
            PositionOffset -1.4 0 1.2
        End
    End
End

Condition
    Time 2205
    Event
        ChildFX dust/step.fx
        LifeSpan 25
        Type Start
        BhvrOverride
            PositionOffset -1.4 0 1.2
        End
        SetState GRASS
    End
End

Condition
    Time 2235
    Event
        ChildFX dust/step.fx
        LifeSpan 25
        Type Start
        BhvrOverride
            PositionOffset -1.4 0 1.2
        End
        SetState WATER
    End
End
End
