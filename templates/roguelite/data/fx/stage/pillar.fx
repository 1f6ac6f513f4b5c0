# The neon cap of a pillar.
FxInfo
Condition
    Event
        Geom rod
        BhvrOverride
            PositionOffset -0.85 1.72 -0.85
            PyrRotate 0 0 0
            Scale 1.1 1.1 1.7
            StartColor 150 90 255
            Glow 6
        End
    End
    Event
        Geom rod
        BhvrOverride
            PositionOffset 0.85 1.72 -0.85
            PyrRotate 0 0 0
            Scale 1.1 1.1 1.7
            StartColor 150 90 255
            Glow 6
        End
    End
    Event
        Geom rod
        BhvrOverride
            PositionOffset -0.85 1.72 -0.85
            PyrRotate 0 90 0
            Scale 1.1 1.1 1.7
            StartColor 150 90 255
            Glow 6
        End
    End
    Event
        Geom rod
        BhvrOverride
            PositionOffset -0.85 1.72 0.85
            PyrRotate 0 90 0
            Scale 1.1 1.1 1.7
            StartColor 150 90 255
            Glow 6
        End
    End
End
End
