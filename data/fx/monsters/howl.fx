# Rings of sound from the hound's muzzle, until it is stopped.
FxInfo
Condition
    On Cycle
    Time 5
    Event
        Type PositOnly
        At muzzle
        LifeSpan 2
        Part common/ring.part
        Part fire/embers.part
        BhvrOverride
            StartColor 255 70 50
        End
    End
End
End
