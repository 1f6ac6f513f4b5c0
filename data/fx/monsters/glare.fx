# The streaks that the hound's eyes leave as it springs. They last until they are stopped.
FxInfo
Condition
    Event
        Type Local
        At skull
        Ribbon :glare.part
        BhvrOverride
            PositionOffset 0.12 0.06 0.07
        End
    End
    Event
        Type Local
        At skull
        Ribbon :glare.part
        BhvrOverride
            PositionOffset -0.12 0.06 0.07
        End
    End
End
End
