# A ground slam, at ground level: a ring, rubble, dust and cracks that cool.
FxInfo
LifeSpan 3

Condition
    Event
        Decal slam/crater.part
    End
    Event
        Decal slam/embers.part
    End
    Event
        Part slam/ring.part
        BhvrOverride
            PositionOffset 0 0.08 0
        End
    End
    Event
        Part dust/skirt.part
        Part dust/skirt.part
        BhvrOverride
            PositionOffset 0 0.15 0
            Scale 2.3 1.5 2.3
        End
    End
    Event
        Part slam/rubble.part
        Part slam/fountain.part
        BhvrOverride
            PositionOffset 0 0.1 0
        End
    End
    Event
        Part common/flash.part
        Part common/halo.part
        BhvrOverride
            PositionOffset 0 0.3 0
            StartColor 255 165 85
            Scale 2
        End
    End
    Event
        Light 255 115 40 4.5 6
        Bhvr common/afterglow.bhvr
        BhvrOverride
            PositionOffset 0 0.7 0
            Shake 0.16 12 25
            physForceType Out
            physForcePower 7
            physForceRadius 5
        End
    End
End
End
