# A seal and a vortex close on the victim's chest.
FxInfo
Condition
    Event
        Type PositOnly
        Part :glow/seal.part
        Part :glow/vortex.part
        Part :glow/intake.part
        Part :glow/intake.part
        Bhvr :glow/kindle.bhvr
        BhvrOverride
            StartColor 255 18 45
            Scale 1.9
        End
    End
    Event
        Type PositOnly
        Light 255 25 50 1.6 3.5
        Bhvr :glow/kindle.bhvr
    End
End
End
