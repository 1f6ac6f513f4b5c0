# A character wears the effect that has its name. This one is a tint, and a ring that shows it from above.
FxInfo
Flags DontSuppress
Condition
    Event
        Type PositOnly
        Flags AdoptParentEntity
        BhvrOverride
            StartColor 220 255 255
            Glow 1.7
        End
    End
    Event
        Type PositOnly
        Until DEAD
        Part parts/ring.part
        BhvrOverride
            PositionOffset 0 0.1 0
            Scale 1.8
            StartColor 30 225 255
        End
    End
End
End
