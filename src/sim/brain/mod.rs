//! Fights by a character's `[ai]` table. Enemies and the bot both think here, and yield an intent.

mod defence;
mod footwork;
mod hands;
mod offence;

use std::collections::BTreeMap;
use std::f32::consts::PI;

use glam::Vec3;
use serde::Serialize;

use super::aim::{self, Surroundings};
use super::grid::Spot;
use super::{Intent, Roster, Seen, Sim, View, Who};
use crate::anim::turn_between;
use crate::content::character::Phase;
use crate::content::input::Buttons;
use defence::Wariness;
use footwork::Footwork;
use hands::Hands;
use offence::Offence;

/// Ticks between looks round for a foe.
const GLANCE: u32 = 10;
/// Path searches for all fighters together in one tick.
const SEARCHES: u32 = 16;
/// Metres within which a foe is noticed from any side.
const HEARING: f32 = 4.0;
/// The share of a turn that the bot's view, which a capture shows, makes each tick.
const BOT_PAN: f32 = 0.07;

#[derive(Clone, Default, Serialize)]
pub struct Brain {
    target: Option<Who>,
    /// The tick of the last blow that it has taken note of.
    noticed: u32,
    hands: Hands,
    offence: Offence,
    wariness: Wariness,
    footwork: Footwork,
}

/// One fighter's view of one tick.
struct Senses<'a> {
    me: Seen<'a>,
    phase: &'a Phase,
    roster: &'a Roster<'a>,
    around: Surroundings<'a>,
    tick: u32,
    random: fastrand::Rng,
    shared: &'a mut Shared,
}

/// What brains compete for.
struct Shared {
    searches: u32,
    /// By target: how many are attacking it.
    tokens: BTreeMap<Who, u32>,
    most_tokens: u32,
    /// Multiplies the rest between attacks.
    pause: f32,
}

pub fn think(sim: &mut Sim) {
    let brain =
        |&who: &Who| Some((who, Brain::clone(&*sim.state.world.get::<&Brain>(who.entity).ok()?)));
    let mut brains: Vec<(Who, Brain)> = sim.state.order.iter().filter_map(brain).collect();
    let (tokens, difficulty) = (sim.level().attack_tokens, sim.setup().difficulty_in(&sim.content));
    let mut shared = Shared {
        searches: SEARCHES,
        tokens: BTreeMap::new(),
        most_tokens: tokens.saturating_add_signed(difficulty.attack_tokens).max(tokens.min(1)),
        pause: difficulty.pause.0,
    };
    for target in
        brains.iter().filter_map(|(_, brain)| brain.target.filter(|_| brain.offence.holds_token()))
    {
        *shared.tokens.entry(target).or_default() += 1;
    }
    // Each tick someone else is first in line for a token or a search.
    let first = sim.tick() as usize % brains.len().max(1);
    brains.rotate_left(first);
    let roster = sim.roster();
    let intents: Vec<Intent> = brains
        .iter_mut()
        .map(|(who, brain)| brain.decide(*who, sim, &roster, &mut shared))
        .collect();
    drop(roster);
    for ((who, brain), intent) in brains.into_iter().zip(intents) {
        if let Ok((stored, controls)) = sim
            .state
            .world
            .query_one_mut::<(&mut Brain, &mut super::controls::Controls)>(who.entity)
        {
            (*stored, controls.intent) = (brain, intent);
        }
    }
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
        let mut shared =
            Shared { searches: 1, tokens: BTreeMap::new(), most_tokens: 1, pause: 1.0 };
        self.decide(sim.player(), sim, &sim.roster(), &mut shared)
    }

    fn decide(&mut self, who: Who, sim: &Sim, roster: &Roster, shared: &mut Shared) -> Intent {
        let Some(me) = roster.get(who) else { return Intent::default() };
        let mut intent =
            Intent { view: me.controls.intent.view, double_taps: true, ..Intent::default() };
        if !me.vitals.is_alive() || sim.shot().is_some() {
            self.offence = Offence::default();
            return intent;
        }
        let (stage, phase) = me.character.behaviour.phase(me.vitals.share());
        let (around, random) = ((&sim.grid, &*sim.level().terrain), sim.state.random(who, "brain"));
        let mut senses = Senses { me, phase, roster, around, tick: sim.tick(), random, shared };
        let target = self.notice(&senses);
        let is_defending = self.wariness.defend(&mut senses, &mut self.hands);
        let wanted_gap = match target {
            Some(target) => {
                self.offence.attack(&mut senses, &mut self.hands, (target, stage), is_defending)
            }
            None => self.offence.stand_down(),
        };
        let (steering, faces_target) = self.footwork.steer(&mut senses, target, wanted_gap);
        let must_climb =
            target.is_some_and(|target| self.footwork.must_climb(&senses, target, steering));
        if let Some((jump, definition)) =
            me.stance.jump().filter(|_| must_climb && !self.hands.is_busy())
        {
            self.hands.start(jump, definition, None);
        } else if wanted_gap.is_none() && !is_defending && me.pain.recovery == 0 {
            self.hands.rest(&me, steering != Vec3::ZERO);
        }

        let bearing = target.map(|target| target.bearing(me.body.now.position));
        if self.hands.is_on_buttons() {
            let yaw = intent.view.yaw();
            let wanted = me.lock.view().or(bearing).unwrap_or(yaw);
            intent.view = View::new(yaw + turn_between(yaw, wanted) * BOT_PAN, View::RESTING_PITCH);
            if faces_target && me.lock.target.is_none() && senses.tick.is_multiple_of(GLANCE) {
                self.hands.tap(Buttons::LOCK_ON);
            }
        } else {
            intent.view = View::new(bearing.unwrap_or(me.body.now.yaw), 0.0);
            intent.strafe = faces_target;
        }
        intent.steer(steering, me.lock.bearing.unwrap_or(intent.view.yaw()));
        self.hands.work(&mut intent);
        intent
    }

    fn notice<'a>(&mut self, senses: &Senses<'a>) -> Option<&'a Spot> {
        let Senses { me, around, tick, .. } = senses;
        let living = |who| around.0.find(who).filter(|spot| spot.is_foe_of(me.fighter.faction));
        if let Some((attacker, at)) = me.pain.attacker.filter(|(_, at)| *at > self.noticed) {
            self.noticed = at;
            self.target = living(attacker).map(|spot| spot.who).or(self.target);
        }
        let mut target = me.lock.target.or(self.target).and_then(living);
        if target.is_none() && (tick + me.who.serial).is_multiple_of(GLANCE) {
            let (behaviour, yaw) = (&me.character.behaviour, me.body.now.yaw);
            target =
                aim::best_foe(me, yaw, (behaviour.field_of_view / 2.0, behaviour.sight), *around)
                    .or_else(|| {
                        aim::best_foe(me, yaw, (PI, HEARING.min(behaviour.sight)), *around)
                    });
        }
        if target.is_none() && self.hands.is_on_buttons() {
            // The bot must finish the level, so it hunts what it cannot see.
            let distance = |spot: &&Spot| spot.gap(me.body.now.position);
            let foes = around.0.spots.iter().filter_map(|spot| living(spot.who));
            target = foes.min_by(|a, b| distance(a).total_cmp(&distance(b)));
        }
        self.target = target.map(|spot| spot.who);
        target
    }
}

impl Senses<'_> {
    fn position(&self) -> Vec3 {
        self.me.body.now.position
    }

    fn can_see(&self, target: &Spot) -> bool {
        !self.around.1.solid.is_between(self.me.chest(), target.chest())
    }
}
