# The glowing face of the pool.
FxInfo
Condition
    Event
        Geom rod
        BhvrOverride
            PositionOffset -4 0.62 -2
            PyrRotate 0 0 0
            Scale 1.2 1.2 4
            StartColor 60 255 190
            Glow 4
        End
    End
    Event
        Geom rod
        BhvrOverride
            PositionOffset 4 0.62 -2
            PyrRotate 0 0 0
            Scale 1.2 1.2 4
            StartColor 60 255 190
            Glow 4
        End
    End
    Event
        Geom rod
        BhvrOverride
            PositionOffset -4 0.62 -2
            PyrRotate 0 90 0
            Scale 1.2 1.2 8
            StartColor 60 255 190
            Glow 4
        End
    End
    Event
        Geom rod
        BhvrOverride
            PositionOffset -4 0.62 2
            PyrRotate 0 90 0
            Scale 1.2 1.2 8
            StartColor 60 255 190
            Glow 4
        End
    End
    Event
        Geom box
        BhvrOverride
            PositionOffset 0 0.62 0
            Scale 7.8 0.01 3.8
            Blend Additive
            StartColor 10 150 170
            Glow 0.5
        End
    End
    Event
        Part parts/swirl.part
        BhvrOverride
            PositionOffset -2 0.66 0
            Scale 3.6
            StartColor 20 130 150
        End
    End
    Event
        Part parts/swirl.part
        BhvrOverride
            PositionOffset 2 0.66 0
            Scale 3.6
            StartColor 20 130 150
        End
    End
End
End
