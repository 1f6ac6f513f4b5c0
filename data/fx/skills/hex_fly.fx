# A slow orb, black and violet so that it shows against both sky and stone.
FxInfo
Condition
    Event
        Type Local
        Part :hex/orb.part
    End
    Event
        Type Local
        Part :hex/corona.part
        BhvrOverride
            PositionOffset 0 0 -0.2
        End
    End
    Event
        Type Local
        Part :glow/vortex.part
        Part :glow/fumes.part
        Part :glow/motes.part
        BhvrOverride
            PositionOffset 0 0 -0.1
            StartColor 125 25 235
        End
    End
    Event
        Type Local
        Light 170 50 255 2.6 5
        Bhvr common/flash.bhvr
    End
End
End
