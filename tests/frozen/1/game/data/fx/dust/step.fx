# A footfall, at ground level. What it kicks up depends on the surface.
FxInfo
LifeSpan 1

Condition
    On TriggerBits
    TriggerBits GRASS
    Event
        Type Start
        Part :blades.part
    End
End

Condition
    On TriggerBits
    TriggerBits MUD
    TriggerBits WATER
    Event
        Type Start
        Part :splash.part
        Part :ripple.part
    End
End

Condition
    On DefaultSurface
    Event
        Type Start
        Part :scuff.part
    End
End
End
