//! Plays the cues of projectiles, and keeps attached effects on the projectiles as they fly.

use glam::{Quat, Vec3};

use super::spawner::{EffectSpawner, power_of};
use crate::content::Id;
use crate::content::fx::Script;
use crate::content::projectile::{Area, AreaShape, PayloadTrigger};
use crate::fx::{EffectHandle, FULL_POWER, Origin, Target, uniform_transform};
use crate::math::look_rotation;
use crate::physics::Layers;
use crate::scene::view::SceneView;
use crate::sim::{ProjectileCue, ProjectileId, Sim};

#[derive(Default)]
pub struct ProjectileEffects(Vec<AttachedEffect>);

struct AttachedEffect {
    projectile: ProjectileId,
    handle: EffectHandle,
    scale: f32,
    on_despawn: OnDespawn,
}

/// What happens to an attached effect once its projectile is gone.
#[derive(Clone, Copy)]
enum OnDespawn {
    KeepPlaying,
    Stop,
    FadeOut,
}

/// An effect that a projectile's cue asks for.
struct CueEffect {
    script: Id<Script>,
    scale: f32,
    /// `None` if the effect stays where it starts instead of following the projectile.
    attachment: Option<OnDespawn>,
}

/// Which parts of a cue to play.
#[derive(Clone, Copy, PartialEq)]
enum CueParts {
    All,
    AttachedEffects,
}

impl ProjectileEffects {
    /// Moves each attached effect to its projectile, or ends it if the projectile is gone.
    pub fn update_transforms(&mut self, spawner: &mut EffectSpawner, sim: &Sim) {
        self.0.retain(|&AttachedEffect { projectile, handle, scale, on_despawn }| {
            let Some(projectile) = sim.projectile(projectile) else {
                match on_despawn {
                    OnDespawn::KeepPlaying => {}
                    OnDespawn::Stop => spawner.effects.stop(handle),
                    OnDespawn::FadeOut => spawner.effects.fade_out(handle),
                }
                return false;
            };
            let (position, rotation) = (projectile.positions[1], projectile.rotations[1]);
            let end = beam_end(sim, projectile.definition.area, position, rotation);
            spawner.effects.set_transform(
                handle,
                uniform_transform(position, rotation, scale),
                end,
            );
            true
        });
    }

    /// After a rewind, gives projectiles that are already in flight the effects they were born with.
    pub fn restore(&mut self, spawner: &mut EffectSpawner, view: &SceneView) {
        view.sim.for_each_projectile(|projectile| {
            if projectile.age > 1 {
                self.play(spawner, view, &projectile.birth_cue(), CueParts::AttachedEffects);
            }
        });
    }

    pub fn play_cue(&mut self, spawner: &mut EffectSpawner, view: &SceneView, cue: &ProjectileCue) {
        self.play(spawner, view, cue, CueParts::All);
    }

    fn play(
        &mut self,
        spawner: &mut EffectSpawner,
        view: &SceneView,
        cue: &ProjectileCue,
        parts: CueParts,
    ) {
        let (sim, content, point) = (view.sim, view.sim.content(), cue.info.point);
        let Some(definition) = content.projectiles.get(cue.info.kind) else { return };
        let payload = definition.payload(cue.moment);
        let on_despawn =
            if payload.ends_with_projectile() { OnDespawn::Stop } else { OnDespawn::KeepPlaying };
        let payload_effects = payload.effects.iter().map(|&script| CueEffect {
            script,
            scale: definition.look.scale,
            attachment: payload.is_attached().then_some(on_despawn),
        });
        let composer = cue.attack.and_then(|attack| attack.composer(content));
        let (composer_effect, composer_sound) = match (composer, cue.moment) {
            (Some(composer), PayloadTrigger::Birth) => {
                let on_despawn =
                    if composer.fade_out { OnDespawn::FadeOut } else { OnDespawn::Stop };
                let (scale, attachment) = (composer.fly_scale, Some(on_despawn));
                let effect = composer.fly_fx.map(|script| CueEffect { script, scale, attachment });
                (effect, composer.fly_sound)
            }
            (Some(composer), PayloadTrigger::Hit) => {
                let (scale, attachment) = (composer.hit_scale, None);
                let effect =
                    composer.on_hit.fx.map(|script| CueEffect { script, scale, attachment });
                (effect, composer.on_hit.sound)
            }
            _ => (None, None),
        };
        let plays_all = parts == CueParts::All;
        let mut effects = payload_effects
            .chain(composer_effect)
            .filter(|effect| plays_all || effect.attachment.is_some())
            .peekable();
        let has_nothing_to_play = !plays_all && effects.peek().is_none();
        if has_nothing_to_play || !spawner.try_reserve(sim, &view.culling, point) {
            return;
        }
        let power = cue.attack.map_or(FULL_POWER, |attack| power_of(attack, content));
        let target = beam_end(sim, definition.area, point, cue.rotation).map(Target::Point);
        for CueEffect { script, scale, attachment } in effects {
            // An effect that is left behind stands upright, however steeply the projectile came down.
            let upright = || look_rotation((cue.rotation * Vec3::Z).with_y(0.0));
            let rotation = attachment.map_or_else(upright, |_| cue.rotation);
            let origin = Origin::Driven(uniform_transform(point, rotation, scale), None);
            let handle = spawner.play_with_power(view, script, origin, target, power);
            spawner.effects.allow_shake(handle, composer.is_none_or(|composer| composer.shakes));
            if let Some(on_despawn) = attachment {
                self.0.push(AttachedEffect { projectile: cue.id, handle, scale, on_despawn });
            }
        }
        if plays_all {
            for &sound in payload.sounds.iter().chain(&composer_sound) {
                spawner.play_sound(Some(sound), Some(point));
            }
        }
    }
}

/// Where a beam ends, or `None` if the area is not a beam.
fn beam_end(sim: &Sim, area: Option<Area>, position: Vec3, rotation: Quat) -> Option<Vec3> {
    let Area { shape: shape @ AreaShape::Beam { .. }, spares_hidden, .. } = area? else {
        return None;
    };
    let (from, span) = shape.world_axis(position, rotation);
    let (direction, length) = span.normalize_and_length();
    let wall = sim
        .collision()
        .cast_ray(Layers::ATTACKS, from, direction, length)
        .filter(|_| spares_hidden);
    Some(from + direction * wall.map_or(length, |hit| hit.distance))
}
