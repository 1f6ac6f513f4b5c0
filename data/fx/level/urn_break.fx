# An urn bursts. Its origin is on the floor.
FxInfo
LifeSpan 1

Condition
    Event
        Type StartPositOnly
        Part :debris/sherds.part
        Part :debris/dust.part
        BhvrOverride
            PositionOffset 0 0.55 0
        End
    End
    Event
        Type StartPositOnly
        Part dust/skirt.part
        BhvrOverride
            PositionOffset 0 0.12 0
        End
    End
End
End
