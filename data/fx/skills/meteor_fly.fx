# A burning stone, 1 m across, with a long tail.
FxInfo
Condition
    Event
        Type Local
        Geom meteor
        BhvrOverride
            Glow 6
            Spin 11 7 4
        End
    End
    Event
        Type Local
        Part :flame/comet.part
        BhvrOverride
            PositionOffset 0 0 -0.45
        End
    End
    Event
        Type Local
        Part :flame/soot.part
        Part :flame/sparks.part
        Part :flame/sparks.part
        BhvrOverride
            Scale 2.8
        End
    End
    Event
        Type Local
        Part :glow/aura.part
        Ribbon :glow/tail.part
        BhvrOverride
            PositionOffset 0 0 -0.2
            StartColor 255 105 20
            Scale 3.6
        End
    End
    Event
        Type Local
        Light 255 120 35 10 14
        Bhvr common/flash.bhvr
    End
End
End
