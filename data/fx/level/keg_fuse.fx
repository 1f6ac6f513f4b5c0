# A struck keg's fuse spits, and a ring shows how far its blast will reach.
FxInfo
LifeSpan 26

Condition
    Event
        Type Local
        Part skills/glow/twinkle.part
        Light 255 150 60 2 4
        BhvrOverride
            PositionOffset 0.12 1.35 0
            StartColor 255 190 100
        End
    End
    Event
        Type Local
        Part :vent/spit.part
        BhvrOverride
            PositionOffset 0.12 1.3 0
            Scale 0.2 1 0.2
        End
    End
    Event
        Type PositOnly
        Part :vent/edge.part
        BhvrOverride
            PositionOffset 0 0.09 0
            Alpha 110
            Scale 2.65
        End
    End
End
End
