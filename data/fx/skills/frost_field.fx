# Frozen ground, with a radius of 4 m, until it is stopped.
FxInfo
Condition
    Event
        Type Start
        Part :ice/rime.part
        Bhvr :ice/spread.bhvr
    End
    Event
        Type Start
        Part :ice/mist.part
        Part :ice/snow.part
        BhvrOverride
            PositionOffset 0 0.25 0
        End
    End
    Event
        Light 70 150 255 1.6 6
        Bhvr common/swell.bhvr
        BhvrOverride
            PositionOffset 0 1.4 0
        End
    End
    Event
        EName tall
        Type Start
        LifeSpan 9
        BhvrOverride
            Scale 1.05
            Spin 0 137.5 0
        End
    End
    Event
        EName short
        Type Start
        LifeSpan 14
        BhvrOverride
            Scale 0.62
            PyrRotate 0 20 0
            Spin 0 -83 0
        End
    End
    Event
        EName inner
        Type Start
        LifeSpan 9
        BhvrOverride
            Scale 0.3
            Spin 0 -137.5 0
        End
    End
End

# While they live, three turning nodes plant crystals round the field, each at its own scale.
Condition
    On Cycle
    Time 1
    Event
        Type Start
        At tall
        LifeSpan 9000
        Geom spikes
        Bhvr :ice/sprout.bhvr
        BhvrOverride
            PositionOffset 0 0 3.4
        End
    End
    Event
        Type Start
        At short
        LifeSpan 9000
        Geom spikes
        Bhvr :ice/sprout.bhvr
        BhvrOverride
            PositionOffset 0 0 6
            StartJitter 0.5 0 0.3
        End
    End
    Event
        Type Start
        At inner
        LifeSpan 9000
        Geom spikes
        Bhvr :ice/sprout.bhvr
        BhvrOverride
            PositionOffset 0 0 7.5
            StartJitter 2 0 2.5
        End
    End
End
End
