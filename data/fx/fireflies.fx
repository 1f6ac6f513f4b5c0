# Fireflies, from dusk until dawn.
FxInfo
Condition
    On TimeOfDay
    DayStart 18
    DayEnd 5
    Event
        Part magic/fireflies.part
        BhvrOverride
            PositionOffset 0 1 0
        End
    End
End
End
