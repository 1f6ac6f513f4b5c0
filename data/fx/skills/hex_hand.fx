# A hex gathers on a staff.
FxInfo
Condition
    Event
        Type PositOnly
        Part :hex/orb.part
        Bhvr :glow/gather.bhvr
    End
    Event
        Type PositOnly
        Part :glow/vortex.part
        Part :glow/intake.part
        Part :glow/motes.part
        Light 255 255 255 2.4 4
        Bhvr :glow/kindle.bhvr
        BhvrOverride
            StartColor 125 25 235
        End
    End
End
End
