//! What follows when a projectile is born, strikes, is parried or ends.

use glam::Vec3;
use smallvec::SmallVec;

use super::contacts::{Touch, wound_point};
use super::parts::{Bearing, Flight, Ignored, Source, Which};
use super::spawns::{Offspring, Request};
use super::step::{STAND_OFF, may_hit, retire};
use super::{Harvest, Launch, Scope};
use crate::content::Projectile;
use crate::content::damage::Damage;
use crate::content::projectile::{Condition, Conditions, Moment, Repetition};
use crate::math::FloatOps;
use crate::sim::event::{Cue, Passing};
use crate::sim::grid::Spot;
use crate::sim::hit::Hit;
use crate::sim::prefetch::prefetch_room;
use crate::sim::sight::Sight;
use crate::sim::{Event, Recipe, What, Who};

/// Metres a second: the slowest that a parry sends anything back.
const LEAST_REBOUND: f32 = 14.0;

/// A projectile on a tick on which something has happened to it.
pub struct Occasion<'a, 'b> {
    pub which: Which,
    pub flight: &'a mut Flight,
    pub bearing: &'a Bearing,
    pub ignored: &'a mut Ignored,
    pub source: &'a Source,
    pub own: &'a Projectile,
    pub scope: &'a Scope<'b>,
    pub harvest: &'a mut Harvest,
    /// This tick's leg, had nothing stopped it.
    pub step: Vec3,
}

impl Occasion<'_, '_> {
    #[inline(never)]
    pub fn settle(
        mut self,
        touch: Option<Touch>,
        applies: bool,
        causes: Conditions,
        course: usize,
    ) {
        prefetch_room(&self.harvest.hits);
        prefetch_room(&self.harvest.events);
        if self.flight.age == 0 {
            self.bring(Moment::Birth, &[]);
        }
        let is_parried = touch.is_some_and(|touch| self.reflect(touch));
        let victims = if applies && !is_parried { self.apply(touch) } else { SmallVec::new() };
        if !causes.is_empty() && !is_parried {
            self.bring(Moment::Removal, &victims);
            let recipe = self.source.own_credit().map(|credit| credit.recipe);
            if causes.has(Condition::HitObstacle) && matches!(recipe, Some(Recipe::Weapon { .. })) {
                self.tell(What::Scenery {
                    point: self.flight.position,
                    normal: -self.step.normalize_or(Vec3::Z),
                });
            }
            if self.own.tells_of_death {
                self.tell(What::ProjectileDeath(self.passing(), causes));
            }
        }
        if !causes.is_empty() || is_parried {
            retire(self.harvest, self.which.entity, self.flight, self.own.pool.then_some(course));
        }
    }

    /// Returns its victims' serials.
    fn apply(&mut self, touch: Option<Touch>) -> SmallVec<[u32; 4]> {
        let (first, position) = (self.harvest.hits.len(), self.flight.position);
        match &self.own.area {
            None => {
                let hit = touch.map(|touch| (self.which.serial, self.hit(touch)));
                self.harvest.hits.extend(hit);
            }
            Some(area) => {
                let (from, span) = area.shape.placed(position, self.bearing.now);
                let eye = from - self.step.normalize_or(Vec3::NEG_Y) * STAND_OFF;
                for caught in self.scope.caught(area, from, span) {
                    let spot = caught.touch.spot;
                    let is_hidden = || {
                        area.spares_hidden
                            && self.scope.terrain.solid.is_between(eye, spot.centre())
                    };
                    if !may_hit(spot, area.hits, self.flight, self.ignored, self.source)
                        || is_hidden()
                    {
                        continue;
                    }
                    let direct =
                        touch.filter(|touch| touch.spot.who == spot.who && touch.time > 0.0);
                    let mut hit = self.hit(direct.unwrap_or(caught.touch));
                    hit.falloff = area.falloff(caught.nearest.distance(spot.centre()));
                    if direct.is_none() {
                        hit.point = wound_point(spot, [from, from + span]);
                        hit.direction = (spot.centre() - from).normalize_or(Vec3::Y);
                        self.set_origin(&mut hit, spot, from);
                    }
                    self.harvest.hits.push((self.which.serial, hit));
                    if self.harvest.hits.len() - first >= self.scope.most_victims {
                        break;
                    }
                }
            }
        }
        let victims = self.harvest.hits[first..].iter().map(|(_, hit)| hit.victim.serial);
        let victims: SmallVec<[u32; 4]> = victims.collect();
        if !victims.is_empty() {
            let forgets_at_once =
                self.own.repetition == Repetition::Periodic && self.own.damage_cooldown == 0.0;
            if !forgets_at_once {
                self.ignored.0.extend_from_slice(&victims);
                self.flight.is_ignoring = true;
            }
            self.flight.ready_at = self.flight.age + self.scope.ticks(self.own.damage_cooldown);
        } else if std::mem::replace(&mut self.flight.has_burst, true) {
            return victims;
        }
        self.bring(Moment::Hit, &victims);
        if self.own.tells_of_hits {
            self.tell(What::ProjectileHit(self.passing(), victims.clone()));
        }
        victims
    }

    /// A weapon's own projectile hurts as the weapon does.
    fn damage(&self) -> Damage {
        let weapons =
            self.source.own_credit().and_then(|credit| credit.recipe.damage(self.scope.content));
        weapons.unwrap_or(self.own.damage)
    }

    fn hit(&self, Touch { spot, volume, .. }: Touch) -> Hit {
        let (point, direction) = (self.flight.position, self.step.normalize_or_zero());
        let mut hit = Hit {
            attacker: self.source.instigator,
            credit: self.source.credit,
            volume,
            point,
            direction,
            ..Hit::on(spot.who, self.damage())
        };
        // From a little way back, or a graze on the shoulder would count as from the side.
        self.set_origin(&mut hit, spot, point - direction * spot.radius * 2.0);
        hit
    }

    fn set_origin(&self, hit: &mut Hit, victim: &Spot, own: Vec3) {
        let instigator = self.source.instigator.filter(|_| self.own.hit_from_instigator);
        hit.origin =
            instigator.and_then(|who| self.scope.grid.find(who)).map_or(own, |spot| spot.position);
        hit.normal = hit.origin - victim.position;
    }

    /// Returns whether a parry has sent it back, as a new projectile of the parrier's.
    fn reflect(&mut self, touch: Touch) -> bool {
        let (spot, scope) = (touch.spot, self.scope);
        if !spot.is_parrying || !self.own.reflects || self.step == Vec3::ZERO {
            return false;
        }
        let hit = Hit { is_parryable: true, ..self.hit(touch) };
        if !scope.roster.get(spot.who).is_some_and(|seen| seen.covers(&hit)) {
            return false;
        }
        let from = self.flight.position;
        let sender = self.source.instigator.and_then(|who| scope.grid.find(who));
        let sight = sender.map_or(Sight::at(from - self.step), Sight::on);
        let source = Source { instigator: Some(spot.who), ..self.source.clone() };
        let launch = Launch {
            rebound: Some((self.step.length() / scope.dt).at_least(LEAST_REBOUND)),
            ..Launch::new(self.flight.kind, spot.faction, from, sight, source)
        };
        let what = What::Reflected { point: from, direction: sight.point - from };
        self.harvest.events.push((self.which.serial, Event { who: spot.who, what }));
        self.harvest.hits.push((self.which.serial, hit));
        self.harvest.requests.push((self.which.serial, Request::Launch(launch)));
        true
    }

    fn bring(&mut self, moment: Moment, victims: &[u32]) {
        let (payload, credit) = (self.own.payload(moment), self.source.own_credit());
        let is_composed =
            credit.is_some_and(|credit| credit.recipe.composer(self.scope.content).is_some());
        if payload.shows() || is_composed && moment != Moment::Removal {
            let (rotation, recipe) = (self.bearing.now, credit.map(|credit| credit.recipe));
            let cue = Cue { passing: self.passing(), which: self.which, moment, rotation, recipe };
            self.tell(What::ProjectileCue(Box::new(cue)));
        }
        if payload.spawns() {
            let offspring = Offspring {
                parent: self.flight.kind,
                moment,
                from: self.flight.position - self.step.normalize_or(Vec3::NEG_Y) * STAND_OFF,
                direction: self.bearing.now * Vec3::Z,
                faction: self.flight.faction,
                source: Source {
                    excluded: self.source.excluded.iter().chain(victims).copied().collect(),
                    generation: self.source.generation + 1,
                    ..self.source.clone()
                },
            };
            self.harvest.requests.push((self.which.serial, Request::Offspring(offspring)));
        }
    }

    fn passing(&self) -> Passing {
        Passing { kind: self.flight.kind, serial: self.which.serial, point: self.flight.position }
    }

    fn tell(&mut self, what: What) {
        let who = self.source.instigator.unwrap_or(Who::NOBODY);
        self.harvest.events.push((self.which.serial, Event { who, what }));
    }
}
