# A tarnished tint, a cloak, and the ember that the pilgrim carries, which lights the way.
FxInfo
Flags InheritAlpha DontSuppress

Condition
    Event
        Type PositOnly
        AdoptParentEntity
        BhvrOverride
            StartColor 215 180 110
        End
    End
    Event
        Type Local
        At chest
        Cape :pilgrim.cape
        BhvrOverride
            PositionOffset 0 0.25 -0.235
        End
    End
    Event
        Type Local
        Until DEAD
        Light 255 170 100 0.9 6
        BhvrOverride
            PositionOffset 0.6 1.9 -1.1
        End
    End
End
End
