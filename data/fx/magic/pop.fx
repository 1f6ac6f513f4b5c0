# A wisp bursts.
FxInfo
LifeSpan 1

Condition
    Event
        Type Start
        Part common/flash.part
        Part common/halo.part
        Part common/ring.part
        BhvrOverride
            StartColor 185 110 255
            Scale 0.7
        End
    End
    Event
        Light 185 110 255 2 4
        Bhvr common/flash.bhvr
    End
End
End
