//! Keeps fighters from standing inside each other.

use glam::Vec3;

use super::Sim;
use super::body::Body;
use super::controller::Walls;
use super::crew::{BATCH, Crew};
use super::grid::{Grid, Spot};
use crate::anim::heading;
use crate::math::FloatOps;

/// Later passes settle what a wall or a third fighter undid.
const PASSES: usize = 3;
/// In a crush each minds only so many, or its cost would grow as the square.
const MOST_NEIGHBOURS: usize = 16;

/// Buffers that are kept from tick to tick. Nothing in them is state.
#[derive(Default)]
pub struct Jostle {
    /// In the grid's spots: those to look at in the next pass.
    unsettled: Vec<u32>,
    /// Where each of them is moved to. None depends on another, so their order does not matter.
    crew: Crew<Vec<(u32, Vec3)>>,
}

pub fn run(sim: &mut Sim) {
    sim.index();
    let Sim { state, content, grid, jostle: Jostle { unsettled, crew }, .. } = sim;
    let walls = Walls::new(content.level(state.setup.level), &state.progress);
    unsettled.clear();
    unsettled.extend(grid.pegs().iter().map(|peg| peg.index));
    for pass in 0..PASSES {
        state.with_roster(content, |roster| {
            crew.share(unsettled.chunks(BATCH), unsettled.len() > 2 * BATCH, |batch, moved| {
                let overlapped = batch.iter().filter(|&&index| grid.is_overlapped(grid.peg(index)));
                moved.extend(overlapped.filter_map(|&index| {
                    let spot = &grid.spots[index as usize];
                    let (nudge, seen) = (nudge(grid, spot, pass == 0)?, roster.get(spot.who)?);
                    let walker =
                        seen.capsule(&walls).slide(spot.position, seen.body.is_grounded, nudge);
                    Some((index, walker.position))
                }));
            });
        });
        unsettled.clear();
        for &(index, position) in crew.desks().flat_map(|moved| &*moved) {
            let entity = grid.spots[index as usize].who.entity;
            if let Ok(body) = state.world.query_one_mut::<&mut Body>(entity) {
                body.now.position = position;
            }
            unsettled.push(index);
        }
        if unsettled.is_empty() {
            break;
        }
        grid.shift(crew.desks().flat_map(|moved| moved.drain(..)));
    }
}

fn nudge(grid: &Grid, spot: &Spot, blame_movers: bool) -> Option<Vec3> {
    if !spot.is_alive || spot.is_fixed {
        return None;
    }
    let others = grid.within(spot.position, spot.radius);
    let others = others.filter(|other| other.who != spot.who && other.is_alive);
    let others = others.take(MOST_NEIGHBOURS);
    let nudge: Vec3 = others.map(|other| way_apart(spot, other, blame_movers)).sum();
    (nudge.length_squared() > 1e-8)
        .then(|| nudge.clamp_length_max(spot.radius * 0.8 + spot.stride.length()))
}

/// `own`'s share of the level move that parts two capsules.
fn way_apart(own: &Spot, other: &Spot, blame_movers: bool) -> Vec3 {
    let above = |upper: &Spot, lower: &Spot| {
        upper.position.y + upper.radius - (lower.position.y + lower.height - lower.radius)
    };
    let rise = above(own, other).at_least(above(other, own)).at_least(0.0);
    let needed = ((own.radius + other.radius).squared() - rise * rise).at_least(0.0).sqrt();
    let apart = (own.position - other.position).with_y(0.0);
    let any_way = || {
        heading((own.who.serial + other.who.serial) as f32)
            * if own.who < other.who { 1.0 } else { -1.0 }
    };
    let away = apart.try_normalize().unwrap_or_else(any_way);
    // Whoever walked in gives way, so that nobody is bulldozed.
    let (mine, theirs) =
        ((-own.stride.dot(away)).at_least(0.0), other.stride.dot(away).at_least(0.0));
    let share = if blame_movers && mine + theirs > 1e-4 { mine / (mine + theirs) } else { 0.5 };
    let share = if other.is_fixed { 1.0 } else { share };
    away * (needed - apart.length()).at_least(0.0) * share
}
