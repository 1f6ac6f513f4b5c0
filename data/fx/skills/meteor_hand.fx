# A burning stone turns within a seal, and sparks are drawn to it.
FxInfo
Condition
    Event
        Type PositOnly
        Geom meteor
        Bhvr :glow/kindle.bhvr
        BhvrOverride
            Glow 3
            Scale 0.3
            Spin 7 11 0
        End
    End
    Event
        Type PositOnly
        Part :flame/sparks.part
        Light 255 100 30 1.6 4
        Bhvr :glow/gather.bhvr
    End
    Event
        Type PositOnly
        Part :glow/seal.part
        Part :glow/intake.part
        Bhvr :glow/gather.bhvr
        BhvrOverride
            StartColor 255 90 15
        End
    End
End
End
