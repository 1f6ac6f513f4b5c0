# The bubble that blocks a hit.
FxInfo
Condition
    Event
        Type PositOnly
        Part parts/bubble.part
        BhvrOverride
            PositionOffset 0 1.1 0
            StartColor 140 220 255
        End
    End
End
End
