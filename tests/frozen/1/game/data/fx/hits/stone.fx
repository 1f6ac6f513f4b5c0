# A blade on a wall: a few sparks, flakes and dust along +Z.
FxInfo
LifeSpan 1

Condition
    Event
        Type Start
        Part common/flash.part
        Part common/halo.part
        BhvrOverride
            StartColor 255 215 165
            Scale 0.55
        End
    End
    Event
        Type Start
        Part common/sparks.part
        Part common/chips.part
        Part :grit.part
        BhvrOverride
            Scale 0.85
        End
    End
    Event
        Light 255 190 120 1.8 3.5
        Bhvr common/flash.bhvr
        Type Start
        BhvrOverride
            PositionOffset 0 0 0.25
        End
    End
End
End
