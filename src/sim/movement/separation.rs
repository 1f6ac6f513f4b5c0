//! Keeps fighters from standing inside each other.

use glam::Vec3;

use super::body::Body;
use crate::math::{FloatOps, yaw_direction};
use crate::physics::CollisionWorld;
use crate::sim::combat::impacts::{FlungBodies, is_throw_between};
use crate::sim::world::grid::Proxy;
use crate::sim::world::workers::{BATCH, Workers};
use crate::sim::{Fighters, Grip, Sim};

/// Later passes resolve the overlaps that a wall or a third fighter has brought back.
const PASSES: usize = 3;
/// In a dense crowd each fighter considers only this many others, or the cost would be quadratic.
const MAX_NEIGHBOURS: usize = 16;
/// They are chosen from this many, as some may be corpses.
const MAX_CANDIDATES: usize = 64;
/// A fighter in a crowd that would be moved by fewer metres than this stays where it is.
const CROWD_SLOP: f32 = 0.005;

/// Buffers that are kept from tick to tick. Nothing in them is state.
#[derive(Default)]
pub struct SeparationScratch {
    /// The indices of the proxies to test in the next pass.
    unsettled: Vec<u32>,
    /// The indices of all the proxies that have been moved.
    moved: Vec<u32>,
    /// Where each of them is moved to. None depends on another, so their order does not matter.
    workers: Workers<Vec<(u32, Vec3)>>,
}

/// A few fighters slide along the level in every pass. A crowd does so only once, after the last.
pub fn run(sim: &mut Sim) {
    sim.rebuild_grid();
    let Sim { state, content, grid, collision, separation_scratch, .. } = sim;
    let SeparationScratch { unsettled, moved, workers } = separation_scratch;
    let is_crowded = grid.is_crowded();
    unsettled.clear();
    unsettled.extend(grid.entries().iter().map(|cell_entry| cell_entry.index));
    state.with_fighters(content, |fighters| {
        for pass in 0..PASSES {
            workers.run(unsettled.chunks(BATCH), unsettled.len() > 2 * BATCH, |batch, output| {
                let mut candidates = [0; MAX_CANDIDATES];
                output.extend(batch.iter().filter_map(|&index| {
                    let others = grid.overlapping(grid.entry(index), &mut candidates);
                    others.first()?;
                    let proxy = &grid.proxies[index as usize];
                    let others = others.iter().map(|&other| &grid.proxies[other as usize]);
                    let nudge = nudge(proxy, others, &state.flung, pass == 0)?;
                    if is_crowded {
                        return Some((index, proxy.position + nudge));
                    }
                    let fighter = fighters.get(proxy.id)?;
                    let (controller, body) = (fighter.controller(collision), fighter.body);
                    Some((
                        index,
                        controller.move_and_slide(proxy.position, body.is_grounded, nudge).position,
                    ))
                }));
            });
            unsettled.clear();
            unsettled.extend(workers.scratches().flat_map(|output| &*output).map(|it| it.0));
            grid.shift(workers.scratches().flat_map(|output| output.drain(..)));
            if pass == 0 {
                moved.clone_from(unsettled);
            }
        }
        if is_crowded {
            workers.run(moved.chunks(BATCH), moved.len() > BATCH, |batch, output| {
                output.extend(batch.iter().filter_map(|&index| {
                    Some((index, slide_to(&grid.proxies[index as usize], fighters, collision)?))
                }));
            });
            grid.shift(workers.scratches().flat_map(|output| output.drain(..)));
        }
    });
    for proxy in moved.iter().map(|&index| &grid.proxies[index as usize]) {
        if let Ok(body) = state.world.query_one_mut::<&mut Body>(proxy.id.entity) {
            body.now.position = proxy.position;
        }
    }
}

/// Where a fighter's body ends up, if it follows its proxy as far as the level lets it.
fn slide_to(proxy: &Proxy, fighters: &Fighters, collision: &CollisionWorld) -> Option<Vec3> {
    let fighter = fighters.get(proxy.id)?;
    let (body, controller) = (fighter.body, fighter.controller(collision));
    let (from, push) = (body.now.position, proxy.position - body.now.position);
    Some(if push.length_squared() < CROWD_SLOP.squared() {
        from
    } else if body.is_grounded && !proxy.is_player {
        controller.shove(from, push, &mut body.ground_hint.clone())
    } else {
        controller.move_and_slide(from, body.is_grounded, push).position
    })
}

fn is_immovable(proxy: &Proxy) -> bool {
    proxy.is_fixed || proxy.is_attached || proxy.grip.is_held()
}

fn nudge<'a>(
    proxy: &Proxy,
    others: impl Iterator<Item = &'a Proxy>,
    flung: &FlungBodies,
    movers_give_way: bool,
) -> Option<Vec3> {
    if !proxy.is_alive || is_immovable(proxy) {
        return None;
    }
    let victim = proxy.target.filter(|_| proxy.grip == Grip::Holding);
    let others = others.filter(|other| other.is_alive && Some(other.id) != victim);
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
