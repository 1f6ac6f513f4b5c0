//! Every key and flag changes what an effect does. Those of particles are tried on the GPU.

use std::collections::BTreeSet;
use std::fmt::Write;

use glam::{Affine3A, Quat, Vec3};

use super::{EffectFixture, HERO, with_and_without};
use crate::content::fx::take_queried_keys;

/// A script with every kind of block and file.
pub const EVERYTHING: &str = "LifeSpan 7; AnimScale 1; ClampMaxScale 9; I{InpName hand}
    C{Repeat 1; RepeatJitter 1; Chance 1
      E{EName Prime; Type Start; Magnet Target; Geom sphere; Light 1 2 3 4 5; LifeSpan 9; LifeSpanJitter 2
        Bhvr bhvr{TrackRate 3; Magnetism 1; Drag .1; Spin 1 2 3; Scale 2; ScaleRate 1; FadeOut 3; Shake 1 2 3}
        Part part{Burst 3; NewPerFrame 2; FadeOutBy 4; LifeJitter .5; Flipbook 2 2 1; Color 0 1 2 3; Bounce 1}}
      E{Type Local; At C_tip; Ribbon part{FadeOutBy 3; StartSize 1} hand; Decal part{StartSize 2; FadeOutBy 5}
        Cape cape{Size 1 2; Segments 2 3; Stiffness 1; Gravity 1}; B{Scale 1; PositionOffset 0 1 0}}
      E{Geom box; CEvent fx{LifeSpan 1; C{E{}}}; CThresh 0
        B{Physics; Scale 1; physRadius 1; physFriction 1; InitialVelocity 0 -1 0; Spin 1 1 1; PositionOffset 0 1 0}}
      E{B{Physics; physRadius .1; physJoint Hinge; physJointAnchor 1 0 0; physJointBreakForce 9; physForcePower 2}}}
    C{On PrimeHit; E{Type SetLight; LifeSpan 2; Bhvr bhvr{PulsePeakTime 1}} E{Type Destroy; EName Prime}}
    C{On Cycle; Time 2; E{ChildFX fx{C{E{Geom beam; LookAt Target; B{Stretch 4}}}}; Power 0 10}}";

/// Each row must play differently without its line in square brackets.
const ROWS: &[&str] = &[
    "[LifeSpan 2]; C{E{}}",
    "[AnimScale 2]; C{E{B{InitialVelocity 1 0 0}}}",
    "[OnForceRadius 5]; C{On Force; E{}} C{E{ChildFX fx{C{E{B{PositionOffset 6 0 0; physForcePower 1}}}}}}",
    "[ClampMinScale 2]; C{E{Geom box}}",
    "[ClampMaxScale 1 .5 1]; C{E{Geom box}}",
    "I{InpName a} I{[InpName b]} C{E{At b}}",
    "[InheritAlpha]; C{E{Geom box} E{AdoptParentEntity; B{Alpha 99}}}",
    "[AdoptParentEntity]; C{E{B{Alpha 99}}}",
    "[IsArmor]; AdoptParentEntity; C{E{B{Alpha 99}}}",
    "[InheritAnimScale]; C{E{B{InitialVelocity 1 0 0}}}",
    "[DontInheritBits]; C{E{While MUD}}",
    "[DontSuppress]; C{E{Geom box}}",
    "[NotCompatibleWithAnimalHead]; C{E{}}",
    "[Flag DontInheritBits]; C{E{While MUD}}",
    "[Flags IsArmor DontInheritBits]; C{E{While MUD}}",
    "C{[On Cycle]; Time 2; E{LifeSpan 1}}",
    "C{[Time 2]; E{}}",
    "C{On TimeOfDay; [DayStart 13]; E{}}",
    "C{On TimeOfDay; [DayEnd 11]; E{}}",
    "C{On Force; [ForceThreshold 2]; E{}} C{E{ChildFX fx{C{E{B{physForcePower 1}}}}}}",
    "C{On TriggerBits; TriggerBits AIR; [TriggerBits MUD]; E{}}",
    "C{On TimeOfDay; [DoMany]; E{}}",
    "C{[Chance .001]; E{}}",
    "C{[Repeat 1]; E{}}",
    "C{On Cycle; Time 1; [RepeatJitter 5]; E{LifeSpan 1}}",
    "C{[Random]; E{} E{}}",
    "C{E{[Type Local]}}",
    "C{E{[Inherit None]}}",
    "C{E{[Update Position]}}",
    "C{E{[EName a]}}",
    "C{E{[At hand]}}",
    "C{E{EName a; Geom pet} E{At a; [AltPiv 1]}}",
    "C{E{EName a; Anim pet} E{Type Local; At a; [AnimPiv paw]}}",
    "C{E{[LifeSpan 2]}}",
    "C{Repeat 5; E{LifeSpan 4; [LifeSpanJitter 3]}}",
    "C{E{[Power 0 9]}}",
    "C{E{[While AIR]}}",
    "C{E{[Until MUD]}}",
    "C{Repeat 1; E{EName a; [OneAtATime]}}",
    "C{E{[Bhvr bhvr{Gravity 1}]}}",
    "C{E{[Magnet Target]; B{TrackRate 1}}}",
    "C{E{[LookAt Camera]; Geom box}}",
    "C{E{[Geom ring]}}",
    "C{E{[WorldGroup pet]}}",
    "C{E{[Anim pet]}}",
    "C{E{Anim pet; [NewState wave]}}",
    "C{E{[SetState LIT]; While LIT}}",
    "C{E{[Part part{Burst 1}]}}",
    "C{E{[Part1 part{Burst 1}]}}",
    "C{E{[Part2 part{Burst 1}]}}",
    "C{E{[Part3 part{Burst 1}]}}",
    "C{E{[Part4 part{Burst 1}]}}",
    "C{E{[Part5 part{Burst 1}]}}",
    "C{E{Part part{Burst 1}; [PMagnet Target]}}",
    "C{E{Part part{Burst 1}; [POther Target]}}",
    "C{E{[Sound tap]}}",
    "C{E{[ChildFX fx{C{E{}}}]}}",
    "C{E{[Cape cape{Wind 1}]}}",
    "C{E{[CameraSpace]}}",
    "C{E{[CEvent fx{C{E{}}}]; B{Physics; PositionOffset 0 .3 0}}}",
    "C{E{[CThresh 1]; CDestroy; B{Physics; PositionOffset 0 .3 0}}}",
    "C{E{[CDestroy]; B{Physics; PositionOffset 0 .3 0}}}",
    "C{E{[JEvent fx{C{E{}}}]; B{Physics; PositionOffset 0 3 0; physJoint Ball; physJointBreakForce 1}}}",
    "C{E{[JDestroy]; B{Physics; PositionOffset 0 3 0; physJoint Ball; physJointBreakForce 1}}}",
    "C{E{[HardwareOnly]}}",
    "C{E{[SoftwareOnly]}}",
    "C{E{[PhysicsOnly]}}",
    "C{E{Type Local; [Ribbon part{Glow 1}]}}",
    "C{E{[Light 255 0 0 1 1]}}",
    "C{E{[Decal part{Glow 1}]}}",
    "C{E{B{[PositionOffset 1 0 0]}}}",
    "C{E{B{[StartJitter 1 0 0]}}}",
    "C{E{B{[InitialVelocity 1 0 0]}}}",
    "C{E{B{[InitialVelocityJitter 1 0 0]}}}",
    "C{E{B{[Gravity 1]}}}",
    "C{E{B{Gravity 1; [Drag .5]}}}",
    "C{E{Magnet Target; B{[TrackRate 1]}}}",
    "C{E{Magnet Target; B{[Magnetism 1]}}}",
    "C{E{Geom box; B{[PyrRotate 9 0 0]}}}",
    "C{E{Geom box; B{[Spin 9 0 0]}}}",
    "C{E{Geom box; B{[SpinJitter 9 0 0]}}}",
    "C{E{Geom box; B{Gravity 1; [Face Velocity]}}}",
    "C{E{Geom box; LookAt Target; B{[Stretch -1]}}}",
    "C{E{Geom box; B{[Scale 2]}}}",
    "C{E{Geom box; Bhvr bhvr{Scale 1; [ScaleRate 1]}}}",
    "C{E{Geom box; Bhvr bhvr{ScaleRate 1; [EndScale 2]}}}",
    "C{E{Geom box; B{[Alpha 9]}}}",
    "C{E{Geom box; B{[StartColor 9 9 9]}}}",
    "C{E{Geom box; B{[Glow 2]}}}",
    "C{E{Geom box; B{[Blend Additive]}}}",
    "C{E{Geom box; Bhvr bhvr{Scale 1; [FadeInLength 3]}}}",
    "C{E{Geom box; Bhvr bhvr{Scale 1; [FadeIn 3]}}}",
    "C{E{Geom box; LifeSpan 1; Bhvr bhvr{Scale 1; [FadeOutLength 3]}}}",
    "C{E{Geom box; LifeSpan 1; Bhvr bhvr{Scale 1; [FadeOut 3]}}}",
    "C{E{Type SetLight; Bhvr bhvr{Scale 1; [PulseBrightness 2]}}}",
    "C{E{Type SetLight; Bhvr bhvr{PulseBrightness 2; [PulsePeakTime 2]}}}",
    "C{E{Type SetLight; Bhvr bhvr{PulseBrightness 2; PulsePeakTime 2; [PulseClamp]}}}",
    "C{E{B{[Dissolve 9]}}}",
    "C{E{B{[Shake .1]}}}",
    "C{E{B{PositionOffset 0 3 0; [Physics]}}}",
    "C{E{B{Physics; [physRadius 1]}}}",
    "C{E{B{Physics; PositionOffset 0 .3 0; [physRestitution 1]}}}",
    "C{E{B{Physics; InitialVelocity .1 0 0; [physFriction 0]}}}",
    "C{E{B{Physics; PositionOffset 0 3 0; [physJoint Fixed]}}}",
    "C{E{B{Physics; PositionOffset 0 3 0; physJoint Ball; [physJointAnchor 1 0 0]}}}",
    "C{E{B{Physics; PositionOffset 0 3 0; physJoint Ball; [physJointBreakForce 1]}}}",
    "C{E{B{Physics; PositionOffset 1 1 0}} E{B{physForcePower 5; [physForceType In]}}}",
    "C{E{B{Physics; PositionOffset 1 1 0}} E{B{physForceType Up; [physForcePower 5]}}}",
    "C{E{B{Physics; PositionOffset 1 1 0}} E{B{physForcePower 5; [physForceRadius 1]}}}",
    "C{E{Part part{Glow 1; [Burst 1]}}}",
    "C{E{Part part{Glow 1; [NewPerFrame 1]}}}",
    "C{E{Part part{NewPerFrame 1; [EmissionLifeSpan 2]}}}",
    "C{E{LifeSpan 1; Part part{Burst 1; [DeathFade 2]}}}",
    "C{E{Cape cape{Wind 1; [Size 1 1]}}}",
    "C{E{Cape cape{Wind 1; [Segments 2 2]}}}",
    "C{E{Cape cape{Wind 1; [TextureName flame.png]}}}",
    "C{E{Cape cape{Wind 1; [Color 9 9 9]}}}",
    "C{E{Cape cape{Wind 1; [Stiffness .1]}}}",
    "C{E{Cape cape{Wind 1; [Drag .5]}}}",
    "C{E{Cape cape{Wind 1; [Gravity 1]}}}",
    "C{E{Cape cape{Drag .1; [Wind 0]}}}",
];

/// The same for `.part` files, whose rows must change the rendered image.
pub const PARTICLE_ROWS: &[&str] = &[
    "[EmissionType Ring]; EmissionRadius 1",
    "EmissionType Disc; [EmissionRadius 1]",
    "[EmissionStartJitter 1 1 1]",
    "[WorldOrLocalPosition Local]",
    "[InitialVelocity 0 .1 0]",
    "[InitialVelocityJitter .1 .1 .1]",
    "[RadialVelocity .1]",
    "[Gravity .05]",
    "Gravity .05; [Drag .5]",
    "[VelocityJitter .1 .1 .1]",
    "[Magnetism .05]",
    "Magnetism .1; [KillOnZero]",
    "Gravity .1; [Bounce 0]",
    "[FadeInBy 29]",
    "[FadeOutStart 20]",
    "[FadeOutBy 7]",
    "Burst 1; FadeOutBy 9; [LifeJitter .9]",
    "[StartSize 3]",
    "[StartSizeJitter 1]",
    "[EndSize 9]",
    "[Alpha 20]",
    "[Color 0 255 0 0]",
    "[Glow 9]",
    "TextureName streak; [Spin 10]",
    "TextureName streak; [SpinJitter 30]",
    "TextureName streak; [OrientationJitter 90]",
    "[TextureName flame.png]",
    "TextureName flame.png; [Flipbook 8 8 0]",
    "[Blend Additive]",
    "[Facing Flat]",
    "Facing Velocity; InitialVelocity .1 0 0; [StreakScale 20]",
    "[Mesh box]",
    "[SoftEdge 90]",
];

/// These are accepted, and change nothing by design.
const INERT: [&str; 5] =
    ["SoundOnly", "PowerLoopingSound", "NoReticle", "PerformanceRadius", "Lighting"];

/// Records everything that a script shows and plays on a host that walks and turns.
fn record(shorthand: &str, key: &str) -> String {
    let mut fixture = EffectFixture::on_hero().with_assets();
    (fixture.world.bits, fixture.world.animation_speed, fixture.world.wind) =
        (vec!["MUD", "ANIMAL_HEAD"], 2.0, Vec3::X);
    fixture.write_settings(match key {
        "PhysicsOnly" => "fx_physics = false",
        "DontSuppress" => "fx_suppress_distance = 9",
        _ => "fx_hardware = false",
    });
    let stride = |frame: f32| {
        Affine3A::from_rotation_translation(
            Quat::from_rotation_y(frame * 0.1),
            Vec3::X * (1.0 + frame * 0.1),
        )
    };
    fixture.world.place(HERO, Some(stride(0.0)));
    fixture.play(shorthand);
    assert_eq!(fixture.problems, [], "{shorthand}");
    let mut record = String::new();
    for frame in 1..12 {
        let (sounds, visuals) = (fixture.effects.take_sounds(), fixture.visuals(1.0));
        let props: Vec<_> = visuals.models.iter().map(|prop| (prop.model.id, prop.tint)).collect();
        let births: Vec<_> =
            visuals.particles.births.iter().flat_map(|births| births.list.clone()).collect();
        let bytes: [&[u8]; 2] =
            [bytemuck::cast_slice(&births), bytemuck::cast_slice(&visuals.particles.emitters)];
        let shown = (
            props,
            visuals.model_joints,
            visuals.quad_grid_vertices,
            visuals.lights,
            visuals.shake,
            visuals.host_tints,
        );
        writeln!(record, "{:?}", (fixture.effects.nodes(), sounds, shown, bytes)).unwrap();
        fixture.world.place(HERO, Some(stride(frame as f32)));
        fixture.frames(1);
    }
    record
}

#[test]
fn every_key_changes_what_happens() {
    let is_ignored = |row: &&&str| {
        let ([with, without], key) = with_and_without(row);
        assert_eq!(record(&without, key), record(&without, key), "{row}");
        record(&with, key) == record(&without, key)
    };
    assert_eq!(ROWS.iter().filter(is_ignored).collect::<Vec<_>>(), [] as [&&str; 0]);
}

#[test]
fn no_key_lacks_a_row_or_a_place_in_the_manual() {
    EffectFixture::new().save("a.fx", EVERYTHING);
    let tried = ROWS.iter().chain(PARTICLE_ROWS).map(|row| with_and_without(row).1);
    let asked = take_queried_keys();
    // A costume needs a real character, so that flag is tried in a fight.
    let tried = tried.chain(["DontInheritTexFromCostume"]);
    assert_eq!(tried.chain(INERT).collect::<BTreeSet<_>>(), asked);
    let manual = include_str!("../../../docs/effects.md");
    let is_listed =
        |key: &&&str| [' ', '`'].iter().any(|end| manual.contains(&format!("`{key}{end}")));
    assert_eq!(asked.iter().filter(|key| !is_listed(key)).collect::<Vec<_>>(), [] as [&&str; 0]);
}
