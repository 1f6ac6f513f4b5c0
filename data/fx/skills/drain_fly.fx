# Stolen life, on its way to the caster.
FxInfo
Condition
    Event
        Type Local
        Part :glow/aura.part
        Part :glow/motes.part
        Part :glow/fumes.part
        Ribbon :glow/tail.part
        BhvrOverride
            StartColor 215 6 22
            Scale 0.8
        End
    End
    Event
        Type Local
        Part :glow/core.part
        Ribbon :glow/filament.part
        Light 255 255 255 1.2 3.5
        BhvrOverride
            StartColor 255 70 80
            Scale 0.8
        End
    End
    Event
        EName hub
        Type Local
        BhvrOverride
            Spin 0 0 42
        End
    End
    Event
        Type Local
        At hub
        Ribbon :glow/tail.part
        BhvrOverride
            PositionOffset 0.2 0 0
            StartColor 215 6 22
            Scale 0.25
        End
    End
    Event
        Type Local
        At hub
        Ribbon :glow/tail.part
        BhvrOverride
            PositionOffset -0.2 0 0
            StartColor 215 6 22
            Scale 0.25
        End
    End
End
End
