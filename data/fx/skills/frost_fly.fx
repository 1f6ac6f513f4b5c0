# A lobbed orb of frost.
FxInfo
Condition
    Event
        Type Local
        Part :glow/core.part
        Part :glow/aura.part
        Ribbon :glow/tail.part
        BhvrOverride
            StartColor 60 150 255
            Scale 1.2
        End
    End
    Event
        Type Local
        Part :ice/star.part
        Part :ice/breath.part
        Part :ice/glitter.part
        Part :ice/glitter.part
    End
    Event
        Type Local
        Light 90 170 255 2 5
        Bhvr common/flash.bhvr
    End
End
End
