# Frost at the feet of one who is slowed.
FxInfo
Condition
    Event
        Type PositOnly
        Part :ice/rime.part
        Bhvr common/swell.bhvr
        BhvrOverride
            PositionOffset 0 0.06 0
            Scale 0.6
        End
    End
    Event
        Type PositOnly
        Part :ice/shiver.part
        Part :ice/chill.part
        BhvrOverride
            PositionOffset 0 0.3 0
        End
    End
End
End
