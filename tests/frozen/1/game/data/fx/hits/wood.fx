# A blade on timber: splinters and sawdust along +Z.
FxInfo
LifeSpan 1

Condition
    Event
        Type Start
        Part common/flash.part
        Part common/halo.part
        BhvrOverride
            StartColor 255 205 140
            Scale 0.6
        End
    End
    Event
        Type Start
        Part :splinters.part
    End
    Event
        Type Start
        Part :grit.part
        BhvrOverride
            StartColor 255 220 165
            Scale 0.8
        End
    End
    Event
        Light 255 200 130 1.5 3.5
        Bhvr common/flash.bhvr
    End
End
End
