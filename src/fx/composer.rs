//! Plays scheduled attacks: each shot waits, flies, hits and finishes, on the authority's ticks.

use glam::{Affine3A, Quat, Vec3};

use super::path::Flight;
use super::{Effects, Handle, HostId, Origin, Play, Sound, Stage, Target};
use crate::anim::{Anchor, Figure};
use crate::content::Table;
use crate::content::fx::Script;
use crate::content::skill::{Composer, FlightTime, Path};
use crate::math::{facing, rigid};

/// Ticks after which a hit effect that would loop for ever is stopped.
const LONGEST_HIT: u32 = 180;

/// One shot at one target.
#[derive(Clone)]
pub struct Order {
    pub composer: Composer,
    pub caster: HostId,
    pub attack: u32,
    pub by_companion: bool,
    pub target: Target,
    pub launch: u32,
    pub impact: u32,
    pub power: f32,
    pub seed: u64,
}

#[derive(Default)]
pub struct Composers(Vec<Shot>);

struct Shot {
    order: Order,
    /// Where they were last: its start, its end and its hit.
    points: [Option<Vec3>; 3],
    /// The frames of the caster and the target, if they still exist.
    caster: Option<Affine3A>,
    target: Option<Affine3A>,
    flight: Option<Flight>,
    fly: Option<Handle>,
    hit: Option<Handle>,
}

impl Composers {
    pub fn play(&mut self, order: Order) {
        self.0.push(Shot {
            order,
            points: [None; 3],
            caster: None,
            target: None,
            flight: None,
            fly: None,
            hit: None,
        });
    }

    /// Drops the shots of an attack that had not been launched before `tick`.
    pub fn cancel(&mut self, caster: HostId, attack: u32, tick: u32) {
        self.0.retain(|Shot { order, .. }| {
            (order.caster, order.attack) != (caster, attack) || order.launch < tick
        });
    }

    /// Moves what is playing. It comes before the effects' own tick.
    pub fn steer(&mut self, tick: u32, effects: &mut Effects, stage: &dyn Stage) {
        for shot in &mut self.0 {
            shot.resolve(stage);
            shot.steer(tick, effects);
        }
    }

    /// Starts and ends effects. It comes after the effects' own tick, so that new ones have age 0.
    pub fn settle(
        &mut self,
        tick: u32,
        effects: &mut Effects,
        scripts: &Table<Script>,
        stage: &dyn Stage,
    ) {
        self.0.retain_mut(|shot| shot.settle(tick, effects, scripts, stage).is_some());
    }
}

impl Shot {
    fn resolve(&mut self, stage: &dyn Stage) {
        let Order { composer, caster, by_companion, target, .. } = &self.order;
        let on_host = |id, anchor: &Anchor| {
            let host = stage.host(id)?;
            Some(Vec3::from(anchor.resolve(host.figure, host.pose, host.height).translation))
        };
        let companion = stage.companion(*caster).filter(|_| *by_companion);
        let on_caster = |anchor| companion.or_else(|| on_host(*caster, anchor));
        let on_target = |anchor| match *target {
            Target::Point(point) => Some(point),
            Target::Host(id) => on_host(id, anchor),
        };
        let [start, end] = match composer.reverse {
            false => [on_caster(&composer.fly_start), on_target(&composer.fly_end)],
            true => [on_target(&composer.fly_start), on_caster(&composer.fly_end)],
        };
        for (kept, now) in self.points.iter_mut().zip([start, end, on_target(&composer.hit)]) {
            *kept = now.or(*kept);
        }
        let root =
            |id| stage.host(id).map(|host| rigid(&host.figure.root(host.pose, Figure::BODY)));
        self.caster = root(*caster);
        self.target = match *target {
            Target::Point(_) => Some(Affine3A::IDENTITY),
            Target::Host(id) => root(id),
        };
    }

    /// `on_target` sits on the target whichever way it flies.
    fn ends(&self) -> Option<[Vec3; 2]> {
        let (composer, [start, end]) = (&self.order.composer, [self.points[0]?, self.points[1]?]);
        Some(if composer.reverse && composer.path == Path::OnTarget {
            [end, start]
        } else {
            [start, end]
        })
    }

    fn fly_frame(&self, flight: &Flight) -> Affine3A {
        let composer = &self.order.composer;
        let own = self.target.filter(|_| composer.reverse && composer.path == Path::OnTarget);
        let rotation = own.map_or(facing(flight.direction), |frame| Quat::from_affine3a(&frame));
        placed(flight.position, rotation, composer.fly_scale)
    }

    fn steer(&mut self, tick: u32, effects: &mut Effects) -> Option<()> {
        let (Order { composer, launch, impact, .. }, ends) = (&self.order, self.ends()?);
        if let Some(hit) = self.hit.filter(|_| composer.trace_target) {
            effects.carry(hit, placed(self.points[2]?, Quat::IDENTITY, composer.hit_scale), None);
        }
        let (mut flight, fly) = (self.flight?, self.fly?);
        if !matches!(composer.flight_time, FlightTime::Scripted(_)) {
            flight
                .advance(((tick - launch) as f32 / (impact - launch).max(1) as f32).min(1.0), ends);
        }
        self.flight = Some(flight);
        effects.carry(fly, self.fly_frame(&flight), Some(ends[1]));
        Some(())
    }

    /// None once it is finished.
    fn settle(
        &mut self,
        tick: u32,
        effects: &mut Effects,
        scripts: &Table<Script>,
        stage: &dyn Stage,
    ) -> Option<()> {
        if self.points.contains(&None) {
            self.resolve(stage);
        }
        if tick < self.order.launch {
            return Some(());
        }
        let (Order { composer, caster, launch, impact, power, seed, .. }, ends) =
            (&self.order, self.ends()?);
        let play = |effects: &mut Effects, script, frame, target: Vec3, is_hit: bool| {
            let origin = Origin::Carried(frame, (!is_hit).then_some(*caster));
            let play = Play {
                script,
                origin,
                target: Some(Target::Point(target)),
                power: *power,
                seed: seed ^ u64::from(is_hit),
            };
            let handle = effects.play(play, scripts, stage);
            effects.allow_shake(handle, composer.shakes);
            handle
        };
        let hold = if let Path::Beam { hold } = composer.path { hold } else { 0 };
        let release = impact.saturating_add(hold);
        if self.flight.is_none() {
            let turn = self.caster.map_or(Quat::IDENTITY, |frame| Quat::from_affine3a(&frame));
            let mut flight = Flight::new(composer.path, ends, turn);
            // After a rewind it may be well on its way.
            flight.advance((tick - launch) as f32 / (impact - launch).max(1) as f32, ends);
            effects.sound(
                composer
                    .fly_sound
                    .filter(|_| tick == *launch)
                    .map(|cue| Sound::of(cue, Some(ends[0]))),
            );
            let script = composer.fly_fx.filter(|_| release > tick);
            self.fly =
                script.map(|script| play(effects, script, self.fly_frame(&flight), ends[1], false));
            self.flight = Some(flight);
        }
        if let Some(fly) = self.fly.take_if(|_| tick >= release) {
            effects.release(fly, composer.fade_out);
        }
        if tick == *impact {
            let point = self.points[2]?;
            let from = self.caster.and(self.points[usize::from(composer.reverse)]);
            let frame = placed(point, hit_facing(from, point), composer.hit_scale);
            effects.sound(composer.on_hit.sound.map(|cue| Sound::of(cue, Some(point))));
            self.hit = composer.on_hit.fx.map(|script| play(effects, script, frame, point, true));
        } else {
            let is_endless = composer
                .on_hit
                .fx
                .and_then(|id| scripts.get(id))
                .is_some_and(|own| own.lifespan.is_none());
            let is_overdue = is_endless && tick > impact.saturating_add(LONGEST_HIT + 1);
            let is_over =
                |hit: &mut Handle| !effects.is_running(*hit) || self.target.is_none() || is_overdue;
            if let Some(hit) = self.hit.take_if(is_over) {
                effects.stop(hit);
            }
        }
        (tick < release || self.hit.is_some()).then_some(())
    }
}

pub fn placed(position: Vec3, rotation: Quat, scale: f32) -> Affine3A {
    Affine3A::from_scale_rotation_translation(Vec3::splat(scale), rotation, position)
}

fn hit_facing(caster: Option<Vec3>, hit: Vec3) -> Quat {
    let way = caster.map(|caster| (hit - caster).with_y(0.0)).filter(|way| way.length() >= 1e-3);
    way.map_or(Quat::IDENTITY, facing)
}

#[cfg(test)]
mod tests;
