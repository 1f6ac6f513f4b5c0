# The bell strikes the ground: a slam, inside a wider wave.
FxInfo
LifeSpan 3

Condition
    Event
        Type StartPositOnly
        ChildFX slam.fx
    End
    Event
        Type StartPositOnly
        Part slam/ring.part
        Part slam/rubble.part
        Part slam/fountain.part
        BhvrOverride
            PositionOffset 0 0.12 0
            Scale 1.6
            Shake 0.12 18 30
        End
    End
End
End
