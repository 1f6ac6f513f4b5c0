# Its tint and its ring.
FxInfo
Flags DontSuppress
Condition
    Event
        Type PositOnly
        Flags AdoptParentEntity
        BhvrOverride
            StartColor 255 220 120
            Glow 3.5
        End
    End
    Event
        Type PositOnly
        Until DEAD
        Part parts/ring.part
        BhvrOverride
            PositionOffset 0 0.1 0
            Scale 2.4
            StartColor 255 130 30
        End
    End
End
End
