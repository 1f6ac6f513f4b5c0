FxInfo
Condition
    Event
        Part :confetti.part
    End
End
End
