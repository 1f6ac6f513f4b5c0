# The colossus's fires, which go out when it dies.
FxInfo
Flags InheritAlpha DontSuppress

Condition
    Event
        Type PositOnly
        At beacon
        Until DEAD
        Part fire/smoke.part
        Part fire/flames.part
        Part fire/heart.part
        Part fire/embers.part
        Sound fire 5 14
        BhvrOverride
            Scale 1.7
        End
    End
    Event
        Type Local
        At core
        Until DEAD
        Light 255 120 40 1.1 5
        BhvrOverride
            PositionOffset 0 -0.2 1.1
        End
    End
    Event
        Type PositOnly
        At wound
        Until DEAD
        Part fire/embers.part
        BhvrOverride
            Scale 2 1 2
        End
    End
    Event
        Type Local
        At wound
        Until DEAD
        Light 255 105 30 1.4 3.5
        BhvrOverride
            PositionOffset 0.3 0 0.95
        End
    End
End
End
