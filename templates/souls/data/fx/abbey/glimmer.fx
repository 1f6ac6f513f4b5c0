# Something to pick up.
FxInfo
Condition
    Event
        Type PositOnly
        Part :glow.part
        Part level/pickup/motes.part
        Light 220 235 255 0.8 4
        BhvrOverride
            PositionOffset 0 0.5 0
            Glow 4
            Scale 0.6
        End
    End
End
End
