# Snow that the wind carries off the peaks.
FxInfo
Condition
    Event
        Part :spindrift.part
        BhvrOverride
            PositionOffset 0 3 0
        End
    End
End
End
