//! Launches projectiles, singly or in patterns.

use glam::{Vec2, Vec3};
use serde::{Deserialize, Serialize};

use super::components::ProjectileSource;
use super::movers::{Carried, Goal, Guided, Homing, Still, Straight, Thrown};
use crate::content::level::Faction;
use crate::content::projectile::{Ballistic, Mover, Volley};
use crate::content::{Id, Projectile};
use crate::math::FloatOps;
use crate::math::time::ticks;
use crate::physics::Layers;
use crate::sim::Sim;
use crate::sim::combat::aim::{AimTarget, deflect};
use crate::sim::event::Limit;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Launch {
    pub kind: Id<Projectile>,
    pub faction: Faction,
    pub from: Vec3,
    pub aim: AimTarget,
    /// Radians leftwards and upwards from the aim.
    pub turn: Vec2,
    pub source: ProjectileSource,
    /// Ticks of its life that are already gone.
    pub head_start: u32,
    pub storm: Option<u8>,
    /// For a reflected projectile, the speed at which it flies straight, whatever its mover.
    pub rebound: Option<f32>,
    /// A stun of its instigator does not keep it from being launched.
    pub is_by_companion: bool,
}

impl Launch {
    pub fn new(
        kind: Id<Projectile>,
        faction: Faction,
        from: Vec3,
        aim: AimTarget,
        source: ProjectileSource,
    ) -> Self {
        Self {
            kind,
            faction,
            from,
            aim,
            turn: Vec2::ZERO,
            source,
            head_start: 0,
            storm: None,
            rebound: None,
            is_by_companion: false,
        }
    }
}

/// Launches a pattern about `first`, now or at the volley's intervals.
pub fn launch_volley(sim: &mut Sim, volley: &Volley, mut first: Launch) {
    if let Some(range) = volley.seek {
        let (from, source) = (first.from, &first.source);
        let foes = sim.grid.near(from, range).into_iter().filter(|proxy| {
            proxy.is_foe_of(first.faction)
                && !source.excluded.contains(&proxy.id.serial)
                && !sim.collision().blocks_line(Layers::ATTACKS, from, proxy.chest())
        });
        let Some(nearest) = foes.min_by(|a, b| a.gap(from).total_cmp(&b.gap(from))) else { return };
        first.aim = AimTarget::on(nearest);
    }
    let vector = first.aim.point - first.from;
    let vector = if volley.is_horizontal() { vector.with_y(0.0) } else { vector };
    if volley.is_horizontal() || volley.distance.is_some() {
        let distance = volley.distance.unwrap_or(vector.length().at_least(1.0));
        first.aim = AimTarget::at(first.from + vector.normalize_or(Vec3::Z) * distance);
    }
    let mut random = sim.state.random_of(sim.state.projectiles.launched, "pattern");
    for shot in 0..volley.count {
        if is_full(sim) {
            return;
        }
        let next = Launch {
            kind: volley.projectile,
            turn: volley.aim_offset(shot, &mut random),
            ..first.clone()
        };
        match ticks(volley.interval * shot as f32) {
            0 => drop(launch(sim, next)),
            wait => sim.state.projectiles.waiting.push((sim.state.tick.saturating_add(wait), next)),
        }
    }
}

fn is_full(sim: &mut Sim) -> bool {
    let projectiles = &sim.state.projectiles;
    let is_full = (projectiles.count + projectiles.waiting.len() as u32).max(sim.report.launches)
        >= sim.content.rules.most_projectiles;
    if is_full {
        sim.report.report_limit(Limit::Projectiles);
    }
    is_full
}

/// Returns whether it was launched: a throw may be out of range, or there may be too many already.
pub fn launch(sim: &mut Sim, launch: Launch) -> bool {
    if is_full(sim) {
        return false;
    }
    sim.report.launches += 1;
    let Some(definition) = sim.content.projectiles.get(launch.kind) else { return false };
    let (state, from) = (&mut sim.state, launch.from);
    let mut random = state.random_of(state.projectiles.launched, "launch");
    let jitter = match definition.target_spread {
        [0.0, 0.0] => Vec3::ZERO,
        [level, vertical] => {
            let deviation = Volley::random_in_disc(level, &mut random);
            Vec3::new(deviation.x, vertical * (random.f32() * 2.0 - 1.0), deviation.y)
        }
    };
    let aim_point = launch.aim.point + jitter;
    let vector = deflect(aim_point - from, launch.turn);
    let direction = vector.normalize_or(Vec3::Z);
    let straight = |speed| Straight { from, velocity: direction * speed };
    match (launch.rebound, &definition.mover) {
        (Some(speed), _) | (None, &Mover::Straight(speed)) => {
            state.add_projectile(straight(speed), direction, launch, definition)
        }
        (None, Mover::Static) => state.add_projectile(Still, direction, launch, definition),
        (None, Mover::Carried) => state.add_projectile(Carried, direction, launch, definition),
        (None, Mover::Tracking(mover)) => {
            let goal = Goal { aim: launch.aim, jitter };
            state.add_projectile(
                Homing { direction, speed: mover.speed.0, goal },
                direction,
                launch,
                definition,
            )
        }
        (None, Mover::Interpolated(mover)) => {
            let goal = Goal { aim: launch.aim, jitter: from + vector - launch.aim.point };
            let gains = mover.sways().map(|sway| sway.gain(vector.length(), random.f32()));
            state.add_projectile(Guided { from, goal, gains }, direction, launch, definition)
        }
        (None, Mover::Ballistic(mover)) => {
            let target = launch.aim.target.and_then(|target| sim.grid.find(target));
            let drift = target.map_or(Vec3::ZERO, |proxy| proxy.velocity());
            let Some(thrown) = throw(mover, &launch, aim_point, drift) else {
                sim.report.report_limit(Limit::Reach(launch.kind));
                return false;
            };
            let direction = thrown.velocity;
            state.add_projectile(thrown, direction, launch, definition)
        }
    }
    true
}

fn throw(mover: &Ballistic, launch: &Launch, aim_point: Vec3, drift: Vec3) -> Option<Thrown> {
    let from = launch.from;
    let at =
        |aim_point: Vec3| Thrown::solve(mover, from, from + deflect(aim_point - from, launch.turn));
    (0..mover.lead)
        .try_fold(at(aim_point)?, |thrown, _| at(aim_point + drift * thrown.flight_time()))
}
