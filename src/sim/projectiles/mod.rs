//! Moves, collides and retires every projectile in one pass, in parallel chunks.
//!
//! A worker changes only its own projectiles and its own buffers. The buffers are then merged in
//! launch order, so the result depends neither on the threads nor on the order of storage.

pub mod components;
mod contacts;
mod impact;
mod launch;
pub mod movers;
mod occupancy;
pub mod spawns;
mod step;

use glam::{Quat, Vec3};
use hecs::{Entity, World};
use serde::{Deserialize, Serialize};

pub use components::{ProjectileId, ProjectileSource};
pub use launch::{Launch, launch, launch_volley};

use super::combat::attack::AttackDefinition;
use super::combat::hit::Hit;
use super::combat::hurtboxes::Hurtboxes;
use super::event::{ProjectileCue, ProjectileInfo};
use super::world::grid::{Grid, Proxy};
use super::world::workers::{OutputBuffer, Workers};
use super::{Event, FighterId, Fighters, Sim};
use crate::content::level::{Faction, Terrain};
use crate::content::projectile::Moment;
use crate::content::{Content, Id, Projectile};
use crate::math::time::TICK_SECONDS;
use components::{Flight, Ignored, Orientation};
use movers::{Carried, Guided, Homing, MOVER_KINDS, MoverState, Still, Straight, Thrown};
use occupancy::OccupancyBitmap;
use spawns::{Request, Retired};

const CHUNK: u32 = 1024;
/// The hits that one tick has room for are divided among all projectiles, but each gets at least
/// `MIN_VICTIMS`.
const MAX_HITS: u32 = 500_000;
const MIN_VICTIMS: u32 = 8;

/// The state that projectiles have besides their components.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct ProjectileState {
    pub count: u32,
    launched: u32,
    /// The rest of patterns that are spread over time, each with its tick.
    pub waiting: Vec<(u32, Launch)>,
    /// How many of each of the level's storms are in flight.
    storms: Vec<u32>,
    /// Retired entities that wait to be reused, for each kind of mover.
    #[serde(skip)]
    pub pools: [Vec<Entity>; MOVER_KINDS],
}

/// One worker's output. Each item is tagged with its projectile's serial.
#[derive(Default)]
pub struct WorkerOutput {
    hits: OutputBuffer<Hit>,
    events: OutputBuffer<Event>,
    requests: OutputBuffer<Request>,
    retired: OutputBuffer<Retired>,
}

/// Buffers that are kept from tick to tick. Nothing in them is state.
#[derive(Default)]
pub struct ProjectileScratch {
    outputs: Workers<WorkerOutput>,
    keys: [Vec<u64>; 2],
    occupancy: OccupancyBitmap,
    requests: Vec<Request>,
    retired: Vec<Retired>,
}

/// Everything that a projectile may read while it is stepped.
pub struct Scope<'a> {
    content: &'a Content,
    terrain: &'a Terrain,
    grid: &'a Grid,
    occupancy: &'a OccupancyBitmap,
    no_source: &'a ProjectileSource,
    fighters: &'a Fighters<'a>,
    hurtboxes: &'a Hurtboxes,
    /// Seconds in a tick.
    dt: f32,
    /// The maximum number of victims of one area on one tick.
    most_victims: usize,
}

/// A read-only view of one projectile.
pub struct ProjectileRef<'a> {
    pub id: ProjectileId,
    pub kind: Id<Projectile>,
    pub definition: &'a Projectile,
    pub faction: Faction,
    /// On the last tick and this one.
    pub positions: [Vec3; 2],
    pub rotations: [Quat; 2],
    /// Ticks.
    pub age: u32,
    pub attack: Option<AttackDefinition>,
}

impl ProjectileRef<'_> {
    /// The birth cue that it would have if it were launched from where it is now.
    pub fn birth(&self) -> ProjectileCue {
        let passing =
            ProjectileInfo { kind: self.kind, serial: self.id.serial, point: self.positions[1] };
        ProjectileCue {
            info: passing,
            id: self.id,
            moment: Moment::Birth,
            rotation: self.rotations[1],
            attack: self.attack,
        }
    }
}

impl Scope<'_> {
    #[inline]
    fn seconds(&self, ticks: u32) -> f32 {
        ticks as f32 * self.dt
    }

    fn ticks(&self, seconds: f32) -> u32 {
        (seconds / self.dt - 1e-3).ceil() as u32
    }

    fn fly<C: MoverState>(&self, world: &World, outputs: &mut Workers<WorkerOutput>) {
        let mut query = world.query::<step::Parts<C>>();
        let is_swarm = query.iter().len() > CHUNK as usize;
        outputs.run(query.iter_batched(CHUNK), is_swarm, |chunk, output| {
            step::step_all(self, output, chunk);
        });
    }
}

pub fn run(sim: &mut Sim) {
    advance(sim, TICK_SECONDS);
}

pub fn advance(sim: &mut Sim, dt: f32) {
    if sim.state.projectiles.count == 0 {
        return;
    }
    let Sim { content, state, grid, projectile_scratch: scratch, hits, report, hurtboxes, .. } =
        sim;
    let terrain = &content.level(state.setup.level).terrain;
    // Adding one fighter to the bitmap takes about as long as the bitmap saves for two projectiles.
    match state.projectiles.count as usize > CHUNK as usize + 2 * grid.proxies.len() {
        true => scratch.occupancy.draw(&grid.proxies),
        false => scratch.occupancy.erase(),
    }
    let most_victims = (MAX_HITS / state.projectiles.count).max(MIN_VICTIMS) as usize;
    state.with_fighters(content, |fighters| {
        let scope = Scope {
            most_victims,
            content,
            terrain,
            grid,
            fighters,
            occupancy: &scratch.occupancy,
            no_source: &ProjectileSource::default(),
            hurtboxes,
            dt,
        };
        let loops = [
            Scope::fly::<Still>,
            Scope::fly::<Straight>,
            Scope::fly::<Guided>,
            Scope::fly::<Thrown>,
            Scope::fly::<Homing>,
            Scope::fly::<Carried>,
        ];
        loops.iter().for_each(|fly| fly(&scope, &state.world, &mut scratch.outputs));
    });

    let (outputs, [keys, other_keys]) = (&scratch.outputs, &mut scratch.keys);
    let first_half = || {
        outputs.merge(|output| &output.hits, keys, hits);
        outputs.merge(|output| &output.requests, keys, &mut scratch.requests);
    };
    let second_half = || {
        outputs.merge(|output| &output.events, other_keys, &mut report.events);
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
    for WorkerOutput { hits, events, requests, retired } in scratch.outputs.scratches() {
        hits.clear();
        events.clear();
        requests.clear();
        retired.clear();
    }
}

type Looks<'a> = (Entity, &'a Flight, &'a Orientation, &'a ProjectileSource);

impl Sim {
    pub fn projectile_count(&self) -> u32 {
        self.state.projectiles.count
    }

    /// In no particular order.
    pub fn each_projectile<'a>(&'a self, mut visit: impl FnMut(ProjectileRef<'a>)) {
        self.state
            .world
            .query::<Looks>()
            .iter()
            .filter_map(|looks| self.flying(looks))
            .for_each(&mut visit);
    }

    /// Visits those that would hit a fighter if they touched it, in no particular order.
    pub(in crate::sim) fn each_projectile_against<'a>(
        &'a self,
        target: FighterId,
        mut visit: impl FnMut(ProjectileRef<'a>, &ProjectileSource),
    ) {
        let Some(proxy) = self.grid.find(target) else { return };
        // Invulnerability may have ended by the time that one arrives.
        let proxy = Proxy { is_invulnerable: false, ..proxy.clone() };
        for (looks, ignored) in self.state.world.query::<(Looks, &Ignored)>().iter() {
            let (Some(flying), (_, flight, _, source)) = (self.flying(looks), looks) else {
                continue;
            };
            let filters = [
                Some(flying.definition.hits),
                flying.definition.area.as_ref().map(|area| area.hits),
            ];
            let mut filters = filters.into_iter().flatten();
            if filters.any(|filter| step::may_hit(&proxy, filter, flight, ignored, source)) {
                visit(flying, source);
            }
        }
    }

    pub fn projectile(&self, which: ProjectileId) -> Option<ProjectileRef<'_>> {
        let entity = self.state.world.entity(which.entity).ok()?;
        let (flight, bearing, source) = (
            entity.get::<&Flight>()?,
            entity.get::<&Orientation>()?,
            entity.get::<&ProjectileSource>()?,
        );
        self.flying((which.entity, &flight, &bearing, &source)).filter(|own| own.id == which)
    }

    #[inline]
    fn flying(&self, (entity, flight, bearing, source): Looks) -> Option<ProjectileRef<'_>> {
        Some(ProjectileRef {
            id: ProjectileId { serial: flight.serial, entity },
            kind: flight.kind,
            definition: self.content.projectiles.get(flight.kind).filter(|_| flight.is_active)?,
            faction: flight.faction,
            positions: [flight.last, flight.position],
            rotations: [bearing.last, bearing.now],
            age: flight.age,
            attack: source.own_credit().map(|credit| credit.recipe),
        })
    }
}

/// The projectiles in flight, in the order of launching.
pub fn in_order(world: &World) -> Vec<Entity> {
    let mut query = world.query::<(Entity, &Flight)>();
    let active = query.iter().filter(|(_, flight)| flight.is_active);
    let mut active: Vec<_> = active.map(|(entity, flight)| (flight.serial, entity)).collect();
    active.sort_unstable_by_key(|(serial, _)| *serial);
    active.into_iter().map(|(_, entity)| entity).collect()
}
