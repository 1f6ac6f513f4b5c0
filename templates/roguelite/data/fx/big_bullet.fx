# A foe's slow bullet.
FxInfo
Condition
    Event
        Type PositOnly
        Part parts/orb.part
        Part parts/rind.part
        BhvrOverride
            Scale 1.35
            StartColor 255 70 0
        End
    End
    Event
        Type PositOnly
        Part parts/core.part
        BhvrOverride
            Scale 1.35
        End
    End
End
End
