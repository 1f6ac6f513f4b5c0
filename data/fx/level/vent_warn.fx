# A vent glows for the second before it erupts.
FxInfo
LifeSpan 32

Condition
    Event
        Type PositOnly
        Part :vent/heat.part
        Part :vent/edge.part
        Part :vent/spit.part
        BhvrOverride
            PositionOffset 0 0.09 0
        End
    End
    Event
        Type PositOnly
        Light 255 70 20 2.2 4
        Bhvr common/swell.bhvr
        BhvrOverride
            PositionOffset 0 0.6 0
        End
    End
End
End
