//! Moves, collides and retires every projectile in one pass, a chunk to a thread.
//!
//! A thread changes only its own projectiles and its own queues. The queues are then merged in the
//! order of launching, so neither the threads nor the order of storage decide anything.

mod contacts;
pub mod courses;
mod footprints;
pub mod geometry;
mod launch;
mod occasion;
pub mod parts;
pub mod spawns;
mod step;

use glam::{Quat, Vec3};
use hecs::{Entity, World};
use serde::Serialize;

pub use launch::{Launch, launch, launch_volley};
pub use parts::{Source, Which};

use super::credit::Recipe;
use super::crew::{Crew, Tray};
use super::event::{Cue, Passing};
use super::grid::Grid;
use super::hit::Hit;
use super::hurtboxes::Hurtboxes;
use super::{Event, Roster, Sim};
use crate::anim::time::TICK_SECONDS;
use crate::content::level::{Faction, Terrain};
use crate::content::projectile::Moment;
use crate::content::{Content, Id, Projectile};
use courses::{COURSES, Carried, Course, Guided, Homing, Still, Straight, Thrown};
use footprints::Footprints;
use parts::{Bearing, Flight};
use spawns::{Request, Retired};

const CHUNK: u32 = 1024;
/// Hits that a tick has room for, shared out among all projectiles, and the least share of one.
const MOST_HITS: u32 = 500_000;
const LEAST_VICTIMS: u32 = 8;

/// The state that projectiles have besides their components.
#[derive(Clone, Default, Serialize)]
pub struct Swarm {
    pub count: u32,
    launched: u32,
    /// The rest of patterns that are spread over time, each with its tick.
    pub waiting: Vec<(u32, Launch)>,
    /// How many of each of the level's storms are in flight.
    storms: Vec<u32>,
    /// Spent entities that wait to be reused, by course.
    #[serde(skip)]
    pub pools: [Vec<Entity>; COURSES],
}

/// What one thread yields, each under its projectile's serial.
#[derive(Default)]
pub struct Harvest {
    hits: Tray<Hit>,
    events: Tray<Event>,
    requests: Tray<Request>,
    retired: Tray<Retired>,
}

/// Buffers that are kept from tick to tick. Nothing in them is state.
#[derive(Default)]
pub struct Barn {
    harvests: Crew<Harvest>,
    keys: [Vec<u64>; 2],
    footprints: Footprints,
    requests: Vec<Request>,
    retired: Vec<Retired>,
}

/// All that a projectile may read.
pub struct Scope<'a> {
    content: &'a Content,
    terrain: &'a Terrain,
    grid: &'a Grid,
    footprints: &'a Footprints,
    no_source: &'a Source,
    roster: &'a Roster<'a>,
    hurtboxes: &'a Hurtboxes,
    /// Seconds in a tick.
    dt: f32,
    /// Of one area on one tick.
    most_victims: usize,
}

/// One projectile, to look at.
pub struct Flying<'a> {
    pub which: Which,
    pub kind: Id<Projectile>,
    pub own: &'a Projectile,
    pub faction: Faction,
    /// On the last tick and this one.
    pub positions: [Vec3; 2],
    pub rotations: [Quat; 2],
    /// Ticks.
    pub age: u32,
    pub recipe: Option<Recipe>,
}

impl Flying<'_> {
    /// The cue of its birth, were it born where it is now.
    pub fn birth(&self) -> Cue {
        let passing =
            Passing { kind: self.kind, serial: self.which.serial, point: self.positions[1] };
        Cue {
            passing,
            which: self.which,
            moment: Moment::Birth,
            rotation: self.rotations[1],
            recipe: self.recipe,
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

    fn fly<C: Course>(&self, world: &World, harvests: &mut Crew<Harvest>) {
        let mut query = world.query::<step::Parts<C>>();
        let is_swarm = query.iter().len() > CHUNK as usize;
        harvests.share(query.iter_batched(CHUNK), is_swarm, |chunk, harvest| {
            step::step_all(self, harvest, chunk);
        });
    }
}

pub fn run(sim: &mut Sim) {
    advance(sim, TICK_SECONDS);
}

pub fn advance(sim: &mut Sim, dt: f32) {
    if sim.state.swarm.count == 0 {
        return;
    }
    let Sim { content, state, grid, barn, hits, report, hurtboxes, .. } = sim;
    let terrain = &content.level(state.setup.level).terrain;
    // They take about as long to draw for one fighter as they save two projectiles.
    match state.swarm.count as usize > CHUNK as usize + 2 * grid.spots.len() {
        true => barn.footprints.draw(&grid.spots),
        false => barn.footprints.erase(),
    }
    let most_victims = (MOST_HITS / state.swarm.count).max(LEAST_VICTIMS) as usize;
    state.with_roster(content, |roster| {
        let scope = Scope {
            most_victims,
            content,
            terrain,
            grid,
            roster,
            footprints: &barn.footprints,
            no_source: &Source::default(),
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
        loops.iter().for_each(|fly| fly(&scope, &state.world, &mut barn.harvests));
    });

    let (harvests, [keys, other_keys]) = (&barn.harvests, &mut barn.keys);
    let first_half = || {
        harvests.merge(|harvest| &harvest.hits, keys, hits);
        harvests.merge(|harvest| &harvest.requests, keys, &mut barn.requests);
    };
    let second_half = || {
        harvests.merge(|harvest| &harvest.events, other_keys, &mut report.events);
        harvests.merge(|harvest| &harvest.retired, other_keys, &mut barn.retired);
    };
    // Waking another thread takes longer than merging what one chunk yields.
    if state.swarm.count > CHUNK {
        rayon::join(first_half, second_half);
    } else {
        let (mut first_half, mut second_half) = (first_half, second_half);
        first_half();
        second_half();
    }
    for Harvest { hits, events, requests, retired } in barn.harvests.desks() {
        hits.clear();
        events.clear();
        requests.clear();
        retired.clear();
    }
}

type Looks<'a> = (Entity, &'a Flight, &'a Bearing, &'a Source);

impl Sim {
    pub fn projectile_count(&self) -> u32 {
        self.state.swarm.count
    }

    /// In no particular order.
    pub fn each_projectile<'a>(&'a self, mut visit: impl FnMut(Flying<'a>)) {
        self.state
            .world
            .query::<Looks>()
            .iter()
            .filter_map(|looks| self.flying(looks))
            .for_each(&mut visit);
    }

    pub fn projectile(&self, which: Which) -> Option<Flying<'_>> {
        let entity = self.state.world.entity(which.entity).ok()?;
        let (flight, bearing, source) =
            (entity.get::<&Flight>()?, entity.get::<&Bearing>()?, entity.get::<&Source>()?);
        self.flying((which.entity, &flight, &bearing, &source)).filter(|own| own.which == which)
    }

    #[inline]
    fn flying(&self, (entity, flight, bearing, source): Looks) -> Option<Flying<'_>> {
        Some(Flying {
            which: Which { serial: flight.serial, entity },
            kind: flight.kind,
            own: self.content.projectiles.get(flight.kind).filter(|_| flight.is_active)?,
            faction: flight.faction,
            positions: [flight.last, flight.position],
            rotations: [bearing.last, bearing.now],
            age: flight.age,
            recipe: source.own_credit().map(|credit| credit.recipe),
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
