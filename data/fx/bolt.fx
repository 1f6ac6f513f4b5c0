# A crossbow shot, from the origin to the target.
FxInfo
LifeSpan 20

Condition
    Event
        EName Prime
        Type Start
        Magnet Target
        Ribbon shots/tracer.part
        BhvrOverride
            TrackRate 6
        End
    End
    Event
        Type Local
        At Prime
        Ribbon shots/wake.part
    End
    Event
        Type Start
        LifeSpan 1
        Part common/flash.part
        BhvrOverride
            StartColor 255 215 150
            Scale 0.35
        End
    End
    Event
        Light 255 200 130 1.2 3
        Bhvr common/flash.bhvr
        LifeSpan 1
    End
End

Condition
    On PrimeHit
    Event
        Type Destroy
        EName All
    End
End
End
