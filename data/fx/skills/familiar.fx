# A winged spirit with two motes in orbit, until it is stopped.
FxInfo
Condition
    Event
        Type PositOnly
        Part :spirit/body.part
        Part :spirit/dust.part
        Bhvr :spirit/hatch.bhvr
    End
    Event
        Type PositOnly
        Light 30 235 195 0.9 4
        Bhvr common/swell.bhvr
    End
    Event
        Type PositOnly
        Ribbon :glow/tail.part
        BhvrOverride
            PositionOffset 0 -0.14 0
            StartColor 10 235 190
            Alpha 170
            Scale 0.4
        End
    End
    Event
        EName hub
        Type PositOnly
        BhvrOverride
            PyrRotate 22 0 0
            Spin 0 11 0
        End
    End
    Event
        Type Local
        At hub
        Part :glow/core.part
        Ribbon :glow/tail.part
        BhvrOverride
            PositionOffset 0 0 0.36
            StartColor 10 235 190
            Scale 0.17
        End
    End
    Event
        Type Local
        At hub
        Part :glow/core.part
        Ribbon :glow/tail.part
        BhvrOverride
            PositionOffset 0 0 -0.36
            StartColor 10 235 190
            Scale 0.17
        End
    End
End

Condition
    On Death
    Event
        LifeSpan 1
        Part :glow/scatter.part
        Part :glow/unwind.part
        BhvrOverride
            StartColor 10 235 190
            Scale 0.6
        End
    End
End
End
