//! What happens when a projectile is launched, hits, is parried or is removed.

use glam::Vec3;
use smallvec::SmallVec;

use super::components::{Flight, Ignored, Orientation, ProjectileId, ProjectileSource};
use super::contacts::{Touch, wound_point};
use super::spawns::{Offspring, Request};
use super::step::{STAND_OFF, may_hit, retire};
use super::{Launch, Scope, WorkerOutput};
use crate::content::Projectile;
use crate::content::projectile::{Condition, Conditions, Moment, Repetition};
use crate::math::FloatOps;
use crate::sim::combat::aim::AimTarget;
use crate::sim::combat::attack::Instigator;
use crate::sim::combat::hit::{Falloff, Hit, HitGeometry};
use crate::sim::event::{ProjectileCue, ProjectileInfo};
use crate::sim::world::grid::Proxy;
use crate::sim::world::timer::Timer;
use crate::sim::{AttackDefinition, Event, EventKind, FighterId};

/// The minimum speed of a reflected projectile, in metres a second.
const MIN_REBOUND: f32 = 14.0;

/// A projectile on a tick on which something has happened to it.
pub struct Impact<'a, 'b> {
    pub which: ProjectileId,
    pub flight: &'a mut Flight,
    pub bearing: &'a Orientation,
    pub ignored: &'a mut Ignored,
    pub source: &'a ProjectileSource,
    pub own: &'a Projectile,
    pub scope: &'a Scope<'b>,
    pub output: &'a mut WorkerOutput,
    /// This tick's movement, if nothing had stopped it.
    pub step: Vec3,
}

impl Impact<'_, '_> {
    #[inline(never)]
    pub fn settle(
        mut self,
        touch: Option<Touch>,
        applies: bool,
        causes: Conditions,
        course: usize,
    ) {
        self.output.prefetch();
        if self.flight.age == 0 {
            self.bring(Moment::Birth, &[]);
        }
        let is_parried = touch.is_some_and(|touch| self.reflect(touch));
        let victims = if applies && !is_parried { self.apply(touch) } else { SmallVec::new() };
        if !causes.is_empty() && !is_parried {
            self.bring(Moment::Removal, &victims);
            let recipe = self.source.own_credit().map(|credit| credit.recipe);
            if causes.has(Condition::HitObstacle)
                && matches!(recipe, Some(AttackDefinition::Weapon { .. }))
            {
                self.tell(EventKind::Scenery {
                    point: self.flight.position,
                    normal: -self.step.normalize_or(Vec3::Z),
                });
            }
            if self.own.tells_of_death {
                self.tell(EventKind::ProjectileDeath(self.passing(), causes));
            }
        }
        if !causes.is_empty() || is_parried {
            retire(self.output, self.which.entity, self.flight, self.own.pool.then_some(course));
        }
    }

    /// Returns its victims' serials.
    fn apply(&mut self, touch: Option<Touch>) -> SmallVec<[u32; 4]> {
        let (first, position) = (self.output.hits.len(), self.flight.position);
        match &self.own.area {
            None => {
                let hit = touch.map(|touch| (self.which.serial, self.hit(touch)));
                self.output.hits.extend(hit);
            }
            Some(area) => {
                let (from, span) = area.shape.placed(position, self.bearing.now);
                let eye = from - self.step.normalize_or(Vec3::NEG_Y) * STAND_OFF;
                for caught in self.scope.caught(area, from, span) {
                    let proxy = caught.touch.proxy;
                    let is_hidden = || {
                        area.spares_hidden
                            && self.scope.terrain.solid.is_between(eye, proxy.centre())
                    };
                    if !may_hit(proxy, area.hits, self.flight, self.ignored, self.source)
                        || is_hidden()
                    {
                        continue;
                    }
                    let direct =
                        touch.filter(|touch| touch.proxy.id == proxy.id && touch.time > 0.0);
                    let mut hit = self.hit(direct.unwrap_or(caught.touch));
                    let [damage, effects] = area.falloff(caught.nearest.distance(proxy.centre()));
                    hit.falloff = Falloff { damage, effects };
                    if direct.is_none() {
                        hit.geometry.point = wound_point(proxy, [from, from + span]);
                        hit.geometry.direction = (proxy.centre() - from).normalize_or(Vec3::Y);
                        self.set_origin(&mut hit, proxy, from);
                    }
                    self.output.hits.push((self.which.serial, hit));
                    if self.output.hits.len() - first >= self.scope.most_victims {
                        break;
                    }
                }
            }
        }
        let victims = self.output.hits[first..].iter().map(|(_, hit)| hit.victim.serial);
        let victims: SmallVec<[u32; 4]> = victims.collect();
        if !victims.is_empty() {
            let forgets_at_once =
                self.own.repetition == Repetition::Periodic && self.own.damage_cooldown == 0.0;
            if !forgets_at_once {
                self.ignored.0.extend_from_slice(&victims);
                self.flight.is_ignoring = true;
            }
            self.flight.damage_cooldown =
                Timer::start(self.flight.age, self.scope.ticks(self.own.damage_cooldown));
        } else if std::mem::replace(&mut self.flight.has_burst, true) {
            return victims;
        }
        self.bring(Moment::Hit, &victims);
        if self.own.tells_of_hits {
            self.tell(EventKind::ProjectileHit(self.passing(), victims.clone()));
        }
        victims
    }

    fn hit(&self, Touch { proxy, volume, .. }: Touch) -> Hit {
        let (point, direction) = (self.flight.position, self.step.normalize_or_zero());
        let geometry = HitGeometry { volume, point, direction, ..HitGeometry::default() };
        let damage = self.source.damage(self.own, self.scope.content);
        let mut hit = Hit::new(self.source.instigator, proxy.id, damage, geometry);
        // From a little way back, or a graze on the shoulder would count as from the side.
        self.set_origin(&mut hit, proxy, point - direction * proxy.radius * 2.0);
        hit
    }

    fn set_origin(&self, hit: &mut Hit, victim: &Proxy, own: Vec3) {
        let instigator = self.source.instigator.fighter.filter(|_| self.own.hit_from_instigator);
        hit.geometry.origin = instigator
            .and_then(|who| self.scope.grid.find(who))
            .map_or(own, |proxy| proxy.position);
        hit.geometry.normal = hit.geometry.origin - victim.position;
    }

    /// Returns whether a parry has sent it back, as a new projectile of the parrier's.
    fn reflect(&mut self, touch: Touch) -> bool {
        let (proxy, scope) = (touch.proxy, self.scope);
        if !proxy.is_parrying || !self.own.reflects || self.step == Vec3::ZERO {
            return false;
        }
        let hit = Hit { is_parryable: true, ..self.hit(touch) };
        if !scope.fighters.get(proxy.id).is_some_and(|seen| seen.covers(&hit)) {
            return false;
        }
        let from = self.flight.position;
        let sender = self.source.instigator.fighter.and_then(|who| scope.grid.find(who));
        let sight = sender.map_or(AimTarget::at(from - self.step), AimTarget::on);
        // It is no longer part of the move that fired it.
        let instigator =
            Instigator { fighter: Some(proxy.id), stamp: None, ..self.source.instigator };
        let source = ProjectileSource { instigator, ..self.source.clone() };
        let launch = Launch {
            rebound: Some((self.step.length() / scope.dt).at_least(MIN_REBOUND)),
            ..Launch::new(self.flight.kind, proxy.faction, from, sight, source)
        };
        let what = EventKind::Reflected { point: from, direction: sight.point - from };
        self.output.events.push((self.which.serial, Event { fighter: proxy.id, kind: what }));
        self.output.hits.push((self.which.serial, hit));
        self.output.requests.push((self.which.serial, Request::Launch(launch)));
        true
    }

    fn bring(&mut self, moment: Moment, victims: &[u32]) {
        let (payload, credit) = (self.own.payload(moment), self.source.own_credit());
        let is_composed =
            credit.is_some_and(|credit| credit.recipe.composer(self.scope.content).is_some());
        if payload.shows() || is_composed && moment != Moment::Removal {
            let (rotation, recipe) = (self.bearing.now, credit.map(|credit| credit.recipe));
            let cue = ProjectileCue {
                info: self.passing(),
                id: self.which,
                moment,
                rotation,
                attack: recipe,
            };
            self.tell(EventKind::ProjectileCue(Box::new(cue)));
        }
        if payload.spawns() {
            let offspring = Offspring {
                parent: self.flight.kind,
                moment,
                from: self.flight.position - self.step.normalize_or(Vec3::NEG_Y) * STAND_OFF,
                direction: self.bearing.now * Vec3::Z,
                faction: self.flight.faction,
                source: ProjectileSource {
                    excluded: self.source.excluded.iter().chain(victims).copied().collect(),
                    generation: self.source.generation + 1,
                    ..self.source.clone()
                },
            };
            self.output.requests.push((self.which.serial, Request::Offspring(offspring)));
        }
    }

    fn passing(&self) -> ProjectileInfo {
        ProjectileInfo {
            kind: self.flight.kind,
            serial: self.which.serial,
            point: self.flight.position,
        }
    }

    fn tell(&mut self, what: EventKind) {
        let who = self.source.instigator.fighter.unwrap_or(FighterId::NOBODY);
        self.output.events.push((self.which.serial, Event { fighter: who, kind: what }));
    }
}
