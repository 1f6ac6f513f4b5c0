# The familiar's shot.
FxInfo
Condition
    Event
        Type Local
        Part :glow/core.part
        Part :glow/aura.part
        Part :glow/twinkle.part
        Part :glow/motes.part
        Ribbon :glow/tail.part
        BhvrOverride
            StartColor 10 235 190
            Scale 0.6
        End
    End
    Event
        Type Local
        Ribbon :glow/filament.part
        Light 255 255 255 0.8 3
        BhvrOverride
            StartColor 140 255 225
            Scale 0.7
        End
    End
End
End
