# A coin that spins.
FxInfo
Condition
    Event
        Geom sphere
        BhvrOverride
            PositionOffset 0 0.5 0
            Scale 0.55 0.55 0.14
            Spin 0 9 0
            StartColor 255 200 20
            Glow 2.5
        End
    End
End
End
