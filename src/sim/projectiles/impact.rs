//! What happens when a projectile is launched, hits, is parried or is removed.

use glam::Vec3;
use smallvec::SmallVec;

use super::components::{Flight, Ignored, Orientation, ProjectileId, ProjectileSource};
use super::contacts::{ProjectileContact, contact_point};
use super::spawns::{Offspring, SpawnRequest};
use super::step::{STAND_OFF, retire};
use super::victims::Victims;
use super::{Launch, StepContext, WorkerOutput};
use crate::content::Projectile;
use crate::content::projectile::{
    PayloadTrigger, ProjectileCondition, ProjectileConditions, Repetition,
};
use crate::math::FloatOps;
use crate::physics::Layers;
use crate::sim::combat::aim::AimTarget;
use crate::sim::combat::attack::Instigator;
use crate::sim::combat::hit::{Falloff, Hit, HitGeometry};
use crate::sim::event::{ProjectileCue, ProjectileInfo};
use crate::sim::world::grid::Proxy;
use crate::sim::world::timer::Timer;
use crate::sim::{AttackDefinition, Event, EventKind, FighterId};

/// The minimum speed of a reflected projectile, in metres a second.
pub(super) const MIN_REBOUND: f32 = 14.0;

/// A projectile on a tick on which something has happened to it.
pub struct Impact<'a, 'b> {
    pub id: ProjectileId,
    pub flight: &'a mut Flight,
    pub orientation: &'a Orientation,
    pub ignored: &'a mut Ignored,
    pub source: &'a ProjectileSource,
    pub definition: &'a Projectile,
    pub context: &'a StepContext<'b>,
    pub output: &'a mut WorkerOutput,
    /// This tick's movement, if nothing had stopped it.
    pub step: Vec3,
}

impl Impact<'_, '_> {
    #[inline(never)]
    pub fn resolve(
        mut self,
        contact: Option<ProjectileContact>,
        applies: bool,
        causes: ProjectileConditions,
        pool_index: usize,
    ) {
        self.output.prefetch();
        if self.flight.age == 0 {
            self.run_payload(PayloadTrigger::Birth, &[]);
        }
        let is_parried = contact.is_some_and(|contact| self.reflect(contact));
        let victims = if applies && !is_parried { self.apply(contact) } else { SmallVec::new() };
        if !causes.is_empty() && !is_parried {
            self.run_payload(PayloadTrigger::Removal, &victims);
            let attack_definition =
                self.source.direct_attack().map(|attack_source| attack_source.definition);
            if causes.has(ProjectileCondition::HitObstacle)
                && matches!(attack_definition, Some(AttackDefinition::Weapon { .. }))
            {
                self.emit(EventKind::Scenery {
                    point: self.flight.position,
                    normal: -self.step.normalize_or(Vec3::Z),
                });
            }
            if self.definition.emits_death_events {
                self.emit(EventKind::ProjectileDeath(self.info(), causes));
            }
        }
        if !causes.is_empty() || is_parried {
            retire(
                self.output,
                self.id.entity,
                self.flight,
                self.definition.pool.then_some(pool_index),
            );
        }
    }

    /// Returns its victims' serials.
    fn apply(&mut self, contact: Option<ProjectileContact>) -> SmallVec<[u32; 4]> {
        let (first, position) = (self.output.hits.len(), self.flight.position);
        match &self.definition.area {
            None => {
                let hit = contact.map(|contact| (self.id.serial, self.hit(contact)));
                self.output.hits.extend(hit);
            }
            Some(area) => {
                let (from, span) = area.shape.world_axis(position, self.orientation.now);
                let eye = from - self.step.normalize_or(Vec3::NEG_Y) * STAND_OFF;
                let most_evasions = self.output.evasions.len() + self.context.max_victims;
                for caught in self.context.caught(area, from, span) {
                    let proxy = caught.contact.proxy;
                    let is_hidden = || {
                        area.spares_hidden
                            && self.context.collision.blocks_line(
                                Layers::ATTACKS,
                                eye,
                                proxy.centre(),
                            )
                    };
                    let victims = Victims {
                        flight: self.flight,
                        ignored: self.ignored,
                        source: self.source,
                        friendly_fire: self.context.friendly_fire,
                    };
                    let needs_no_report = || {
                        self.output.evasions.len() >= most_evasions
                            || self.context.has_evaded(victims, proxy)
                    };
                    if !victims.of_area(area, proxy)
                        || proxy.is_invulnerable && needs_no_report()
                        || is_hidden()
                    {
                        continue;
                    }
                    if proxy.is_invulnerable {
                        self.output.add_evasion(victims, proxy);
                        continue;
                    }
                    let direct = contact
                        .filter(|contact| contact.proxy.id == proxy.id && contact.time > 0.0);
                    let mut hit = self.hit(direct.unwrap_or(caught.contact));
                    let [damage, effects] = area.falloff(caught.nearest.distance(proxy.centre()));
                    hit.falloff = Falloff { damage, effects };
                    if direct.is_none() {
                        hit.geometry.point = contact_point(proxy, [from, from + span]);
                        hit.geometry.direction = (proxy.centre() - from).normalize_or(Vec3::Y);
                        self.set_origin(&mut hit, proxy, from);
                    }
                    self.output.hits.push((self.id.serial, hit));
                    if self.output.hits.len() - first >= self.context.max_victims {
                        break;
                    }
                }
            }
        }
        let victims = self.output.hits[first..].iter().map(|(_, hit)| hit.victim.serial);
        let victims: SmallVec<[u32; 4]> = victims.collect();
        if !victims.is_empty() {
            let forgets_at_once = self.definition.repetition == Repetition::Periodic
                && self.definition.damage_cooldown == 0.0;
            if !forgets_at_once {
                self.ignored.0.extend_from_slice(&victims);
                self.flight.is_ignoring = true;
            }
            // It waits at least one of the world's ticks, which in slow motion is several of the fight's.
            let ticks = self.context.ticks(self.definition.damage_cooldown).max(1);
            self.flight.damage_cooldown = Timer::start(self.flight.age, ticks);
        } else if std::mem::replace(&mut self.flight.has_burst, true) {
            return victims;
        }
        self.run_payload(PayloadTrigger::Hit, &victims);
        if self.definition.emits_hit_events {
            self.emit(EventKind::ProjectileHit(self.info(), victims.clone()));
        }
        victims
    }

    fn hit(&self, ProjectileContact { proxy, volume, .. }: ProjectileContact) -> Hit {
        let (point, direction) = (self.flight.position, self.step.normalize_or_zero());
        let geometry = HitGeometry { volume, point, direction, ..HitGeometry::default() };
        let damage = self.source.damage(self.definition, self.context.content);
        let mut hit = Hit::new(self.source.instigator, proxy.id, damage, geometry);
        hit.projectile = self.flight.kind;
        // From a little way back, or a graze on the shoulder would count as from the side.
        self.set_origin(&mut hit, proxy, point - direction * proxy.radius * 2.0);
        hit
    }

    fn set_origin(&self, hit: &mut Hit, victim: &Proxy, default_origin: Vec3) {
        let instigator =
            self.source.instigator.fighter.filter(|_| self.definition.hit_from_instigator);
        hit.geometry.origin = instigator
            .and_then(|id| self.context.grid.find(id))
            .map_or(default_origin, |proxy| proxy.position);
        hit.geometry.normal = hit.geometry.origin - victim.position;
    }

    /// Returns whether a parry has sent it back, as a new projectile of the parrier's.
    fn reflect(&mut self, contact: ProjectileContact) -> bool {
        let (proxy, context) = (contact.proxy, self.context);
        if !proxy.is_parrying || !self.definition.reflects || self.step == Vec3::ZERO {
            return false;
        }
        let hit = Hit { is_parryable: true, ..self.hit(contact) };
        if !context.fighters.get(proxy.id).is_some_and(|fighter| fighter.covers(&hit)) {
            return false;
        }
        let from = self.flight.position;
        let sender = self.source.instigator.fighter.and_then(|id| context.grid.find(id));
        let aim = sender.map_or(AimTarget::at(from - self.step), AimTarget::on);
        // It is no longer part of the move that fired it.
        let instigator =
            Instigator { fighter: Some(proxy.id), stamp: None, ..self.source.instigator };
        let source = ProjectileSource { instigator, ..self.source.clone() };
        let launch = Launch {
            rebound: Some(
                (self.step.length() / context.elapsed().at_least(1e-5)).at_least(MIN_REBOUND),
            ),
            ..Launch::new(self.flight.kind, proxy.faction, from, aim, source)
        };
        let kind = EventKind::Reflected { point: from, direction: aim.point - from };
        self.output.events.push((self.id.serial, Event { fighter: proxy.id, kind }));
        self.output.hits.push((self.id.serial, hit));
        self.output.requests.push((self.id.serial, SpawnRequest::Launch(launch)));
        true
    }

    fn run_payload(&mut self, moment: PayloadTrigger, victims: &[u32]) {
        let (payload, attack_source) =
            (self.definition.payload(moment), self.source.direct_attack());
        let is_composed = attack_source.is_some_and(|attack_source| {
            attack_source.definition.composer(self.context.content).is_some()
        });
        if payload.has_feedback() || is_composed && moment != PayloadTrigger::Removal {
            let (rotation, attack_definition) =
                (self.orientation.now, attack_source.map(|attack_source| attack_source.definition));
            let cue = ProjectileCue {
                info: self.info(),
                id: self.id,
                moment,
                rotation,
                attack: attack_definition,
            };
            self.emit(EventKind::ProjectileCue(Box::new(cue)));
        }
        if payload.spawns() {
            let offspring = Offspring {
                parent: self.flight.kind,
                moment,
                from: self.flight.position - self.step.normalize_or(Vec3::NEG_Y) * STAND_OFF,
                direction: self.orientation.now * Vec3::Z,
                faction: self.flight.faction,
                source: ProjectileSource {
                    excluded: self.source.excluded.iter().chain(victims).copied().collect(),
                    generation: self.source.generation + 1,
                    ..self.source.clone()
                },
            };
            self.output.requests.push((self.id.serial, SpawnRequest::Offspring(offspring)));
        }
    }

    fn info(&self) -> ProjectileInfo {
        ProjectileInfo {
            kind: self.flight.kind,
            serial: self.id.serial,
            point: self.flight.position,
        }
    }

    fn emit(&mut self, kind: EventKind) {
        let id = self.source.instigator.fighter.unwrap_or(FighterId::NOBODY);
        self.output.events.push((self.id.serial, Event { fighter: id, kind }));
    }
}
