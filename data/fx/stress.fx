# A small fountain of about 500 particles, for the level stress_fx.
FxInfo
Condition
    Random
    Event
        Part stress/drops.part
        BhvrOverride
            StartColor 255 150 60
        End
    End
    Event
        Part stress/drops.part
        BhvrOverride
            StartColor 90 170 255
        End
    End
    Event
        Part stress/dust.part
    End
End
End
