# The player flickers while nothing can hurt it.
FxInfo
Condition
    Event
        Type SetLight
        Bhvr parts/flicker.bhvr
    End
End
End
