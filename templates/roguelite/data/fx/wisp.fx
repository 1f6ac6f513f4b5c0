# The wisp, which hovers at the shoulder.
FxInfo
Condition
    Event
        Type PositOnly
        Part parts/sprite.part
        BhvrOverride
            PositionOffset 1 2.2 0
        End
    End
End
End
