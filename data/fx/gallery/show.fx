# Plays the round for ever, for the level gallery.
FxInfo
Condition
    Event
        Type Local
        ChildFX :round.fx
        LifeSpan 2265
    End
End

Condition
    On Cycle
    Time 2265
    Event
        Type Local
        ChildFX :round.fx
        LifeSpan 2265
    End
End
End
