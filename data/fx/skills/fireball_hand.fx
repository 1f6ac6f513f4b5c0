# A ball of fire grows in the hand.
FxInfo
Condition
    Event
        Type PositOnly
        Part :flame/ball.part
        Part :flame/licks.part
        Light 255 130 40 1.4 4
        Bhvr :glow/gather.bhvr
    End
    Event
        Type PositOnly
        Part :glow/intake.part
        Part :glow/vortex.part
        Bhvr :glow/kindle.bhvr
        BhvrOverride
            StartColor 255 115 25
            Scale 0.85
        End
    End
End
End
