# The neon tubes on the kerb, and the stars below.
FxInfo
Condition
    Event
        Geom rod
        BhvrOverride
            PositionOffset -12.25 0.65 -8.25
            PyrRotate 0 0 0
            Scale 1.6 1.6 16.5
            StartColor 30 225 255
            Glow 4
        End
    End
    Event
        Geom rod
        BhvrOverride
            PositionOffset 12.25 0.65 -8.25
            PyrRotate 0 0 0
            Scale 1.6 1.6 16.5
            StartColor 30 225 255
            Glow 4
        End
    End
    Event
        Geom rod
        BhvrOverride
            PositionOffset -12.25 0.65 -8.25
            PyrRotate 0 90 0
            Scale 1.6 1.6 24.5
            StartColor 30 225 255
            Glow 4
        End
    End
    Event
        Geom rod
        BhvrOverride
            PositionOffset -12.25 0.65 8.25
            PyrRotate 0 90 0
            Scale 1.6 1.6 24.5
            StartColor 30 225 255
            Glow 4
        End
    End
    Event
        Part parts/stars.part
        BhvrOverride
            PositionOffset 0 -9 4
        End
    End
End
End
