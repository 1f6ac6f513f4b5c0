# An enemy arrives. It has no light, since dozens may play at once.
FxInfo
LifeSpan 16

Condition
    Event
        Type StartPositOnly
        Part :spawn/soot.part
        BhvrOverride
            PositionOffset 0 0.03 0
        End
    End
    Event
        Type StartPositOnly
        Part :spawn/ring.part
        Part :spawn/ash.part
        Part :spawn/embers.part
        BhvrOverride
            PositionOffset 0 0.08 0
        End
    End
End
End
