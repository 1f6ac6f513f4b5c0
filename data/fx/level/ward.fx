# One endless panel of a barrier, 2 m along X and 3 m tall. It has no light, since a gate takes many.
FxInfo
Condition
    Event
        Type Local
        Part :ward/lattice.part
        Part :ward/pulse.part
        Bhvr common/swell.bhvr
        BhvrOverride
            PositionOffset 0 1.5 0
            PyrRotate -90 0 0
            StartColor 165 60 255
        End
    End
    Event
        Type Local
        Part :ward/threads.part
        BhvrOverride
            StartColor 165 60 255
        End
    End
End
End
