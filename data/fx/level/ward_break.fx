# One panel of a barrier shatters.
FxInfo
LifeSpan 1

Condition
    Event
        Type Start
        Part :ward/flash.part
        BhvrOverride
            PositionOffset 0 1.5 0
            PyrRotate -90 0 0
            StartColor 165 60 255
        End
    End
    Event
        Type Start
        Part :ward/shards.part
        BhvrOverride
            PositionOffset 0 1.4 0
            StartColor 165 60 255
        End
    End
End
End
