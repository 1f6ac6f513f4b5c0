# A ward round its host: a sigil underfoot, and crystals that circle it and shatter when it is stopped.
FxInfo
Condition
    Event
        Type SetLight
        Bhvr magic/breathe.bhvr
    End
    Event
        Type PositOnly
        Part magic/sigil.part
        Part magic/rise.part
        Light 90 170 255 1.2 4
        Bhvr common/swell.bhvr
        BhvrOverride
            PositionOffset 0 0.06 0
        End
    End
    Event
        EName hub
        Type PositOnly
        BhvrOverride
            PositionOffset 0 1.1 0
            Spin 0 5 0
        End
    End
    Event
        EName first
        Type Local
        At hub
        Geom crystal
        Bhvr magic/grow.bhvr
        BhvrOverride
            PositionOffset 0 0 0.95
        End
    End
    Event
        Type Local
        At first
        AltPiv 2
        Ribbon magic/thread.part
    End
    Event
        EName second
        Type Local
        At hub
        Geom crystal
        Bhvr magic/grow.bhvr
        BhvrOverride
            PositionOffset 0.82 0.15 -0.47
        End
    End
    Event
        Type Local
        At second
        AltPiv 2
        Ribbon magic/thread.part
    End
    Event
        EName third
        Type Local
        At hub
        Geom crystal
        Bhvr magic/grow.bhvr
        BhvrOverride
            PositionOffset -0.82 -0.15 -0.47
        End
    End
    Event
        Type Local
        At third
        AltPiv 2
        Ribbon magic/thread.part
    End
End

Condition
    On Death
    Event
        At first
        LifeSpan 1
        Part magic/shards.part
    End
    Event
        At second
        LifeSpan 1
        Part magic/shards.part
    End
    Event
        At third
        LifeSpan 1
        Part magic/shards.part
    End
End
End
