# One of the crowd, in one of three colours.
FxInfo
Condition
    Random
    Event
        Anim dummy
        NewState victory
        BhvrOverride
            StartJitter 0.2 0 1.5
            StartColor 255 130 170
        End
    End
    Event
        Anim dummy
        NewState call_out
        BhvrOverride
            StartJitter 0.2 0 1.5
            StartColor 110 220 255
        End
    End
    Event
        Anim dummy
        NewState revenant_roar
        BhvrOverride
            StartJitter 0.2 0 1.5
            StartColor 255 255 130
        End
    End
End
End
