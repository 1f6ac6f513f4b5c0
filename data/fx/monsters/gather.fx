# Fire gathering round the colossus's fist, until it is stopped.
FxInfo
Condition
    Event
        Type PositOnly
        At fist
        Part fire/flames.part
        Part fire/heart.part
        Part magic/gather.part
        Light 255 130 50 3 8
        BhvrOverride
            StartColor 255 190 120
            Scale 2.4
        End
    End
End
End
