# A shrine's endless flame. Its origin is the shrine's foot.
FxInfo
Condition
    Event
        Type Local
        Part :shrine/flames.part
        Bhvr common/swell.bhvr
        BhvrOverride
            PositionOffset 0 1.14 0
        End
    End
    Event
        Type Local
        Part :pickup/motes.part
        Light 70 255 205 1.3 5
        Bhvr common/swell.bhvr
        BhvrOverride
            PositionOffset 0 1.6 0
            StartColor 60 255 200
        End
    End
    Event
        Type Local
        Part :pickup/circle.part
        Bhvr common/swell.bhvr
        BhvrOverride
            PositionOffset 0 0.04 0
            StartColor 60 255 200
            Alpha 150
            Scale 2
        End
    End
End
End
