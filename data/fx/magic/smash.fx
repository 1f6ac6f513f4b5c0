# A crystal breaks.
FxInfo
LifeSpan 1

Condition
    Event
        Type Start
        Part common/flash.part
        Part common/halo.part
        BhvrOverride
            StartColor 110 185 255
            Scale 0.8
        End
    End
    Event
        Part :shards.part
        Part :shards.part
        BhvrOverride
            PositionOffset 0 0.1 0
        End
    End
End
End
