# Its tint and its ring.
FxInfo
Flags DontSuppress
Condition
    Event
        Type PositOnly
        Flags AdoptParentEntity
        BhvrOverride
            StartColor 255 215 170
            Glow 2.2
        End
    End
    Event
        Type PositOnly
        Until DEAD
        Part parts/ring.part
        BhvrOverride
            PositionOffset 0 0.1 0
            Scale 4
            StartColor 255 200 40
        End
    End
End
End
