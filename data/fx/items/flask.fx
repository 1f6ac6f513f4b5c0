# A flask in the hand, with its neck along the grip.
FxInfo
Condition
    Event
        Type Local
        Geom flask
        BhvrOverride
            PyrRotate 90 0 0
            Scale 0.45
            Glow 1.25
        End
    End
    Event
        Type PositOnly
        Light 255 60 50 0.35 2
        Bhvr common/swell.bhvr
    End
End
End
