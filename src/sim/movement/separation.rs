//! Keeps fighters from standing inside each other.

use glam::Vec3;

use super::body::Body;
use crate::math::{FloatOps, yaw_direction};
use crate::sim::combat::impacts::{FlungBodies, is_throw_between};
use crate::sim::world::grid::{Grid, Proxy};
use crate::sim::world::workers::{BATCH, Workers};
use crate::sim::{Grip, Sim};

/// Later passes resolve the overlaps that a wall or a third fighter has brought back.
const PASSES: usize = 3;
/// In a dense crowd each fighter considers only this many others, or the cost would be quadratic.
const MAX_NEIGHBOURS: usize = 16;

/// Buffers that are kept from tick to tick. Nothing in them is state.
#[derive(Default)]
pub struct SeparationScratch {
    /// The indices of the proxies to test in the next pass.
    unsettled: Vec<u32>,
    /// Where each of them is moved to. None depends on another, so their order does not matter.
    workers: Workers<Vec<(u32, Vec3)>>,
}

pub fn run(sim: &mut Sim) {
    sim.rebuild_grid();
    let Sim {
        state,
        content,
        grid,
        collision,
        separation_scratch: SeparationScratch { unsettled, workers },
        ..
    } = sim;
    let flung = std::mem::take(&mut state.flung);
    unsettled.clear();
    unsettled.extend(grid.entries().iter().map(|cell_entry| cell_entry.index));
    for pass in 0..PASSES {
        state.with_fighters(content, |fighters| {
            workers.run(unsettled.chunks(BATCH), unsettled.len() > 2 * BATCH, |batch, moved| {
                let overlapped =
                    batch.iter().filter(|&&index| grid.is_overlapped(grid.entry(index)));
                moved.extend(overlapped.filter_map(|&index| {
                    let proxy = &grid.proxies[index as usize];
                    let (nudge, fighter) =
                        (nudge(grid, &flung, proxy, pass == 0)?, fighters.get(proxy.id)?);
                    let result = fighter.controller(collision).move_and_slide(
                        proxy.position,
                        fighter.body.is_grounded,
                        nudge,
                    );
                    Some((index, result.position))
                }));
            });
        });
        unsettled.clear();
        for &(index, position) in workers.scratches().flat_map(|moved| &*moved) {
            let entity = grid.proxies[index as usize].id.entity;
            if let Ok(body) = state.world.query_one_mut::<&mut Body>(entity) {
                body.now.position = position;
            }
            unsettled.push(index);
        }
        if unsettled.is_empty() {
            break;
        }
        grid.shift(workers.scratches().flat_map(|moved| moved.drain(..)));
    }
    state.flung = flung;
}

fn is_immovable(proxy: &Proxy) -> bool {
    proxy.is_fixed || proxy.is_attached || proxy.grip.is_held()
}

fn nudge(grid: &Grid, flung: &FlungBodies, proxy: &Proxy, movers_give_way: bool) -> Option<Vec3> {
    if !proxy.is_alive || is_immovable(proxy) {
        return None;
    }
    let others = grid.within(proxy.position, proxy.radius);
    let victim = proxy.target.filter(|_| proxy.grip == Grip::Holding);
    let others =
        others.filter(|other| other.id != proxy.id && other.is_alive && Some(other.id) != victim);
    let others =
        others.filter(|other| flung.is_empty() || !is_throw_between(flung, [proxy.id, other.id]));
    let others = others.take(MAX_NEIGHBOURS);
    let nudge: Vec3 = others.map(|other| separation_from(proxy, other, movers_give_way)).sum();
    (nudge.length_squared() > 1e-8)
        .then(|| nudge.clamp_length_max(proxy.radius * 0.8 + proxy.displacement.length()))
}

/// The part that `proxy` takes of the horizontal movement that separates two capsules.
fn separation_from(proxy: &Proxy, other: &Proxy, movers_give_way: bool) -> Vec3 {
    let above = |upper: &Proxy, lower: &Proxy| {
        upper.position.y + upper.radius - (lower.position.y + lower.height - lower.radius)
    };
    let rise = above(proxy, other).at_least(above(other, proxy)).at_least(0.0);
    let needed = ((proxy.radius + other.radius).squared() - rise * rise).at_least(0.0).sqrt();
    let apart = (proxy.position - other.position).with_y(0.0);
    let any_direction = || {
        yaw_direction((proxy.id.serial + other.id.serial) as f32)
            * if proxy.id < other.id { 1.0 } else { -1.0 }
    };
    let away = apart.try_normalize().unwrap_or_else(any_direction);
    // The fighter that walked into the other gives way, so that nobody can be pushed around.
    let (approach, other_approach) =
        ((-proxy.displacement.dot(away)).at_least(0.0), other.displacement.dot(away).at_least(0.0));
    let fraction = if movers_give_way && approach + other_approach > 1e-4 {
        approach / (approach + other_approach)
    } else {
        0.5
    };
    let fraction = if is_immovable(other) { 1.0 } else { fraction };
    away * (needed - apart.length()).at_least(0.0) * fraction
}
