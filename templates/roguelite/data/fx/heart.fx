# A tonic that refills a heart.
FxInfo
Condition
    Event
        Geom flask
        BhvrOverride
            PositionOffset 0 0.8 0
            Scale 1.7
            Spin 0 4 0
            Glow 1.5
        End
    End
    Event
        Part parts/ring.part
        BhvrOverride
            PositionOffset 0 0.1 0
            Scale 1.6
            StartColor 90 255 160
        End
    End
End
End
