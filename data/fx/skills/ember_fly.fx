# A fragment that a meteor throws.
FxInfo
Condition
    Event
        Type Local
        Geom meteor
        BhvrOverride
            Glow 3
            Scale 0.26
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
End
End
