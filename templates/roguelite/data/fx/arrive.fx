# A ring closes on a new foe.
FxInfo
Condition
    Event
        Type PositOnly
        Part parts/ring.part
        Bhvr parts/close.bhvr
        BhvrOverride
            PositionOffset 0 0.12 0
            StartColor 255 60 130
        End
    End
End
End
