//! What a fighter does until it fights: it keeps a post, walks a patrol or follows a player, while
//! its senses raise and lower its alert.
//!
//! ```text
//! unaware ─▶ suspicious ─▶ searching ─▶ returning ─▶ unaware
//!    └───────────┴─ a full alert, a hit or a call ─▶ fighting ─ the foe is lost ─▶ searching
//! ```
//!
//! Only a fighter that has `awareness`, a patrol or a leader has a [`Watch`]. The others share its
//! eyes (`senses::look`), and their alert is simply empty or full.

pub(super) mod alert;
mod calls;
mod duties;
mod following;
pub(super) mod noise;
mod patrol;
pub(super) mod requests;
mod search;
pub(super) mod senses;
mod walking;

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::Perception;
use super::route::Route;
use crate::content::Id;
use crate::content::character::{AlertState, Awareness};
use crate::content::level::Patrol;
use crate::content::moves::Move;
use crate::math::FloatOps;
use crate::math::time::TICK_SECONDS;
use crate::sim::world::grid::Proxy;
use crate::sim::world::timer::Timer;
use crate::sim::{FighterId, FighterRef, Sim};
use alert::Post;
use calls::Call;
use following::Following;
use noise::Noise;
use patrol::PatrolProgress;
use search::Search;
use walking::Walk;

/// The highest alert of a fighter that sees no foe. It must see one to fight it.
const MAX_UNSEEN: f32 = 0.9;
/// What a sudden noise adds to the alert.
const STARTLE: f32 = 0.2;

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Watch {
    /// Its own clock, which keeps the fighter's pace, and stops during a cutscene or a choice.
    now: u32,
    state: AlertState,
    /// From 0 to 1.
    level: f32,
    /// How fast the alert has risen since the last scan, in a second. At 0 it falls.
    rate: f32,
    /// The foe that it saw at the last scan, or that it is fighting.
    sighted: Option<FighterId>,
    /// The fighter that has seized it unawares.
    captor: Option<FighterId>,
    /// Where it last saw or heard something.
    place: Vec3,
    /// When it ends, the foe that it fights is lost.
    memory: Timer,
    /// The loudest noise since the last scan.
    heard: Option<Noise>,
    post: Post,
    /// Where it left its patrol.
    anchor: Option<Vec3>,
    /// The move that it has started while it stands still.
    pastime: Option<Id<Move>>,
    call: Call,
    walk: Walk,
    search: Search,
    patrol: PatrolProgress,
    following: Following,
}

/// What a fighter's start and its character tell it to do.
#[derive(Clone, Copy)]
pub(super) struct Orders<'a> {
    pub patrol: Option<&'a Patrol>,
    follows: bool,
    /// The slot of the player that it prefers to follow.
    slot: Option<usize>,
}

impl<'a> Orders<'a> {
    /// `None` for a fighter that needs no [`Watch`].
    #[inline]
    pub fn of(sim: &'a Sim, fighter: &FighterRef) -> Option<Self> {
        let behaviour = &fighter.character.behaviour;
        let group = fighter.identity.group.and_then(|index| sim.level().spawn_group(index));
        let (patrol, slot) =
            group.map_or((None, None), |group| (group.patrol.as_deref(), group.follows));
        let follows =
            slot.is_some() || behaviour.follow.is_enabled && !fighter.character.body.fixed;
        (follows || patrol.is_some() || !behaviour.awareness.is_simple).then_some(Self {
            patrol,
            follows,
            slot,
        })
    }
}

impl Watch {
    pub(super) fn new(fighter: &FighterRef) -> Box<Self> {
        let post = Post { position: fighter.identity.home, yaw: fighter.body.now.yaw };
        Box::new(Self { post, ..Self::default() })
    }

    /// The point that its `leash` is measured from.
    pub(super) fn anchor(&self) -> Vec3 {
        self.anchor.unwrap_or(self.post.position)
    }

    pub(super) fn keep_time(&mut self, fighter: &FighterRef) {
        self.now += if fighter.clock.is_stopped { 0 } else { fighter.clock.time.ticks() };
    }

    /// Forgets whatever it had noticed.
    pub(super) fn calm_down(&mut self) {
        (self.level, self.rate, self.sighted, self.heard) = (0.0, 0.0, None, None);
        if self.state != AlertState::Unaware {
            self.enter(AlertState::Returning);
        }
    }

    /// Runs its senses. `target` is the foe that it had, or that has just hit it. Returns the foe that
    /// it has now.
    pub(super) fn update<'a>(
        &mut self,
        perception: &mut Perception<'a>,
        orders: Orders,
        route: &mut Route,
        target: Option<&'a Proxy>,
        scans: bool,
    ) -> Option<&'a Proxy> {
        let (awareness, before) = (perception.awareness(), self.state);
        self.keep_time(&perception.fighter);
        // It notices nothing while it is held, so that a takedown is silent, but knows who held it.
        if let Some(holder) = perception
            .fighter
            .holder()
            .filter(|_| self.state != AlertState::Fighting && target.is_none())
        {
            self.captor = Some(holder);
            return None;
        }
        let captor = self.captor.take().and_then(|id| perception.spatial.grid.find(id));
        let target =
            target.or(captor.filter(|it| it.is_foe_of(perception.fighter.identity.faction)));
        if scans {
            self.following.choose_leader(perception, orders);
        }
        let target = self.following.choose_fight(perception, target, scans);
        let target =
            target.filter(|foe| self.keeps_track_of(perception, foe, scans)).or_else(|| {
                if self.state == AlertState::Fighting {
                    self.lose_foe(awareness);
                }
                if scans {
                    self.scan(perception);
                }
                self.advance_level(perception)
            });
        match target {
            Some(foe) if self.state != AlertState::Fighting => {
                self.remember(awareness, foe.id, foe.position);
                self.enter(AlertState::Fighting);
                self.call.prepare(awareness);
            }
            // A follower stays with its leader, whatever it has heard.
            None if self.following.has_leader() => self.enter(AlertState::Unaware),
            _ => {}
        }
        if self.state != before && !route.is_leaping(perception.tick) {
            *route = Route::default();
        }
        if let Some(hearing) = awareness.hearing.filter(|_| target.is_none()) {
            let earshot = &mut perception.requests.watch.earshot;
            *earshot = earshot.at_least(hearing.landing.0).at_least(hearing.fighting.0);
        }
        target
    }

    fn enter(&mut self, state: AlertState) {
        if std::mem::replace(&mut self.state, state) == state {
            return;
        }
        self.walk = Walk::default();
        match state {
            AlertState::Fighting => (self.level, self.rate, self.heard) = (1.0, 0.0, None),
            _ => self.call = Call::Idle,
        }
        if state != AlertState::Unaware {
            self.patrol.interrupt();
        }
    }

    fn remember(&mut self, awareness: &Awareness, foe: FighterId, place: Vec3) {
        (self.sighted, self.place) = (Some(foe), place);
        self.memory = Timer::start(self.now, awareness.memory.unwrap_or(u32::MAX));
    }

    fn keeps_track_of(&mut self, perception: &Perception, foe: &Proxy, scans: bool) -> bool {
        let awareness = perception.awareness();
        if self.state != AlertState::Fighting
            || self.sighted != Some(foe.id)
            || scans && (awareness.memory.is_none() || senses::is_in_touch(perception, foe))
        {
            self.remember(awareness, foe.id, foe.position);
            return true;
        }
        !scans || !self.memory.is_finished(self.now)
    }

    fn lose_foe(&mut self, awareness: &Awareness) {
        if awareness.is_simple {
            return self.calm_down();
        }
        (self.level, self.sighted) = (MAX_UNSEEN, None);
        self.search = Search::in_pursuit(self.place);
        self.enter(AlertState::Searching);
    }

    fn scan(&mut self, perception: &Perception) {
        let awareness = perception.awareness();
        let is_of_interest = |foe: &Proxy| self.following.may_attack(perception, foe);
        let seen = senses::look(perception, is_of_interest);
        self.sighted = seen.map(|sensed| sensed.foe.id);
        let sensed = seen.or_else(|| senses::listen(perception));
        let notice = awareness.notice.at_least(TICK_SECONDS / 2.0);
        self.rate = sensed.map_or(0.0, |sensed| sensed.strength / notice);
        let noise = self.heard.take().filter(|noise| noise.reaches(perception));
        if let Some(sensed) = sensed.filter(|_| self.level >= awareness.suspicion) {
            self.suspect(sensed.foe.position);
        } else if let Some(noise) = noise {
            let startled = self.level.at_least(awareness.suspicion) + STARTLE;
            self.level = startled.at_most(MAX_UNSEEN).at_least(self.level);
            self.suspect(noise.position);
        }
    }

    fn suspect(&mut self, place: Vec3) {
        self.place = place;
        if self.is_investigating() {
            return self.search.redirect(place);
        }
        self.search = Search::after_a_pause(place, self.now);
        self.enter(AlertState::Suspicious);
    }

    fn is_investigating(&self) -> bool {
        matches!(self.state, AlertState::Suspicious | AlertState::Searching)
    }

    /// Returns the foe that it sees, once the alert is full.
    fn advance_level<'a>(&mut self, perception: &Perception<'a>) -> Option<&'a Proxy> {
        let (fighter, awareness) = (&perception.fighter, perception.awareness());
        let seconds = if fighter.clock.is_stopped { 0.0 } else { fighter.clock.seconds() };
        let foe = self.sighted.and_then(|id| perception.spatial.grid.find(id));
        let foe = foe.filter(|foe| foe.is_foe_of(fighter.identity.faction));
        self.level = if self.rate > 0.0 {
            let ceiling = if foe.is_some() { 1.0 } else { MAX_UNSEEN };
            (self.level + self.rate * seconds).at_most(ceiling)
        } else {
            let floor = if self.is_investigating() { awareness.suspicion } else { 0.0 };
            (self.level - seconds / awareness.forget).at_least(floor.at_most(MAX_UNSEEN))
        };
        foe.filter(|_| self.level >= 1.0)
    }

    pub(super) fn last_known_place(&self) -> Option<Vec3> {
        (self.is_investigating() || self.state == AlertState::Fighting).then_some(self.place)
    }

    pub(super) fn leader(&self) -> Option<FighterId> {
        self.following.leader
    }

    pub(super) fn patrol_leg(&self) -> u32 {
        self.patrol.leg
    }
}

impl<'a> Perception<'a> {
    fn awareness(&self) -> &'a Awareness {
        &self.fighter.character.behaviour.awareness
    }

    /// The ticks of the fighter's own time that pass on this one.
    fn elapsed_ticks(&self) -> u32 {
        if self.fighter.clock.is_stopped { 0 } else { self.fighter.clock.time.ticks() }
    }
}
