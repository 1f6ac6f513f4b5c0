# A struck keg's fuse spits.
FxInfo
LifeSpan 9

Condition
    Event
        Type Local
        Part skills/glow/twinkle.part
        Part common/spray.part
        Light 255 150 60 2 4
        BhvrOverride
            PositionOffset 0.12 1.35 0
            StartColor 255 190 100
        End
    End
End
End
