# A burning stone, 1 m across, with a long tail.
FxInfo
Condition
    Event
        Type Local
        Geom meteor
        BhvrOverride
            Glow 3
            Scale 1.1
            Spin 11 7 4
        End
    End
    Event
        Type Local
        Part :flame/comet.part
        BhvrOverride
            PositionOffset 0 0 -0.35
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
        Part :flame/mantle.part
    End
    Event
        Type Local
        Light 255 120 35 8 14
        Bhvr common/flash.bhvr
    End
End
End
