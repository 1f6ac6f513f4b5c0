# Lines of speed across the whole picture, until it is stopped.
FxInfo
DontSuppress

Condition
    Event
        CameraSpace
        Part magic/rush.part
        BhvrOverride
            PositionOffset 0 0 1
            PyrRotate 90 0 0
        End
    End
End
End
