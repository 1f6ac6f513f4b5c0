# Snow and low mist, which follow the player.
FxInfo
Flags DontSuppress
Condition
    Event
        Type PositOnly
        Part :snow.part
        BhvrOverride
            PositionOffset 0 4 0
        End
    End
    Event
        Type PositOnly
        Part :mist.part
        BhvrOverride
            PositionOffset 0 0.6 0
        End
    End
End
End
