# Ground that is about to erupt. Its radius is 1 m, for the game to scale.
FxInfo
Condition
    Event
        Type Local
        Part :ground/danger.part
        Part :ground/throb.part
        Part :ground/fence.part
        Bhvr :glow/kindle.bhvr
        BhvrOverride
            PositionOffset 0 0.02 0
        End
    End
    Event
        Type Local
        Light 200 20 150 0.9 1.8
        Bhvr common/swell.bhvr
        BhvrOverride
            PositionOffset 0 0.3 0
        End
    End
End
End
