# The trail of a dash.
FxInfo
Condition
    Event
        Type PositOnly
        Part parts/streaks.part
        BhvrOverride
            PositionOffset 0 0.9 0
            StartColor 30 225 255
        End
    End
End
End
