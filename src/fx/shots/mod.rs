//! Plays the composers of scheduled shots. Each shot waits, flies, hits and finishes on the ticks
//! that the simulation has fixed.

mod flight;
#[cfg(test)]
mod tests;

use glam::{Affine3A, Quat, Vec3};

use crate::anim::{Anchor, RigHierarchy};
use crate::content::Table;
use crate::content::fx::Script;
use crate::content::skill::{Composer, FlightPath, FlightTime};
use crate::fx::system::effects::Effects;
use crate::fx::system::root::EffectHandle;
use crate::fx::util::uniform_transform;
use crate::fx::visuals::Sound;
use crate::fx::world::{EffectWorld, HostId, Origin, PlayRequest, Target};
use crate::math::{look_rotation, without_scale};
use flight::Flight;

/// A hit effect that would loop for ever is stopped after this many ticks.
const MAX_HIT_TICKS: u32 = 180;

/// One shot at one target.
#[derive(Clone)]
pub struct ShotRequest {
    pub composer: Composer,
    pub caster: HostId,
    pub attack: u32,
    pub by_companion: bool,
    pub target: Target,
    pub launch_tick: u32,
    pub impact_tick: u32,
    pub power: f32,
    pub seed: u64,
}

#[derive(Default)]
pub struct ShotEffects(Vec<ActiveShot>);

struct ActiveShot {
    request: ShotRequest,
    /// The last known positions of the `fly_start`, `fly_end` and `hit` anchors.
    start_point: Option<Vec3>,
    end_point: Option<Vec3>,
    hit_point: Option<Vec3>,
    /// The transforms of the caster and the target, if they still exist.
    caster: Option<Affine3A>,
    target: Option<Affine3A>,
    flight: Option<Flight>,
    fly: Option<EffectHandle>,
    hit: Option<EffectHandle>,
}

impl ShotEffects {
    pub fn play(&mut self, request: ShotRequest) {
        self.0.push(ActiveShot {
            request,
            start_point: None,
            end_point: None,
            hit_point: None,
            caster: None,
            target: None,
            flight: None,
            fly: None,
            hit: None,
        });
    }

    /// Drops the shots of an attack that had not been launched before `tick`.
    pub fn cancel(&mut self, caster: HostId, attack: u32, tick: u32) {
        self.0.retain(|ActiveShot { request, .. }| {
            (request.caster, request.attack) != (caster, attack) || request.launch_tick < tick
        });
    }

    /// Moves the effects that are playing. Call it before [`Effects::tick`].
    pub fn update_transforms(&mut self, tick: u32, effects: &mut Effects, world: &dyn EffectWorld) {
        for shot in &mut self.0 {
            shot.locate_anchors(world);
            shot.update_transforms(tick, effects);
        }
    }

    /// Starts and stops effects. Call it after [`Effects::tick`], so that new effects have age 0.
    pub fn start_and_stop(
        &mut self,
        tick: u32,
        effects: &mut Effects,
        scripts: &Table<Script>,
        world: &dyn EffectWorld,
    ) {
        self.0.retain_mut(|shot| shot.start_and_stop(tick, effects, scripts, world).is_some());
    }
}

impl ActiveShot {
    fn locate_anchors(&mut self, world: &dyn EffectWorld) {
        let ShotRequest { composer, caster, by_companion, target, .. } = &self.request;
        let on_host = |id, anchor: &Anchor| {
            let host = world.host(id)?;
            Some(Vec3::from(anchor.resolve(host.hierarchy, host.pose, host.height).translation))
        };
        let companion = world.companion_position(*caster).filter(|_| *by_companion);
        let on_caster = |anchor| companion.or_else(|| on_host(*caster, anchor));
        let on_target = |anchor| match *target {
            Target::Point(point) => Some(point),
            Target::Host(id) => on_host(id, anchor),
        };
        let [start, end] = match composer.reverse {
            false => [on_caster(&composer.fly_start), on_target(&composer.fly_end)],
            true => [on_target(&composer.fly_start), on_caster(&composer.fly_end)],
        };
        self.start_point = start.or(self.start_point);
        self.end_point = end.or(self.end_point);
        self.hit_point = on_target(&composer.hit).or(self.hit_point);
        let root = |id| {
            world
                .host(id)
                .map(|host| without_scale(&host.hierarchy.root(host.pose, RigHierarchy::BODY)))
        };
        self.caster = root(*caster);
        self.target = match *target {
            Target::Point(_) => Some(Affine3A::IDENTITY),
            Target::Host(id) => root(id),
        };
    }

    /// The start and end of the flight. An `on_target` path stays on the target even if reversed.
    fn ends(&self) -> Option<[Vec3; 2]> {
        let (composer, [start, end]) =
            (&self.request.composer, [self.start_point?, self.end_point?]);
        Some(if composer.reverse && composer.path == FlightPath::OnTarget {
            [end, start]
        } else {
            [start, end]
        })
    }

    fn fly_transform(&self, flight: &Flight) -> Affine3A {
        let composer = &self.request.composer;
        let target =
            self.target.filter(|_| composer.reverse && composer.path == FlightPath::OnTarget);
        let rotation = target
            .map_or(look_rotation(flight.direction), |transform| Quat::from_affine3a(&transform));
        uniform_transform(flight.position, rotation, composer.fly_scale)
    }

    fn update_transforms(&mut self, tick: u32, effects: &mut Effects) -> Option<()> {
        let (ShotRequest { composer, launch_tick, impact_tick, .. }, ends) =
            (&self.request, self.ends()?);
        if let Some(hit) = self.hit.filter(|_| composer.trace_target) {
            effects.set_transform(
                hit,
                uniform_transform(self.hit_point?, Quat::IDENTITY, composer.hit_scale),
                None,
            );
        }
        let (mut flight, fly) = (self.flight?, self.fly?);
        if !matches!(composer.flight_time, FlightTime::Scripted(_)) {
            flight.advance(
                ((tick - launch_tick) as f32 / (impact_tick - launch_tick).max(1) as f32).min(1.0),
                ends,
            );
        }
        self.flight = Some(flight);
        effects.set_transform(fly, self.fly_transform(&flight), Some(ends[1]));
        Some(())
    }

    /// Returns `None` once the shot has finished.
    fn start_and_stop(
        &mut self,
        tick: u32,
        effects: &mut Effects,
        scripts: &Table<Script>,
        world: &dyn EffectWorld,
    ) -> Option<()> {
        if [self.start_point, self.end_point, self.hit_point].contains(&None) {
            self.locate_anchors(world);
        }
        if tick < self.request.launch_tick {
            return Some(());
        }
        let (ShotRequest { composer, caster, launch_tick, impact_tick, power, seed, .. }, ends) =
            (&self.request, self.ends()?);
        let play = |effects: &mut Effects, script, transform, target: Vec3, is_hit: bool| {
            let origin = Origin::Driven(transform, (!is_hit).then_some(*caster));
            let request = PlayRequest {
                script,
                origin,
                target: Some(Target::Point(target)),
                power: *power,
                seed: seed ^ u64::from(is_hit),
            };
            let handle = effects.play(request, scripts, world);
            effects.allow_shake(handle, composer.shakes);
            handle
        };
        let hold = if let FlightPath::Beam { hold } = composer.path { hold } else { 0 };
        let end_tick = impact_tick.saturating_add(hold);
        if self.flight.is_none() {
            let caster_rotation =
                self.caster.map_or(Quat::IDENTITY, |transform| Quat::from_affine3a(&transform));
            let mut flight = Flight::new(composer.path, ends, caster_rotation);
            // After a rewind, the shot may already be well on its way.
            flight.advance(
                (tick - launch_tick) as f32 / (impact_tick - launch_tick).max(1) as f32,
                ends,
            );
            effects.play_sound(
                composer
                    .fly_sound
                    .filter(|_| tick == *launch_tick)
                    .map(|cue| Sound::new(cue, Some(ends[0]))),
            );
            let script = composer.fly_fx.filter(|_| end_tick > tick);
            self.fly = script
                .map(|script| play(effects, script, self.fly_transform(&flight), ends[1], false));
            self.flight = Some(flight);
        }
        if let Some(fly) = self.fly.take_if(|_| tick >= end_tick) {
            if composer.fade_out { effects.fade_out(fly) } else { effects.stop(fly) }
        }
        if tick == *impact_tick {
            let point = self.hit_point?;
            let caster_point = if composer.reverse { self.end_point } else { self.start_point };
            let from = self.caster.and(caster_point);
            let transform = uniform_transform(point, hit_facing(from, point), composer.hit_scale);
            effects.play_sound(composer.on_hit.sound.map(|cue| Sound::new(cue, Some(point))));
            self.hit =
                composer.on_hit.fx.map(|script| play(effects, script, transform, point, true));
        } else {
            let is_endless = composer
                .on_hit
                .fx
                .and_then(|id| scripts.get(id))
                .is_some_and(|script| script.lifespan.is_none());
            let is_overdue = is_endless && tick > impact_tick.saturating_add(MAX_HIT_TICKS + 1);
            let has_ended = |hit: &mut EffectHandle| {
                !effects.is_running(*hit) || self.target.is_none() || is_overdue
            };
            if let Some(hit) = self.hit.take_if(has_ended) {
                effects.stop(hit);
            }
        }
        (tick < end_tick || self.hit.is_some()).then_some(())
    }
}

fn hit_facing(caster: Option<Vec3>, hit: Vec3) -> Quat {
    let direction = caster
        .map(|caster| (hit - caster).with_y(0.0))
        .filter(|direction| direction.length() >= 1e-3);
    direction.map_or(Quat::IDENTITY, look_rotation)
}
