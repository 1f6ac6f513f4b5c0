# A small sun in the hand.
FxInfo
Condition
    Event
        Type PositOnly
        Part :glow/core.part
        Part :glow/twinkle.part
        Part :glow/intake.part
        Part :glow/seal.part
        Light 255 255 255 1.4 4
        Bhvr :glow/gather.bhvr
        BhvrOverride
            StartColor 255 175 45
        End
    End
End
End
