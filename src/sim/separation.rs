//! Keeps fighters from standing inside each other.

use glam::Vec3;

use super::Sim;
use super::controller::Walls;
use super::grid::{Grid, Spot};
use crate::anim::heading;

/// Later passes settle what a wall or a third fighter undid.
const PASSES: usize = 3;

pub fn run(sim: &mut Sim) {
    sim.index();
    let walls = Walls::new(sim.content.level(sim.state.setup.level), &sim.state.progress);
    for pass in 0..PASSES {
        let nudges = nudges(&sim.grid, pass == 0);
        if nudges.is_empty() {
            break;
        }
        for (index, nudge) in nudges {
            let spot = &mut sim.grid.spots[index];
            let Some(actor) = sim.state.actor(&sim.content, spot.who) else { continue };
            let walker =
                actor.seen().capsule(&walls).slide(spot.position, actor.body.is_grounded, nudge);
            actor.body.now.position = walker.position;
            spot.position = walker.position;
        }
        sim.grid.sort();
    }
}

fn nudges(grid: &Grid, blame_movers: bool) -> Vec<(usize, Vec3)> {
    let living = grid.spots.iter().enumerate().filter(|(_, spot)| spot.is_alive && !spot.is_fixed);
    let nudges = living.map(|(index, spot)| {
        let others = grid.near(spot.position, spot.radius).into_iter();
        let others = others.filter(|other| other.is_alive && other.who != spot.who);
        let nudge: Vec3 = others.map(|other| way_apart(spot, other, blame_movers)).sum();
        (index, nudge.clamp_length_max(spot.radius * 0.8 + spot.stride.length()))
    });
    nudges.filter(|(_, nudge)| nudge.length_squared() > 1e-8).collect()
}

/// `own`'s share of the level move that parts two capsules.
fn way_apart(own: &Spot, other: &Spot, blame_movers: bool) -> Vec3 {
    let above = |upper: &Spot, lower: &Spot| {
        upper.position.y + upper.radius - (lower.position.y + lower.height - lower.radius)
    };
    let rise = above(own, other).max(above(other, own)).max(0.0);
    let needed = ((own.radius + other.radius).powi(2) - rise * rise).max(0.0).sqrt();
    let apart = (own.position - other.position).with_y(0.0);
    let any_way = || {
        heading((own.who.serial + other.who.serial) as f32)
            * if own.who < other.who { 1.0 } else { -1.0 }
    };
    let away = apart.try_normalize().unwrap_or_else(any_way);
    // Whoever walked in gives way, so that nobody is bulldozed.
    let (mine, theirs) = ((-own.stride.dot(away)).max(0.0), other.stride.dot(away).max(0.0));
    let share = if blame_movers && mine + theirs > 1e-4 { mine / (mine + theirs) } else { 0.5 };
    let share = if other.is_fixed { 1.0 } else { share };
    away * (needed - apart.length()).max(0.0) * share
}
