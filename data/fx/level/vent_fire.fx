# A vent erupts for half a second, to a radius of 1.3 m.
FxInfo
LifeSpan 14

Condition
    Event
        Type StartPositOnly
        Part :vent/jet.part
        Part slam/fountain.part
        BhvrOverride
            PositionOffset 0 0.2 0
        End
    End
    Event
        Type StartPositOnly
        Part skills/flame/skirt.part
        BhvrOverride
            PositionOffset 0 0.2 0
            Scale 0.5
        End
    End
    Event
        Light 255 120 35 5 8
        Bhvr common/afterglow.bhvr
        BhvrOverride
            PositionOffset 0 1.5 0
            Shake 0.04 10 9
        End
    End
End
End
