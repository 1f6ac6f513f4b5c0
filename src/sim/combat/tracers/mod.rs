//! Hit detection: finds what this tick's strikes and hitscan shots touch, and queues the hits.
//!
//! The tests change no fighter, so they can run in parallel, and the order of fighters does not
//! matter.

mod contacts;
pub mod sweep;

use glam::Vec3;
use smallvec::SmallVec;

use super::aim::deflect;
use super::attack::{Instigator, MoveStamp};
use super::hit::{Hit, HitGeometry};
use super::shots::{self, ShotLine};
use crate::content::damage::Rehit;
use crate::content::moves::Strike;
use crate::math::time::ticks;
use crate::math::yaw_direction;
use crate::sim::moves::state::{ActiveMove, MoveState, PlayingMove, Swing};
use crate::sim::world::timer::Timer;
use crate::sim::world::workers::{OutputBuffer, Workers};
use crate::sim::{Event, EventKind, FighterId, FighterRef, Fighters, Sim};
use contacts::Contact;
use sweep::{Blade, Sweep};

/// Seconds without sparks on scenery after striking a body, and after the last such sparks.
const SPARK_DELAY_AFTER_BODY: f32 = 0.5;
const SPARK_DELAY_AFTER_SCENERY: f32 = 0.3;
/// The number of attackers that a worker takes at a time.
const BATCH: usize = 8;

/// Buffers that are kept from tick to tick. Nothing in them is state.
#[derive(Default)]
pub struct TracerScratch {
    workers: Workers<WorkerScratch>,
    keys: Vec<u64>,
}

#[derive(Default)]
struct WorkerScratch {
    /// For each of one strike's tracers in turn, its sampled blades in order of time.
    samples: Vec<Blade>,
    contacts: Vec<Contact>,
    hits: OutputBuffer<Hit>,
    events: OutputBuffer<Event>,
    blades: OutputBuffer<Blade>,
    /// The state of each strike window at the end of this tick.
    swings: Vec<(FighterId, Swing)>,
    poses: usize,
}

#[derive(Clone, Copy, PartialEq)]
enum TraceKind {
    Window,
    Once,
    Shot,
}

/// One timeline entry's work for this tick.
struct Trace<'a> {
    sim: &'a Sim,
    fighters: &'a Fighters<'a>,
    attacker: FighterRef<'a>,
    playing: PlayingMove<'a>,
    entry: usize,
    strike: &'a Strike,
    kind: TraceKind,
    /// It is in a crowd, and is neither a player's strike nor aimed at one.
    is_rough: bool,
}

pub fn run(sim: &mut Sim) {
    if sim.grid.strikers.is_empty() {
        return;
    }
    let TracerScratch { mut workers, mut keys } = std::mem::take(&mut sim.tracer_scratch);
    let strikers = &sim.grid.strikers;
    sim.with_fighters(|fighters| {
        workers.run(strikers.chunks(BATCH), strikers.len() > BATCH, |batch, scratch| {
            let attackers = batch.iter().filter_map(|&id| fighters.get(id));
            attackers.for_each(|attacker| trace_all(sim, fighters, attacker, scratch));
        });
    });
    workers.merge(|scratch| &scratch.hits, &mut keys, &mut sim.hits);
    workers.merge(|scratch| &scratch.events, &mut keys, &mut sim.report.events);
    workers.merge(|scratch| &scratch.blades, &mut keys, &mut sim.report.blades);

    for WorkerScratch { hits, events, blades, swings, poses, .. } in workers.scratches() {
        sim.report.poses += std::mem::take(poses);
        for (id, swing) in swings.drain(..) {
            if let Some(active) = active_move(&mut sim.state.world, id) {
                active.swing = Some(swing);
            }
        }
        hits.clear();
        events.clear();
        blades.clear();
    }
    for &id in &sim.grid.strikers {
        active_move(&mut sim.state.world, id).into_iter().for_each(|active| active.due = 0);
    }
    sim.tracer_scratch = TracerScratch { workers, keys };
}

fn active_move(world: &mut hecs::World, id: FighterId) -> Option<&mut ActiveMove> {
    world.query_one_mut::<&mut MoveState>(id.entity).ok()?.active.as_mut()
}

fn trace_all(sim: &Sim, fighters: &Fighters, attacker: FighterRef, scratch: &mut WorkerScratch) {
    let Some(playing) = attacker.playing() else { return };
    let target = playing.active.target.and_then(|target| sim.grid.find(target));
    let is_rough = sim.grid.is_crowded()
        && !attacker.identity.is_player
        && !target.is_some_and(|target| target.is_player);
    let mut trace = |entry, strike: &Option<Strike>, kind| {
        let Some(strike) = strike else { return };
        let trace = Trace { sim, fighters, attacker, playing, entry, strike, kind, is_rough };
        scratch.poses += trace.sample(&mut scratch.samples);
        trace.test(scratch);
    };
    let swing = playing.active.swing.as_ref().map_or(0, |swing| 1 << swing.entry);
    playing
        .entries(swing)
        .for_each(|(index, entry)| trace(index, &entry.strike, TraceKind::Window));
    for (index, entry) in playing.entries(playing.active.due) {
        trace(index, &entry.strike, TraceKind::Once);
        if attacker.moveset.shot_kind.is_none() {
            trace(index, &entry.shoot, TraceKind::Shot);
        }
    }
}

impl Trace<'_> {
    /// Returns the number of poses that it took.
    fn sample(&self, samples: &mut Vec<Blade>) -> usize {
        let (fighter, tracers) = (&self.attacker, &self.strike.tracers);
        samples.clear();
        let mut poses = tracers.len();
        match self.kind {
            TraceKind::Window => {
                let opened = self.playing.definition.timeline.entries[self.entry].from;
                let from = self.playing.active.step.fraction_at(opened);
                let sweeps =
                    tracers.iter().map(|tracer| Sweep::new(fighter, tracer, from, self.is_rough));
                let sweeps: SmallVec<[Sweep; 2]> = sweeps.collect();
                // Every tracer takes the same number of steps, so that contacts can be sorted by time.
                let steps = sweeps.iter().map(Sweep::steps).max().unwrap_or(1);
                samples.extend(sweeps.iter().flat_map(|sweep| sweep.samples(steps)));
                poses = sweeps.iter().map(|sweep| sweep.poses(steps)).sum();
            }
            TraceKind::Once => {
                samples.extend(tracers.iter().map(|tracer| Blade::of(fighter, tracer, 1.0)))
            }
            TraceKind::Shot => {
                let mut random = shots::random(self.sim, fighter.id, self.entry);
                let muzzles = tracers.iter().map(|tracer| Blade::of(fighter, tracer, 1.0));
                samples.extend(muzzles.map(|muzzle| self.aimed(muzzle, &mut random)));
            }
        }
        let (chest, samples_per_tracer) = (
            fighter.body.now.position + Vec3::Y * fighter.height() * 0.6,
            self.samples_per_tracer(samples),
        );
        for (tracer, sweep) in tracers.iter().zip(samples.chunks_mut(samples_per_tracer)) {
            for blade in sweep {
                *blade = blade.cut_by(self.sim.collision(), chest);
                blade.wall.take_if(|_| !tracer.hits_scenery);
            }
        }
        poses
    }

    /// The number of samples that each tracer has.
    fn samples_per_tracer(&self, samples: &[Blade]) -> usize {
        (samples.len() / self.strike.tracers.len().max(1)).max(1)
    }

    fn aimed(&self, blade: Blade, random: &mut fastrand::Rng) -> Blade {
        let ShotLine { from, aim, deviation } =
            ShotLine::of(&self.attacker, self.playing, &blade, self.sim.aim_context(), random);
        let direction = deflect(aim.point - from, deviation).normalize_or(blade.direction);
        Blade { base: from, direction, ..blade }
    }

    fn test(&self, scratch: &mut WorkerScratch) {
        let WorkerScratch { samples, contacts, hits, events, .. } = scratch;
        let (id, now, earlier_hits) = (self.attacker.id, self.attacker.clock.now, hits.len());
        let swing = self.playing.active.swing.as_ref().filter(|_| self.kind == TraceKind::Window);
        let mut victims = swing.map(|swing| swing.victims.clone()).unwrap_or_default();
        let mut evaders = swing.map(|swing| swing.evaders.clone()).unwrap_or_default();
        let is_last_only = self.strike.rehit == Rehit::LastOnly;
        contacts.clear();
        // A blade that remembers only its last victim could otherwise renew its own hit-stop for
        // ever.
        if !(is_last_only && self.attacker.clock.is_stopped) {
            let ignored = if is_last_only { &[] } else { &victims[..] };
            self.find_contacts(samples, ignored, &evaders, contacts);
        }
        for together in contacts.chunk_by(|a, b| self.contact_key(a) == self.contact_key(b)) {
            let stops_at_first = self.kind == TraceKind::Shot || is_last_only;
            // Whoever is invulnerable shields nobody.
            let first = together.iter().position(|contact| !contact.is_invulnerable);
            let reached = first.filter(|_| stops_at_first).map_or(together.len(), |at| at + 1);
            for contact in &together[..reached] {
                if self.kind != TraceKind::Shot && victims.contains(&contact.victim) {
                    continue;
                }
                if contact.is_invulnerable {
                    if !evaders.contains(&contact.victim.serial) {
                        evaders.push(contact.victim.serial);
                        events.push((id.serial, Event::evaded(contact.victim, self.instigator())));
                    }
                    continue;
                }
                hits.push((id.serial, self.hit(contact, samples)));
                if self.kind == TraceKind::Shot {
                    let shot = &mut samples[contact.tracer];
                    (shot.length, shot.wall) = (contact.distance, None);
                } else if stops_at_first {
                    victims.clear();
                }
                victims.push(contact.victim);
            }
        }

        let wall =
            |blade: &Blade| Some(EventKind::Scenery { point: blade.tip(), normal: blade.wall? });
        let (mut scenery, has_hit) = (samples.iter().find_map(wall), hits.len() > earlier_hits);
        if let Some(swing) = swing {
            let mut spark_delay = swing.spark_delay;
            if has_hit {
                spark_delay = spark_delay.max(Timer::start(now, ticks(SPARK_DELAY_AFTER_BODY)));
            }
            scenery = scenery.filter(|_| spark_delay.is_finished(now));
            if scenery.is_some() {
                spark_delay = Timer::start(now, ticks(SPARK_DELAY_AFTER_SCENERY));
            }
            scratch.swings.push((id, Swing { entry: swing.entry, victims, evaders, spark_delay }));
        }
        let (action, entry) = (self.playing.active.action, self.entry);
        let shot_rays = samples.iter().filter(|_| self.kind == TraceKind::Shot);
        let shots = shot_rays.map(|shot| EventKind::Shot {
            action,
            entry,
            from: shot.base,
            to: shot.tip(),
        });
        scratch
            .events
            .extend(shots.chain(scenery).map(|kind| (id.serial, Event { fighter: id, kind })));
        scratch.blades.extend(samples.iter().map(|blade| (id.serial, *blade)));
    }

    /// Contacts with the same key compete to be the nearest. Each tracer of a shot is a separate
    /// ray.
    fn contact_key(&self, contact: &Contact) -> usize {
        if self.kind == TraceKind::Shot { contact.tracer } else { contact.time }
    }

    fn instigator(&self) -> Instigator {
        let (fighter, stamp) = (Some(self.attacker.id), Some(MoveStamp::of(self.playing)));
        Instigator { fighter, stamp, attack: None }
    }

    fn hit(&self, contact: &Contact, samples: &[Blade]) -> Hit {
        let (body, samples_per_tracer) =
            (&self.attacker.body.now, self.samples_per_tracer(samples));
        let sweep = &samples[contact.tracer * samples_per_tracer..][..samples_per_tracer];
        let blade = sweep[contact.time];
        let geometry = HitGeometry {
            origin: body.position,
            volume: Some(contact.volume),
            point: blade.base + blade.direction * contact.distance,
            normal: (blade.base - contact.axis).normalize_or(-yaw_direction(body.yaw)),
            direction: (sweep[samples_per_tracer - 1].tip() - sweep[0].tip())
                .normalize_or(blade.direction),
        };
        let damage = self.strike.tracers[contact.tracer].damage;
        Hit {
            mult: self.strike.mult,
            ..Hit::new(self.instigator(), contact.victim, damage, geometry)
        }
    }
}
