# The colossus dies: its core bursts again and again until it topples, chars and burns away.
FxInfo
Condition
    Event
        Type Local
        ChildFX :bursts.fx
    End
End

Condition
    Time 58
    Event
        Type SetLight
        Bhvr :char.bhvr
    End
End

Condition
    Time 104
    Event
        ChildFX dissolve.fx
        Type Local
    End
End
End
