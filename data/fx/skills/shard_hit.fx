# A shard shatters.
FxInfo
LifeSpan 2

Condition
    Event
        Type Start
        Part common/flash.part
        Part :glow/spray.part
        BhvrOverride
            StartColor 90 175 255
            Scale 0.9
        End
    End
    Event
        Type Start
        Part :ice/chips.part
        Part :ice/puff.part
    End
    Event
        Light 90 170 255 1.2 3
        Bhvr common/flash.bhvr
    End
End
End
