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
            StartColor 175 4 16
            Scale 1.7
        End
    End
    Event
        Type PositOnly
        Part :glow/twinkle.part
        Light 255 255 255 1.6 3.5
        Bhvr :glow/kindle.bhvr
        BhvrOverride
            StartColor 255 45 50
            Scale 1.8
        End
    End
End
End
