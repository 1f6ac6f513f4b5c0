# The glow and trail of a shard of ice, to go with the model `shard.glb`.
FxInfo
Condition
    Event
        Type Local
        Part :glow/aura.part
        Ribbon :glow/tail.part
        BhvrOverride
            PositionOffset 0 0 -0.2
            StartColor 60 150 255
            Scale 0.6
        End
    End
    Event
        Type Local
        Part :ice/glitter.part
        Ribbon :glow/filament.part
        BhvrOverride
            PositionOffset 0 0 -0.2
            StartColor 170 220 255
            Scale 0.7
        End
    End
End
End
