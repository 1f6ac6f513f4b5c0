# A ghostly double that practises with a copy of the host's weapon.
FxInfo
Condition
    Event
        EName double
        Type Start
        Anim knight
        NewState whirlwind
        Bhvr magic/ghost.bhvr
        BhvrOverride
            PositionOffset -1.8 0 0.6
        End
    End
    Event
        EName hilt
        Type Local
        At double
        AnimPiv grip_r
        WorldGroup External
        Bhvr magic/ghost.bhvr
    End
    Event
        EName point
        Type Local
        At hilt
        BhvrOverride
            PositionOffset 0 0 1.15
        End
    End
    Event
        Type Local
        At hilt
        Ribbon trails/blade_body.part point
    End
    Event
        Type Local
        At double
        Part magic/rise.part
        BhvrOverride
            Scale 0.5
        End
    End
End
End
