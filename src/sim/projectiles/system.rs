//! Steps every projectile on the workers, and merges the workers' output.

use hecs::World;

use super::components::Flight;
use super::movers::{Carried, Guided, Homing, MoverState, Still, Straight, Thrown};
use super::{ProjectileSource, StepContext, WorkerOutput, step};
use crate::math::time::TICK_SECONDS;
use crate::sim::Sim;
use crate::sim::multiplayer::balance::FriendlyFire;
use crate::sim::world::workers::Workers;

const CHUNK: u32 = 1024;

/// The hits that one tick has room for are divided among all projectiles, but each gets at least
/// `MIN_VICTIMS`.
const MAX_HITS: u32 = 500_000;
const MIN_VICTIMS: u32 = 8;

pub fn run(sim: &mut Sim) {
    advance(sim, TICK_SECONDS);
}

pub fn advance(sim: &mut Sim, dt: f32) {
    if sim.state.projectiles.count == 0 {
        return;
    }
    let Sim { content, state, grid, projectile_scratch: scratch, hits, report, hurtboxes, .. } =
        sim;
    let (collision, time) = (&sim.collision, state.time);
    if time.ticks() != 1 {
        // Stepping a projectile has already added one tick to its age.
        for flight in state.world.query_mut::<&mut Flight>().into_iter().filter(|it| it.age > 0) {
            flight.age = (flight.age + time.ticks() - 1).max(1);
        }
    }
    // Adding one fighter to the bitmap takes about as long as the bitmap saves for two projectiles.
    match state.projectiles.count as usize > CHUNK as usize + 2 * grid.proxies.len() {
        true => scratch.occupancy.build(&grid.proxies),
        false => scratch.occupancy.clear(),
    }
    let max_victims = (MAX_HITS / state.projectiles.count).max(MIN_VICTIMS) as usize;
    state.with_fighters(content, |fighters| {
        let context = StepContext {
            max_victims,
            content,
            collision,
            grid,
            fighters,
            occupancy: &scratch.occupancy,
            evasions: &state.projectiles.evasions,
            no_source: &ProjectileSource::default(),
            hurtboxes,
            friendly_fire: FriendlyFire::new(content, &state.setup, &state.players),
            dt,
            time_scale: time.scale(),
            lead: time.lead(),
        };
        let loops = [
            StepContext::step_movers::<Still>,
            StepContext::step_movers::<Straight>,
            StepContext::step_movers::<Guided>,
            StepContext::step_movers::<Thrown>,
            StepContext::step_movers::<Homing>,
            StepContext::step_movers::<Carried>,
        ];
        loops
            .iter()
            .for_each(|step_movers| step_movers(&context, &state.world, &mut scratch.outputs));
    });

    let (outputs, [keys, other_keys]) = (&scratch.outputs, &mut scratch.keys);
    let first_half = || {
        outputs.merge(|output| &output.hits, keys, hits);
        outputs.merge(|output| &output.requests, keys, &mut scratch.requests);
    };
    let second_half = || {
        outputs.merge(|output| &output.events, other_keys, &mut report.events);
        outputs.merge(|output| &output.evasions, other_keys, &mut scratch.evasions);
        outputs.merge(|output| &output.retired, other_keys, &mut scratch.retired);
    };
    // Waking another thread takes longer than merging the output of one chunk.
    if state.projectiles.count > CHUNK {
        rayon::join(first_half, second_half);
    } else {
        let (mut first_half, mut second_half) = (first_half, second_half);
        first_half();
        second_half();
    }
    for (serial, event) in scratch.evasions.drain(..) {
        if state.projectiles.evasions.add(serial, event.fighter.serial) {
            report.events.push(event);
        }
    }
    for WorkerOutput { hits, events, evasions, requests, retired } in scratch.outputs.scratches() {
        hits.clear();
        events.clear();
        evasions.clear();
        requests.clear();
        retired.clear();
    }
}

impl StepContext<'_> {
    fn step_movers<C: MoverState>(&self, world: &World, outputs: &mut Workers<WorkerOutput>) {
        let mut query = world.query::<step::Parts<C>>();
        let is_parallel = query.iter().len() > CHUNK as usize;
        outputs.run(query.iter_batched(CHUNK), is_parallel, |chunk, output| {
            step::step_all(self, output, chunk);
        });
    }
}
