# The sun: a disc, in front of three squares that turn.
FxInfo
Condition
    Event
        Type Local
        Geom box
        BhvrOverride
            PositionOffset 0 0 -2
            PyrRotate 0 0 0
            Spin 0 0 0.15
            Scale 19 19 0.1
            StartColor 255 150 20
            Glow 1.6
        End
    End
    Event
        Type Local
        Geom box
        BhvrOverride
            PositionOffset 0 0 -3
            PyrRotate 0 0 30
            Spin 0 0 0.15
            Scale 19 19 0.1
            StartColor 255 150 20
            Glow 1.6
        End
    End
    Event
        Type Local
        Geom box
        BhvrOverride
            PositionOffset 0 0 -4
            PyrRotate 0 0 60
            Spin 0 0 0.15
            Scale 19 19 0.1
            StartColor 255 150 20
            Glow 1.6
        End
    End
    Event
        Type Local
        Geom sphere
        BhvrOverride
            Scale 18 18 0.1
            StartColor 255 225 60
            Glow 2
        End
    End
End
End
