//! Fights by a character's `[ai]` table. Enemies and the bot both think here, and yield an intent.

mod council;
mod defence;
mod errands;
mod footwork;
mod hands;
mod offence;
mod thoughts;
mod threats;

use std::f32::consts::PI;

use glam::Vec3;
use serde::Serialize;

pub use council::{Council, think};

use super::aim::{self, Surroundings};
use super::grid::Spot;
use super::{Intent, Playing, Roster, Seen, Sim, View, Who};
use crate::content::character::Phase;
use crate::math::FloatOps;
use council::Requests;
use defence::Wariness;
use footwork::Footwork;
use hands::Hands;
use offence::Offence;

/// Ticks between looks round for a foe.
const GLANCE: u32 = 10;
/// Among more fighters than this, so many ticks may pass between changes of course.
const CROWD: usize = 256;
const STRIDE: u32 = 4;
/// Metres within which a foe is noticed from any side.
const HEARING: f32 = 4.0;
/// Seconds that the bot takes to answer what it sees, as a person does.
const HUMAN_REACTION: f32 = 0.25;

#[derive(Clone, Default, Serialize)]
pub struct Brain {
    target: Option<Who>,
    /// The tick of the last blow that it has taken note of.
    noticed: u32,
    hands: Hands,
    offence: Offence,
    wariness: Wariness,
    footwork: Footwork,
    /// What it has decided, until the fighter takes that up later in the tick.
    #[serde(skip)]
    pub(super) intent: Intent,
}

/// One fighter's view of one tick.
struct Senses<'a> {
    me: Seen<'a>,
    phase: &'a Phase,
    roster: &'a Roster<'a>,
    around: Surroundings<'a>,
    tick: u32,
    /// Seconds for which another's move goes unnoticed.
    reaction: f32,
    random: fastrand::Rng,
    /// Multiplies the rest between attacks.
    pause: f32,
    requests: &'a mut Requests,
}

impl Brain {
    pub fn hunting(target: Option<Who>) -> Self {
        Self { target, ..Self::default() }
    }

    pub fn bot() -> Self {
        Self { hands: Hands::on_buttons(), ..Self::default() }
    }

    /// The player's intent for the next tick.
    pub fn play(&mut self, sim: &Sim) -> Intent {
        let mut requests = Requests::default();
        let intent =
            sim.with_roster(|roster| self.decide(sim.player(), (sim, roster), 1.0, &mut requests));
        requests.grant_all(self, sim);
        intent
    }

    fn decide(
        &mut self,
        who: Who,
        (sim, roster): (&Sim, &Roster),
        pause: f32,
        requests: &mut Requests,
    ) -> Intent {
        let Some(me) = roster.get(who) else { return Intent::default() };
        let mut intent =
            Intent { view: me.controls.intent.view, double_taps: true, ..Intent::default() };
        if !me.vitals.is_alive() || sim.shot().is_some() {
            self.offence = Offence::default();
            return intent;
        }
        let (stage, phase) = me.character.behaviour.phase(me.vitals.share());
        let (around, random) = ((&sim.grid, &*sim.level().terrain), sim.state.random(who, "brain"));
        let is_bot = self.hands.is_on_buttons();
        let reaction =
            me.character.behaviour.reaction.at_least(if is_bot { HUMAN_REACTION } else { 0.0 });
        let tick = sim.tick();
        let mut senses =
            Senses { me, phase, roster, around, tick, reaction, random, pause, requests };
        let target = self.notice(&senses);
        let target = target.or_else(|| is_bot.then(|| errands::obstacle(&senses)).flatten());
        let errand = is_bot.then(|| errands::destination(sim, &senses, target.is_some())).flatten();
        let target = target.filter(|_| errand.is_none());
        let is_defending = self.wariness.defend(sim, &mut senses, &mut self.hands);
        let wanted_gap = match target {
            Some(target) => {
                self.offence.attack(&mut senses, &mut self.hands, (target, stage), is_defending)
            }
            None => self.offence.stand_down(),
        };
        let may_rest = wanted_gap.is_none() && !is_defending && me.pain.recovery == 0;
        if !is_bot && keeps_course(sim, who, target) {
            let Intent { movement, strafe, .. } = me.controls.intent;
            (intent.movement, intent.strafe) = (movement, strafe);
            if may_rest {
                self.hands.rest(&me, movement != [0; 2]);
            }
            self.hands.work(&mut intent);
            return intent;
        }
        let (steering, faces_target) = match errand {
            Some(place) => (self.footwork.towards(&mut senses, place), false),
            None => self.footwork.steer(&mut senses, target, wanted_gap),
        };
        let must_climb =
            target.is_some_and(|target| self.footwork.must_climb(&senses, target, steering));
        let jump = (must_climb && !self.hands.is_busy()).then(|| me.stance.jump()).flatten();
        if let Some((jump, definition)) = jump {
            self.hands.start(jump, definition, None);
        } else if may_rest {
            self.hands.rest(&me, steering != Vec3::ZERO);
        }

        if is_bot {
            intent.view = errands::look(&senses, target, steering);
            let is_locked = me.lock.target.is_some();
            let is_aiming = me.stance.has_sights || wanted_gap.is_some();
            let wants_lock = target
                .is_some_and(|own| faces_target || (is_locked || is_aiming) && senses.can_see(own));
            errands::mind_lock(&senses, &mut self.hands, wants_lock);
        } else {
            let bearing = target.map(|target| target.bearing(me.body.now.position));
            intent.view = View::new(bearing.unwrap_or(me.body.now.yaw), 0.0);
            intent.strafe = faces_target;
        }
        intent.steer(steering, me.lock.bearing.unwrap_or(intent.view.yaw()));
        self.hands.work(&mut intent);
        intent
    }

    fn notice<'a>(&mut self, senses: &Senses<'a>) -> Option<&'a Spot> {
        let Senses { me, around, tick, .. } = senses;
        let before = self.target;
        let living = |who| around.0.find(who).filter(|spot| spot.is_foe_of(me.fighter.faction));
        if let Some((attacker, at)) = me.pain.attacker.filter(|(_, at)| *at > self.noticed) {
            self.noticed = at;
            self.target = living(attacker).map(|spot| spot.who).or(self.target);
        }
        let mut target = me.lock.target.or(self.target).and_then(living);
        let glances = (tick + me.who.serial).is_multiple_of(GLANCE);
        if glances && self.hands.is_on_buttons() && me.lock.target.is_none() {
            target = errands::foe(senses);
        } else if glances && target.is_none() {
            let (behaviour, yaw) = (&me.character.behaviour, me.body.now.yaw);
            let ahead = (behaviour.field_of_view / 2.0, behaviour.sight);
            target = aim::best_foe(me, yaw, ahead, *around).or_else(|| {
                aim::best_foe(me, yaw, (PI, HEARING.at_most(behaviour.sight)), *around)
            });
        }
        self.target = target.map(|spot| spot.who);
        // Its token was one of the last target's.
        if self.target != before && !self.hands.is_on_buttons() {
            self.offence.plan.take_if(|plan| !plan.is_started);
        }
        target
    }
}

/// In a crowd, those who are not fighting the player steer afresh only now and then.
fn keeps_course(sim: &Sim, who: Who, target: Option<&Spot>) -> bool {
    sim.state.order.len() > CROWD
        && !(sim.tick() + who.serial).is_multiple_of(STRIDE)
        && target.is_some_and(|target| target.who != sim.player())
}

impl Senses<'_> {
    fn position(&self) -> Vec3 {
        self.me.body.now.position
    }

    /// The move that another is making, once it has had the time to take that in.
    fn watch(&self, other: Who) -> Option<Playing<'_>> {
        self.roster.get(other)?.playing().filter(|Playing { active, definition }| {
            self.reaction == 0.0
                || definition.timeline.seconds_between(0, active.step.upto) >= self.reaction
        })
    }

    fn can_see(&self, target: &Spot) -> bool {
        !self.around.1.solid.is_between(self.me.chest(), target.chest())
    }
}
