# A bolt lands.
FxInfo
LifeSpan 6
Condition
    Event
        LifeSpan 1
        Part common/flash.part
        BhvrOverride
            StartColor 120 235 255
            Scale 0.7
        End
    End
End
End
