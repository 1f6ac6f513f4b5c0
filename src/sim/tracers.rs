//! Finds what this tick's strikes and shots touch, and queues the hits.
//!
//! It gathers who strikes, poses only those who may be struck, and then tests without changing
//! anyone. So the work can be spread over threads, and the order of fighters decides nothing.

use glam::Vec3;
use parry3d::query::PointQuery;
use parry3d::shape::Capsule;
use rayon::prelude::*;
use smallvec::SmallVec;

use super::action::{Cause, Playing};
use super::hit::Hit;
use super::shots::Line;
use super::sight::deflect;
use super::sweep::{Blade, hurt_capsules};
use super::{Event, Seen, Sim, What, Who};
use crate::anim::time::ticks;
use crate::anim::{Bounds, heading};
use crate::content::damage::Rehit;
use crate::content::moves::Strike;

/// Seconds without sparks on scenery after striking a body, and after the last such sparks.
const QUIET_AFTER_BODY: f32 = 0.5;
const QUIET_AFTER_SCENERY: f32 = 0.3;
/// Limbs may reach outside a fighter's capsule by this share of its height.
const LIMB_REACH: f32 = 1.0;

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Window,
    Once,
    Shot,
}

/// One timeline entry's work for this tick.
struct Trace<'a> {
    attacker: Seen<'a>,
    playing: Playing<'a>,
    entry: usize,
    strike: &'a Strike,
    kind: Kind,
    /// For each of the strike's tracers, its places in order of time.
    sweeps: Vec<Vec<Blade>>,
    suspects: Vec<Who>,
}

struct Contact {
    /// The step of the sweep at which it happened.
    time: usize,
    distance: f32,
    tracer: usize,
    hit: Hit,
}

/// What a trace comes to.
struct Findings {
    attacker: Who,
    kind: Kind,
    hits: Vec<Hit>,
    victims: SmallVec<[Who; 2]>,
    shots: Vec<What>,
    scenery: Option<What>,
    blades: Vec<Blade>,
}

pub fn run(sim: &mut Sim) {
    let (findings, poses) = find(sim);
    sim.report.poses += poses;
    for found in findings {
        let Some(actor) = sim.state.actor(&sim.content, found.attacker) else { continue };
        let (now, mut scenery) = (actor.clock.now, found.scenery);
        let swing = actor.action.active.as_mut().and_then(|active| active.swing.as_mut());
        if let Some(swing) = swing.filter(|_| found.kind == Kind::Window) {
            swing.victims = found.victims;
            if !found.hits.is_empty() {
                swing.quiet_until = swing.quiet_until.max(now + ticks(QUIET_AFTER_BODY));
            }
            scenery = scenery.filter(|_| now >= swing.quiet_until);
            if scenery.is_some() {
                swing.quiet_until = now + ticks(QUIET_AFTER_SCENERY);
            }
        }
        let told = found.shots.into_iter().chain(scenery);
        sim.report.events.extend(told.map(|what| Event { who: found.attacker, what }));
        sim.report.blades.extend(found.blades);
        sim.hits.extend(found.hits);
    }
    sim.state.each(&sim.content, |actor| {
        actor.action.active.iter_mut().for_each(|active| active.due = 0)
    });
}

fn find(sim: &Sim) -> (Vec<Findings>, usize) {
    let roster = sim.roster();
    let mut traces: Vec<Trace> = roster.iter().flat_map(Trace::all_of).collect();
    traces.par_iter_mut().for_each(|trace| trace.place(sim));

    let mut suspects: Vec<Who> = traces.iter().flat_map(|trace| trace.suspects.clone()).collect();
    suspects.sort_unstable();
    suspects.dedup();
    let suspects: Vec<Seen> = suspects
        .into_iter()
        .filter_map(|who| roster.get(who))
        .filter(|seen| !seen.is_invulnerable())
        .collect();
    let bodies: Vec<(Who, Vec<Capsule>)> =
        suspects.par_iter().map(|seen| (seen.who, hurt_capsules(seen, &seen.pose(1.0)))).collect();

    let poses =
        bodies.len() + traces.iter().flat_map(|trace| &trace.sweeps).map(Vec::len).sum::<usize>();
    (traces.par_iter().map(|trace| trace.test(&bodies)).collect(), poses)
}

impl<'a> Trace<'a> {
    fn all_of(attacker: Seen<'a>) -> Vec<Self> {
        let Some(playing) = attacker.playing() else { return Vec::new() };
        let trace = |entry, strike: &'a Option<Strike>, kind| {
            let (strike, sweeps, suspects) = (strike.as_ref()?, Vec::new(), Vec::new());
            Some(Self { attacker, playing, entry, strike, kind, sweeps, suspects })
        };
        let swing = playing.active.swing.as_ref().map_or(0, |swing| 1 << swing.entry);
        let window =
            playing.entries(swing).map(|(index, entry)| trace(index, &entry.strike, Kind::Window));
        let due = playing.entries(playing.active.due).flat_map(|(index, entry)| {
            let shot = trace(index, &entry.shoot, Kind::Shot)
                .filter(|_| attacker.stance.missile.is_none());
            [trace(index, &entry.strike, Kind::Once), shot]
        });
        window.chain(due).flatten().collect()
    }

    fn place(&mut self, sim: &Sim) {
        let me = &self.attacker;
        let chest = me.body.now.position + Vec3::Y * me.height() * 0.6;
        let opened = self.playing.definition.timeline.entries[self.entry].from;
        let mut random = sim.state.random(me.who, &format!("spread {}", self.entry));
        let from = self.playing.active.step.fraction_at(opened);
        // The tracers of one window share their steps, so that their contacts can be put in order.
        let swept = self.strike.tracers.iter().filter(|_| self.kind == Kind::Window);
        let steps = swept.map(|tracer| Blade::steps(me, tracer, from)).max().unwrap_or(1);
        for tracer in &self.strike.tracers {
            let blades = match self.kind {
                Kind::Window => Blade::sweep(me, tracer, from, steps),
                Kind::Once => vec![Blade::of(me, tracer, 1.0)],
                Kind::Shot => vec![self.aimed(Blade::of(me, tracer, 1.0), sim, &mut random)],
            };
            let level = &sim.level().terrain.solid;
            let cut = blades.into_iter().map(|blade| blade.cut_by(level, chest));
            let quiet =
                |blade: Blade| Blade { wall: blade.wall.filter(|_| tracer.marks_scenery), ..blade };
            self.sweeps.push(cut.map(quiet).collect());
        }
        let ends = self.sweeps.iter().flatten().flat_map(|blade| [blade.base, blade.tip()]);
        let (bounds, width) = (
            Bounds::around(ends),
            self.sweeps.iter().flatten().map(|blade| blade.width).fold(0.0, f32::max),
        );
        let radius = bounds.size().with_y(0.0).length() / 2.0 + width;
        let near =
            sim.grid.near(bounds.centre(), radius + sim.grid.tallest * LIMB_REACH).into_iter();
        let foes = near.filter(|spot| spot.can_be_hurt_by(me.fighter.faction));
        self.suspects = foes.map(|spot| spot.who).collect();
    }

    fn aimed(&self, blade: Blade, sim: &Sim, random: &mut fastrand::Rng) -> Blade {
        let Line { from, sight, stray } =
            Line::of(&self.attacker, self.playing, &blade, sim.outlook(), random);
        let direction = deflect(sight.point - from, stray).normalize_or(blade.direction);
        Blade { base: from, direction, ..blade }
    }

    fn test(&self, bodies: &[(Who, Vec<Capsule>)]) -> Findings {
        let swing = self.playing.active.swing.as_ref().filter(|_| self.kind == Kind::Window);
        let mut victims = swing.map(|swing| swing.victims.clone()).unwrap_or_default();
        let mut blades: Vec<Blade> = self.sweeps.concat();
        let mut hits = Vec::new();
        // A blade that forgets could otherwise renew its own hit-stop for ever.
        let waits = self.strike.rehit == Rehit::LastOnly && self.attacker.clock.is_stopped;
        let contacts = if waits { Vec::new() } else { self.contacts(bodies) };
        for together in contacts.chunk_by(|a, b| self.moment(a) == self.moment(b)) {
            let stops_at_first = self.kind == Kind::Shot || self.strike.rehit == Rehit::LastOnly;
            for contact in &together[..if stops_at_first { 1 } else { together.len() }] {
                if self.kind == Kind::Shot {
                    blades[contact.tracer] =
                        Blade { length: contact.distance, wall: None, ..blades[contact.tracer] };
                } else if victims.contains(&contact.hit.victim) {
                    continue;
                } else if stops_at_first {
                    victims.clear();
                }
                victims.push(contact.hit.victim);
                hits.push(contact.hit.clone());
            }
        }
        let (action, entry) = (self.playing.active.action, self.entry);
        let shots = blades.iter().filter(|_| self.kind == Kind::Shot);
        Findings {
            attacker: self.attacker.who,
            kind: self.kind,
            hits,
            victims,
            shots: shots
                .map(|shot| What::Shot { action, entry, from: shot.base, to: shot.tip() })
                .collect(),
            scenery: blades
                .iter()
                .find_map(|blade| Some(What::Scenery { point: blade.tip(), normal: blade.wall? })),
            blades,
        }
    }

    /// Each victim's nearest contact with each place of each tracer, in time and then near to far.
    fn contacts(&self, bodies: &[(Who, Vec<Capsule>)]) -> Vec<Contact> {
        let mut contacts = Vec::new();
        let body = |who: &Who| {
            bodies.binary_search_by_key(who, |body| body.0).ok().map(|index| &bodies[index])
        };
        for (tracer, sweep) in self.sweeps.iter().enumerate() {
            for (index, blade) in sweep.iter().enumerate().filter(|(_, blade)| blade.length > 0.0) {
                let before = index.checked_sub(1).map(|before| &sweep[before]);
                for (victim, capsules) in self.suspects.iter().filter_map(body) {
                    let touched = capsules.iter().enumerate().filter_map(|(volume, capsule)| {
                        Some((volume, blade.touches(before, capsule)?))
                    });
                    let Some((volume, distance)) = touched.min_by(|a, b| a.1.total_cmp(&b.1))
                    else {
                        continue;
                    };
                    let axis = capsules[volume].segment.project_local_point(blade.base, true).point;
                    let hit = Hit {
                        volume: Some(volume),
                        point: blade.base + blade.direction * distance,
                        normal: (blade.base - axis)
                            .normalize_or(-heading(self.attacker.body.now.yaw)),
                        direction: (sweep[sweep.len() - 1].tip() - sweep[0].tip())
                            .normalize_or(blade.direction),
                        ..self.hit(tracer, *victim)
                    };
                    contacts.push(Contact { time: index, distance, tracer, hit });
                }
            }
        }
        contacts.sort_by(|a, b| {
            self.moment(a).cmp(&self.moment(b)).then(a.distance.total_cmp(&b.distance))
        });
        contacts
    }

    /// Contacts of one moment compete to be the nearest. Each tracer of a shot is a bolt of its own.
    fn moment(&self, contact: &Contact) -> usize {
        if self.kind == Kind::Shot { contact.tracer } else { contact.time }
    }

    fn hit(&self, tracer: usize, victim: Who) -> Hit {
        Hit {
            attacker: Some(self.attacker.who),
            mult: self.strike.mult,
            attacker_pain: self.playing.setting(|entry| entry.pain).unwrap_or_default(),
            is_combo: self.playing.active.cause == Cause::Combo,
            origin: self.attacker.body.now.position,
            ..Hit::on(victim, self.strike.tracers[tracer].damage)
        }
    }
}
