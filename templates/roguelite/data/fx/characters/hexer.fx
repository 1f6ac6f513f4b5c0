# Its tint and its ring.
FxInfo
Flags DontSuppress
Condition
    Event
        Type PositOnly
        Flags AdoptParentEntity
        BhvrOverride
            StartColor 255 210 255
            Glow 3
        End
    End
    Event
        Type PositOnly
        Until DEAD
        Part parts/ring.part
        BhvrOverride
            PositionOffset 0 0.1 0
            Scale 1.7
            StartColor 255 70 220
        End
    End
End
End
