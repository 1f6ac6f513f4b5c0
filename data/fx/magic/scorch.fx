# Where a ray lands. It waits for its parent to set STRUCK.
FxInfo
Condition
    On TriggerBits
    TriggerBits STRUCK
    Event
        Type PositOnly
        Part :splash.part
        Part :glare.part
        Light 110 160 255 3 5
        Bhvr common/flash.bhvr
        BhvrOverride
            Shake 0.03 10 15
        End
    End
End
End
