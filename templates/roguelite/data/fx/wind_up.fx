# A foe is about to attack.
FxInfo
Condition
    Event
        Type PositOnly
        Part parts/glow.part
        Bhvr parts/swell.bhvr
        BhvrOverride
            PositionOffset 0 1.3 0
            StartColor 255 60 130
            Glow 2
        End
    End
End
End
