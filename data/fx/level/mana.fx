# Mana to pick up. Its origin is on the floor.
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
        Geom phial
        BhvrOverride
            PyrRotate 0 0 14
            Spin 0 3 0
            Scale 1.2
            Glow 1.25
        End
    End
    Event
        Type PositOnly
        At float
        Part :pickup/halo.part
        BhvrOverride
            StartColor 30 120 255
        End
    End
    Event
        Type PositOnly
        Part :pickup/circle.part
        Part :pickup/motes.part
        BhvrOverride
            PositionOffset 0 0.04 0
            StartColor 30 120 255
        End
    End
    Event
        Type PositOnly
        Part :pickup/shaft.part
        BhvrOverride
            PositionOffset 0 2.6 0
            StartColor 30 120 255
        End
    End
End
End
