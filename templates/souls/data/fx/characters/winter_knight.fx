# Blackened plate, a cold light, and frost on the blade.
FxInfo
Flags InheritAlpha DontSuppress

Condition
    Event
        Type PositOnly
        AdoptParentEntity
        BhvrOverride
            StartColor 175 205 165
        End
    End
    Event
        Type Local
        At chest
        Until DEAD
        Light 120 190 255 3 8
        BhvrOverride
            PositionOffset 0 0 1
        End
    End
    Event
        Type Local
        Until DEAD
        ChildFX enchant/frost.fx
    End
End
End
