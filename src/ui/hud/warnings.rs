//! Warnings of attacks that come from out of view.

use std::f32::consts::TAU;

use egui::{Color32, Vec2, vec2};
use glam::Vec3;

use crate::content::projectile::Filter;
use crate::math::time::{TICK_SECONDS, TICKS_PER_SECOND};
use crate::scene::{FEW, is_crowded, nearest};
use crate::sim::{FighterRef, ProjectileRef, Sim};
use crate::ui::Canvas;

/// Seconds before a blow from which it is warned of.
const NOTICE: f32 = 1.5;
/// Metres beyond a move's reach, or to the side of a projectile's path, that still count as danger.
const MARGIN: f32 = 1.5;
/// Metres within which a crowd is watched. What is aimed at the player is warned of from any distance.
const CROWD_RANGE: f32 = 24.0;
/// Of the warnings that point into one of these, only the most urgent shows.
const SECTORS: usize = 12;

#[derive(Clone, Copy, Debug)]
pub struct Warning {
    /// On the canvas: up is straight ahead, and down is behind.
    pub way: Vec2,
    /// From 0, at the first notice, to 1 as the blow lands.
    pub urgency: f32,
}

pub fn find(canvas: &Canvas, sim: &Sim, player: &FighterRef) -> Vec<Warning> {
    let mut sectors = [None::<Warning>; SECTORS];
    let mut warn = |source: Vec3, seconds: f32| {
        let way = canvas.way_of(source - player.chest());
        let urgency = 1.0 - seconds / NOTICE;
        let sector = (way.angle().rem_euclid(TAU) / TAU * SECTORS as f32).round() as usize;
        let held = &mut sectors[sector % SECTORS];
        if urgency > held.map_or(0.0, |held| held.urgency) {
            *held = Some(Warning { way, urgency });
        }
    };
    let (fighters, range) =
        (sim.fighters(), if is_crowded(sim) { CROWD_RANGE } else { f32::INFINITY });
    let foes = nearest(sim, player.body.now.position, (FEW, range), Some(player.identity.faction));
    let aiming = sim.grid().attackers_of(player.id).map(|spot| spot.id);
    let foes = foes.into_iter().chain(aiming).filter_map(|who| fighters.get(who));
    for foe in foes.filter(|foe| foe.is_hostile_to(player)) {
        if let Some(seconds) = until_blow(&foe, player, sim.tick())
            && !canvas.is_in_view(foe.chest())
            // A giant's chest may be above the picture while its legs fill it.
            && !canvas.is_in_view(foe.body.now.position)
        {
            warn(foe.chest(), seconds);
        }
    }
    sim.each_projectile(|flying| {
        if let Some(seconds) = until_impact(&flying, player)
            && !canvas.is_in_view(flying.positions[1])
        {
            warn(flying.positions[1], seconds);
        }
    });
    sectors.into_iter().flatten().collect()
}

/// The seconds until a foe's strike, shot or cast at the player.
fn until_blow(foe: &FighterRef, player: &FighterRef, tick: u32) -> Option<f32> {
    if let Some(cast) = &foe.caster.cast {
        let is_aimed = cast.sight.target == Some(player.id)
            || cast.sight.point.distance(player.body.now.position) < 2.0 * MARGIN;
        return cast
            .release
            .filter(|_| is_aimed)
            .map(|at| at.saturating_sub(tick) as f32 * TICK_SECONDS);
    }
    let playing = foe.playing()?;
    let (timeline, now) = (&playing.definition.timeline, playing.active.step.upto);
    let blow = timeline.next_blow(now)?;
    let gap =
        foe.body.now.position.distance(player.body.now.position) - player.character.body.radius.0;
    let is_near = gap <= playing.definition.reach() + MARGIN;
    let is_aimed = playing.active.target.map_or(is_near, |target| target == player.id);
    is_aimed.then(|| timeline.seconds_between(now, blow) / playing.active.rate)
}

/// The seconds until a projectile passes through the player, were it to keep its course.
fn until_impact(flying: &ProjectileRef, player: &FighterRef) -> Option<f32> {
    let can_hurt = match flying.definition.hits {
        Filter::Foes | Filter::Everyone => flying.faction.opposes(player.identity.faction),
        Filter::Allies | Filter::Nobody => false,
    };
    let [last, now] = flying.positions;
    let (velocity, offset) = ((now - last) * TICKS_PER_SECOND as f32, player.chest() - now);
    let seconds = offset.dot(velocity) / velocity.length_squared();
    let miss = offset - velocity * seconds;
    // One that is thrown passes overhead by its present course, and then comes down.
    let miss = if miss.y < 0.0 { miss.with_y(miss.y * 0.25) } else { miss };
    (can_hurt && seconds > 0.0 && miss.length() < MARGIN + flying.definition.radius)
        .then_some(seconds)
}

impl Warning {
    /// An arc with a point, on a ring round the middle of the picture.
    pub fn draw(&self, canvas: &Canvas) {
        let canvas = &canvas.faded(0.6 + self.urgency * 1.5);
        let (centre, radius) = (canvas.rect().center(), canvas.size.y * 0.3);
        let on_ring = |turn: f32, beyond: f32| {
            let way = Vec2::angled(self.way.angle() + turn);
            centre + way * vec2(radius * 1.35 + beyond, radius + beyond)
        };
        let heat = (self.urgency * 2.0 - 0.6).clamp(0.0, 1.0);
        let color = canvas.colors.accent.lerp_to_gamma(canvas.colors.danger, heat);
        let (sweep, height) = (0.34 - 0.06 * self.urgency, 20.0 + 14.0 * self.urgency);
        let steps = || (-10..=10).map(|step| step as f32 / 10.0);
        canvas.blend(steps().map(|along| {
            let glow = color.gamma_multiply(0.8 * (1.0 - along * along));
            [
                (on_ring(along * sweep, 0.0), glow),
                (on_ring(along * sweep, 48.0), Color32::TRANSPARENT),
            ]
        }));
        for (edge, color) in [(3.0, canvas.colors.panel), (1.5, canvas.colors.text), (0.0, color)] {
            canvas.line(
                steps().map(|along| on_ring(along * (sweep * 0.7 + edge / radius), 0.0)),
                5.0 + 2.0 * edge,
                color,
            );
            let foot = (12.0 + edge * 1.6) / radius;
            let point = [(-foot, 0.0), (0.0, height + edge * 2.0), (foot, 0.0)];
            canvas.polygon(point.map(|(turn, beyond)| on_ring(turn, beyond)), color);
        }
    }
}
