# A ray from the left hand to the target, until it is stopped.
FxInfo
Condition
    Event
        EName chest
        Type Posit
        At Target
        BhvrOverride
            PositionOffset 0 1.2 0
        End
        ChildFX magic/scorch.fx
    End
    Event
        EName Prime
        Type PositOnly
        At hand_l
        LookAt chest
        Geom beam
        Bhvr magic/ray.bhvr
        BhvrOverride
            Glow 12
            StartColor 220 240 255
        End
    End
    Event
        Type PositOnly
        At hand_l
        LookAt chest
        Geom beam
        Bhvr magic/ray.bhvr
        BhvrOverride
            Scale 4
            StartColor 70 110 255
        End
    End
    Event
        Type PositOnly
        At hand_l
        POther chest
        Part magic/crackle.part
        Part magic/glare.part
        Light 110 160 255 2 4
        Sound hum 6 20
        Bhvr common/flash.bhvr
    End
End

Condition
    On PrimeBeamHit
    Event
        Type SetState
        EName chest
        SetState STRUCK
    End
End
End
