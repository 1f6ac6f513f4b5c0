# The way down.
FxInfo
Condition
    Event
        Part parts/swirl.part
        Part parts/ring.part
        BhvrOverride
            PositionOffset 0 0.12 0
            Scale 3.4
            StartColor 150 255 60
        End
    End
    Event
        Light 150 255 60 3 6
        BhvrOverride
            PositionOffset 0 1.5 0
        End
    End
End
End
