# A fragment that a meteor throws.
FxInfo
Condition
    Event
        Type Local
        Geom meteor
        BhvrOverride
            Glow 6
            Scale 0.24
            Spin 19 13 0
        End
    End
    Event
        Type Local
        Part :flame/wake.part
        Part :flame/soot.part
        BhvrOverride
            PositionOffset 0 0 -0.15
            Scale 0.6
        End
    End
    Event
        Type Local
        Ribbon :glow/tail.part
        BhvrOverride
            StartColor 255 115 25
            Scale 0.6
        End
    End
End
End
