//! Indicators that warn of attacks from off screen.

use std::f32::consts::TAU;

use egui::{Color32, Vec2, vec2};
use glam::Vec3;

use crate::content::projectile::HitFilter;
use crate::math::time::{TICK_SECONDS, TICKS_PER_SECOND};
use crate::scene::{CROWD_THRESHOLD, is_crowded, nearest_fighters};
use crate::sim::{FighterRef, ProjectileRef, Sim};
use crate::ui::Canvas;

/// A warning appears this long before the attack lands.
const WARNING_SECONDS: f32 = 1.5;
/// An attack still counts as a threat if it would miss by this many metres.
const THREAT_MARGIN: f32 = 1.5;
/// In a crowd, only enemies within this many metres are checked. Attacks that target the viewer are
/// found at any distance.
const CROWD_RANGE: f32 = 24.0;
/// The ring is divided into sectors, and each shows only its most urgent warning.
const SECTORS: usize = 12;

#[derive(Clone, Copy, Debug)]
pub struct AttackWarning {
    /// The top-down direction to the threat: up is straight ahead, and down is behind.
    pub direction: Vec2,
    /// Rises from 0, when the warning appears, to 1, when the attack lands.
    pub urgency: f32,
}

pub fn find(canvas: &Canvas, sim: &Sim, viewer: &FighterRef) -> Vec<AttackWarning> {
    let mut sectors = [None::<AttackWarning>; SECTORS];
    let mut warn = |source: Vec3, seconds: f32| {
        let direction = canvas.top_down_direction(source - viewer.chest());
        let urgency = 1.0 - seconds / WARNING_SECONDS;
        let sector = (direction.angle().rem_euclid(TAU) / TAU * SECTORS as f32).round() as usize;
        let existing = &mut sectors[sector % SECTORS];
        if urgency > existing.map_or(0.0, |existing| existing.urgency) {
            *existing = Some(AttackWarning { direction, urgency });
        }
    };
    let (fighters, range) =
        (sim.fighters(), if is_crowded(sim) { CROWD_RANGE } else { f32::INFINITY });
    let enemies = nearest_fighters(
        sim,
        viewer.body.now.position,
        (CROWD_THRESHOLD, range),
        Some(viewer.identity.faction),
    );
    let attackers = sim.grid().attackers_of(viewer.id).map(|proxy| proxy.id);
    let enemies = enemies.into_iter().chain(attackers).filter_map(|id| fighters.get(id));
    for enemy in enemies.filter(|enemy| enemy.is_hostile_to(viewer)) {
        if let Some(seconds) = seconds_until_attack(&enemy, viewer, sim.tick())
            && !canvas.is_in_view(enemy.chest())
            // A giant's chest may be above the screen while its legs are in view.
            && !canvas.is_in_view(enemy.body.now.position)
        {
            warn(enemy.chest(), seconds);
        }
    }
    sim.for_each_projectile(|projectile| {
        if let Some(seconds) = seconds_until_impact(&projectile, viewer)
            && !canvas.is_in_view(projectile.positions[1])
        {
            warn(projectile.positions[1], seconds);
        }
    });
    sectors.into_iter().flatten().collect()
}

/// The seconds until an enemy's strike, shot or cast at the viewer.
fn seconds_until_attack(enemy: &FighterRef, viewer: &FighterRef, tick: u32) -> Option<f32> {
    if let Some(cast) = &enemy.caster.cast {
        let is_aimed = cast.aim.target == Some(viewer.id)
            || cast.aim.point.distance(viewer.body.now.position) < 2.0 * THREAT_MARGIN;
        return cast
            .release
            .filter(|_| is_aimed)
            .map(|release| release.saturating_sub(tick) as f32 * TICK_SECONDS);
    }
    let playing = enemy.playing()?;
    let (timeline, now) = (&playing.definition.timeline, playing.active.step.upto);
    let hit_time = timeline.next_attack_time(now)?;
    let gap =
        enemy.body.now.position.distance(viewer.body.now.position) - viewer.character.body.radius.0;
    let is_near = gap <= playing.definition.reach() + THREAT_MARGIN;
    let is_aimed = playing.active.target.map_or(is_near, |target| target == viewer.id);
    is_aimed.then(|| timeline.seconds_between(now, hit_time) / playing.active.rate)
}

/// The seconds until a projectile reaches the viewer, if it keeps its current velocity.
fn seconds_until_impact(projectile: &ProjectileRef, viewer: &FighterRef) -> Option<f32> {
    let can_hurt = match projectile.definition.hits {
        HitFilter::Foes | HitFilter::Everyone => {
            projectile.faction.opposes(viewer.identity.faction)
        }
        HitFilter::Allies | HitFilter::Nobody => false,
    };
    let [previous, now] = projectile.positions;
    let (velocity, offset) = ((now - previous) * TICKS_PER_SECOND as f32, viewer.chest() - now);
    let seconds = offset.dot(velocity) / velocity.length_squared();
    let miss = offset - velocity * seconds;
    // A lobbed projectile is heading over the viewer but will drop, so height counts for less.
    let miss = if miss.y < 0.0 { miss.with_y(miss.y * 0.25) } else { miss };
    (can_hurt && seconds > 0.0 && miss.length() < THREAT_MARGIN + projectile.definition.radius)
        .then_some(seconds)
}

impl AttackWarning {
    /// Draws an arc with an arrowhead, on an ellipse around the centre of the screen.
    pub fn draw(&self, canvas: &Canvas) {
        let canvas = &canvas.faded(0.6 + self.urgency * 1.5);
        let (centre, radius) = (canvas.rect().center(), canvas.size.y * 0.3);
        let on_ring = |angle: f32, outset: f32| {
            let direction = Vec2::angled(self.direction.angle() + angle);
            centre + direction * vec2(radius * 1.35 + outset, radius + outset)
        };
        let heat = (self.urgency * 2.0 - 0.6).clamp(0.0, 1.0);
        let color = canvas.colors.accent.lerp_to_gamma(canvas.colors.danger, heat);
        let (sweep, height) = (0.34 - 0.06 * self.urgency, 20.0 + 14.0 * self.urgency);
        let steps = || (-10..=10).map(|step| step as f32 / 10.0);
        canvas.gradient_strip(steps().map(|along| {
            let glow = color.gamma_multiply(0.8 * (1.0 - along * along));
            [
                (on_ring(along * sweep, 0.0), glow),
                (on_ring(along * sweep, 48.0), Color32::TRANSPARENT),
            ]
        }));
        for (outline, color) in
            [(3.0, canvas.colors.panel), (1.5, canvas.colors.text), (0.0, color)]
        {
            canvas.line(
                steps().map(|along| on_ring(along * (sweep * 0.7 + outline / radius), 0.0)),
                5.0 + 2.0 * outline,
                color,
            );
            let half_base = (12.0 + outline * 1.6) / radius;
            let arrowhead = [(-half_base, 0.0), (0.0, height + outline * 2.0), (half_base, 0.0)];
            canvas.polygon(arrowhead.map(|(angle, outset)| on_ring(angle, outset)), color);
        }
    }
}
