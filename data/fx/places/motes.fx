# Dust that hangs in the light of a great room.
FxInfo
Condition
    Event
        Part :motes.part
        BhvrOverride
            PositionOffset 0 3 0
        End
    End
End
End
