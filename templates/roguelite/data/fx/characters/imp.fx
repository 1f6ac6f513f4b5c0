# Its tint and its ring.
FxInfo
Flags DontSuppress
Condition
    Event
        Type PositOnly
        Flags AdoptParentEntity
        BhvrOverride
            StartColor 255 190 170
            Glow 3.5
        End
    End
    Event
        Type PositOnly
        Until DEAD
        Part parts/ring.part
        BhvrOverride
            PositionOffset 0 0.1 0
            Scale 1.6
            StartColor 255 50 90
        End
    End
End
End
