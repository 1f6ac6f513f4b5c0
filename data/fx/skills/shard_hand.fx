# Ice gathers at the point of a sword.
FxInfo
Condition
    Event
        Type PositOnly
        Part :glow/core.part
        Part :glow/aura.part
        Part :glow/twinkle.part
        Part :glow/intake.part
        Light 255 255 255 1.4 3.5
        Bhvr :glow/gather.bhvr
        BhvrOverride
            StartColor 60 150 255
        End
    End
    Event
        Type PositOnly
        Part :ice/glitter.part
        Part :ice/breath.part
        BhvrOverride
            Scale 0.7
        End
    End
End
End
