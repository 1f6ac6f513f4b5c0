# A foe's bullet.
FxInfo
Condition
    Event
        Type PositOnly
        Part parts/orb.part
        Part parts/rind.part
        BhvrOverride
            Scale 0.95
            StartColor 255 20 110
        End
    End
    Event
        Type PositOnly
        Part parts/core.part
        BhvrOverride
            Scale 0.95
        End
    End
End
End
