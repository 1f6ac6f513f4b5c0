# Marks something to use.
FxInfo
Condition
    Event
        Part parts/ring.part
        Part parts/glow.part
        BhvrOverride
            PositionOffset 0 0.1 0
            Scale 3.2
            StartColor 255 200 40
        End
    End
End
End
