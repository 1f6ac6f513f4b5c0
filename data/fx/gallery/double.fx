# A double that swings beside its host, to show a trail. Its parent sets the name of a clip as a bit.
FxInfo
DontInheritBits

Condition
    On TriggerBits
    TriggerBits slash_1
    Event
        EName double
        Type Start
        Anim knight
        Bhvr :double.bhvr
    End
    Event
        EName hilt
        Type Local
        At double
        AnimPiv grip_r
        Geom longsword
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
        At hilt
        Ribbon trails/blade_edge.part point
    End
End

Condition
    On TriggerBits
    TriggerBits heavy
    Event
        EName double
        Type Start
        Anim knight
        Bhvr :double.bhvr
    End
    Event
        EName hilt
        Type Local
        At double
        AnimPiv grip_r
        Geom longsword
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
        Ribbon trails/blade_heavy_body.part point
    End
    Event
        Type Local
        At hilt
        Ribbon trails/blade_heavy_edge.part point
        Part trails/motes.part
        POther point
    End
End

Condition
    On TriggerBits
    TriggerBits revenant_sweep
    Event
        EName double
        Type Start
        Anim revenant
        Bhvr :double.bhvr
    End
    Event
        EName hilt
        Type Local
        At double
        AnimPiv grip_r
        Geom cleaver
    End
    Event
        EName point
        Type Local
        At hilt
        BhvrOverride
            PositionOffset 0 0 1.2
        End
    End
    Event
        Type Local
        At hilt
        Ribbon trails/cleaver_body.part point
    End
    Event
        Type Local
        At hilt
        Ribbon trails/cleaver_edge.part point
    End
End

Condition
    On TriggerBits
    TriggerBits saw_1
    Event
        EName double
        Type Start
        Anim knight
        Bhvr :double.bhvr
    End
    Event
        EName hilt
        Type Local
        At double
        AnimPiv grip_r
        Geom sawblade
    End
    Event
        EName point
        Type Local
        At hilt
        BhvrOverride
            PositionOffset 0 0 1.45
        End
    End
    Event
        Type Local
        At hilt
        Ribbon trails/saw_body.part point
    End
    Event
        Type Local
        At hilt
        Ribbon trails/saw_edge.part point
        Part trails/teeth.part
        POther point
    End
End
End
