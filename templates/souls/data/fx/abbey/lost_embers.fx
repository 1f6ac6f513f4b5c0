# The embers that a death leaves.
FxInfo
Condition
    Event
        Type PositOnly
        Part fire/heart.part
        Part fire/embers.part
        Part fire/embers.part
        Light 255 110 40 2 5
        BhvrOverride
            PositionOffset 0 0.3 0
        End
    End
End
End
