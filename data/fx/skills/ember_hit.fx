# A fragment lands.
FxInfo
LifeSpan 2

Condition
    Event
        Type Start
        Part :flame/blast.part
        BhvrOverride
            PositionOffset 0 0.1 0
            Scale 0.33
        End
    End
    Event
        Type Start
        Part common/spray.part
        Part common/cinders.part
        Part common/chips.part
    End
    Event
        Decal :ground/scorch.part
        BhvrOverride
            Scale 0.35
        End
    End
    Event
        Light 255 120 35 2 4
        Bhvr common/flash.bhvr
        BhvrOverride
            PositionOffset 0 0.4 0
        End
    End
End
End
