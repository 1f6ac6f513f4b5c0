# Where the hero's ground cast will fall. Its radius is 1 m, for the game to scale.
FxInfo
Condition
    Event
        Type Local
        Part :ground/aim.part
        Part :ground/letters.part
        Bhvr :glow/kindle.bhvr
        BhvrOverride
            PositionOffset 0 0.015 0
        End
    End
End
End
