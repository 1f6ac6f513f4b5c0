# The fog that fills the church's door.
FxInfo
Condition
    Event
        Type Local
        Part :fog_wall.part
        BhvrOverride
            PositionOffset 0 1.6 0
        End
    End
End
End
