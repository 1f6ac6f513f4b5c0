# A skill to pick up. Its origin is on the floor.
FxInfo
Condition
    Event
        EName hub
        Type PositOnly
        Bhvr :pickup/bob.bhvr
    End
    Event
        EName float
        Type Local
        At hub
        BhvrOverride
            PositionOffset 0 0.06 0
        End
    End
    Event
        Type PositOnly
        At float
        Geom tome
        BhvrOverride
            PyrRotate -15 0 0
            Spin 0 2.5 0
            Scale 1.25
            Glow 1.6
        End
    End
    Event
        Type PositOnly
        At float
        Part :pickup/halo.part
        BhvrOverride
            StartColor 255 180 55
            Scale 1.3
        End
    End
    Event
        Type PositOnly
        Part :pickup/circle.part
        Part :pickup/motes.part
        BhvrOverride
            PositionOffset 0 0.04 0
            StartColor 255 180 55
            Scale 1.3
        End
    End
    Event
        Type PositOnly
        Part :pickup/shaft.part
        BhvrOverride
            PositionOffset 0 2.6 0
            StartColor 255 180 55
        End
    End
    Event
        Type PositOnly
        Light 255 215 150 1 3
        Bhvr skills/glow/kindle.bhvr
        BhvrOverride
            PositionOffset 0 1.8 0
        End
    End
End
End
