# A shrine's flame. Its origin is the shrine's foot.
FxInfo
Condition
    Event
        Part fire/flames.part
        Part fire/heart.part
        Part fire/embers.part
        Part fire/embers.part
        Sound fire 3 11
        BhvrOverride
            PositionOffset 0 1.2 0
        End
    End
    Event
        Part :glow.part
        Light 255 140 60 2 6
        BhvrOverride
            PositionOffset 0 1.6 0
            StartColor 255 130 50
            Scale 4
        End
    End
End
End
