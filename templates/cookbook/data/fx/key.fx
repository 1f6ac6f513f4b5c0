# The key on the floor.
FxInfo
Condition
    Event
        Type PositOnly
        Part key.part
        BhvrOverride
            PositionOffset 0 1 0
        End
    End
    Event
        Type PositOnly
        Part level/pickup/circle.part
        BhvrOverride
            PositionOffset 0 0.04 0
            StartColor 255 190 60
        End
    End
End
End
