# An endless fire. Its origin is at the coals, with Y up.
FxInfo
Condition
    Event
        EName fire
        Part fire/smoke.part
        Part fire/flames.part
        Part fire/heart.part
        Part fire/embers.part
        Sound fire 3 11
        BhvrOverride
            PositionOffset 0 0.16 0
        End
    End
    Event
        Light 255 135 55 3.2 9
        BhvrOverride
            PositionOffset 0 0.7 0
        End
    End
End

# Short lights that overlap make the flicker.
Condition
    On Cycle
    Time 3
    Chance 0.7
    Event
        LifeSpan 3
        LifeSpanJitter 2
        Light 255 150 65 0.9 7
        Bhvr fire/flicker.bhvr
    End
End

# A blast nearby shakes out sparks.
Condition
    On Force
    ForceThreshold 1
    Time 15
    Event
        At fire
        LifeSpan 1
        Part slam/fountain.part
        BhvrOverride
            Scale 0.6
        End
    End
End
End
