//! Turns each fighter's intent into input history, and what matches there into waiting moves.

use glam::Vec3;
use serde::Serialize;
use smallvec::SmallVec;

use super::fighter::Actor;
use super::history::History;
use super::prefetch::prefetch_beyond;
use super::{Edge, Event, Intent, Playing, Refusal, Seen, Sim, View, What, aim};
use crate::anim::time::ticks;
use crate::content::input::{Buttons, Rank};
use crate::content::moves::{Move, When};
use crate::content::{Id, Rules};

/// Ticks before a shot can be skipped, so that a press meant for the fight does not.
pub const SHOT_GRACE: u32 = 40;

#[derive(Clone, Default, Serialize)]
pub struct Controls {
    pub intent: Intent,
    /// The last tick's, for a camera to move on from.
    pub last_view: View,
    pub history: History,
    /// The moves that the latest input could mean, the likeliest first.
    pub waiting: SmallVec<[Wish; 4]>,
    pub waiting_since: u32,
}

#[derive(Clone, Copy, Serialize)]
pub struct Wish {
    pub action: Id<Move>,
    pub is_combo: bool,
}

impl Controls {
    pub fn facing(yaw: f32) -> Self {
        let view = View::new(yaw, View::RESTING_PITCH);
        Self { intent: Intent { view, ..Intent::default() }, last_view: view, ..Self::default() }
    }
}

impl Seen<'_> {
    /// The yaw of stick-up: to the locked target, or else along the view.
    pub fn forward(&self) -> f32 {
        self.lock.bearing.unwrap_or(self.controls.intent.view.yaw())
    }

    /// Whether it keeps facing forward, whichever way it walks.
    pub fn strafes(&self) -> bool {
        self.lock.target.is_some() || self.controls.intent.strafe || self.stance.has_sights
    }

    pub fn steering(&self) -> Vec3 {
        self.controls.intent.steering(self.forward())
    }
}

/// During a camera shot the player stands still, and a press ends the shot.
pub fn take_intent(sim: &mut Sim, mut intent: Intent) {
    let shot_age = sim.shot().map(|shot| shot.age);
    let Some(player) = sim.state.actor(&sim.content, sim.state.player) else { return };
    let view = player.controls.intent.view;
    let mut skips = false;
    if let Some(age) = shot_age {
        let is_skip =
            |edge: &Edge| matches!(edge, Edge::Down(own) if !Buttons::DIRECTIONS.has(*own));
        skips = age > SHOT_GRACE && intent.edges.iter().any(is_skip);
        intent.edges.retain(|edge| !matches!(edge, Edge::Down(_)));
        intent = Intent { edges: intent.edges, view, ..Intent::default() };
    }
    (player.controls.intent, player.controls.last_view) = (intent, view);
    sim.state.progress.shot.take_if(|_| skips);
}

pub fn read_intents(sim: &mut Sim) {
    let (rules, terrain) = (&sim.content.rules, &sim.content.level(sim.state.setup.level).terrain);
    sim.state.all(&sim.content, &mut sim.report.events, |actor, events| {
        prefetch_beyond(actor.controls);
        if let Some(brain) = &mut actor.brain {
            std::mem::swap(&mut actor.controls.intent, &mut brain.intent);
        }
        if actor.clock.now - actor.controls.waiting_since > rules.input_buffer {
            let missed =
                actor.controls.waiting.first().and_then(|wish| actor.stance.moves.get(wish.action));
            if let Some(skill) = missed.and_then(|own| own.skill.as_ref()) {
                let what = What::Refused { skill: skill.id, reason: Refusal::Busy };
                events.push(Event { who: actor.who, what });
            }
            actor.controls.waiting.clear();
        }
        let mut held = actor.controls.history.held();
        let mut targeting = Buttons::NONE;
        for edge in std::mem::take(&mut actor.controls.intent.edges) {
            let (Edge::Down(button) | Edge::Up(button)) = edge else {
                (held, actor.controls.history) = (Buttons::NONE, History::default());
                actor.controls.waiting.clear();
                continue;
            };
            // Edges of one tick make one entry, unless that would hide a tap.
            if (held & button) != (actor.controls.history.held() & button) {
                record(actor, held, rules);
            }
            held = held - button;
            if edge == Edge::Down(button) {
                held = held | (button - Buttons::TARGETING);
                targeting = targeting | (button & Buttons::TARGETING);
            }
        }
        record(actor, held, rules);
        if let Some(action) = actor.controls.intent.request {
            let own = actor.stance.moves.get(action);
            let is_combo = own.is_some_and(|own| {
                own.inputs.first().is_some_and(|input| own.is_combo(input.rank))
            });
            wait_for(actor, [Wish { action, is_combo }].into_iter().collect());
        }
        aim::keep_lock(actor, targeting, (&sim.grid, terrain), events);
    });
}

fn record(actor: &mut Actor, held: Buttons, rules: &Rules) {
    if !actor.controls.history.record(held, actor.clock.now, rules.input_history as usize) {
        return;
    }
    let chain = actor.seen().playing().map_or(&[][..], |playing| &playing.definition.chain);
    // A press made while changing weapons is meant for the next one.
    let stance = match actor.seen().playing().is_some_and(Playing::is_about_to_switch) {
        true => actor.character.stance_after(actor.fighter.weapon, &actor.fighter.withheld),
        false => actor.stance,
    };
    let is_urgent = |action| stance.moves.get(action).is_some_and(|own| own.when == When::Riposte);
    let inputs = &stance.inputs;
    let plain = inputs.partition_point(|(input, action)| {
        input.rank < Rank::Press || input.rank == Rank::Press && is_urgent(*action)
    });
    let tried = inputs[..plain].iter().chain(chain).chain(&inputs[plain..]);
    let is_withheld = |action| stance.moves.get(action).is_some_and(|own| actor.fighter.lacks(own));
    let tried = tried.filter(|(_, action)| !is_withheld(*action));
    let matched = tried.filter(|(input, _)| match input.rank {
        Rank::Hold => false,
        Rank::DoubleTap if !actor.controls.intent.double_taps => false,
        _ => actor.controls.history.matches(input, ticks(rules.step_timeout.0)),
    });
    let matched: SmallVec<[_; 4]> = matched.map(|(input, action)| (input.rank, *action)).collect();
    if matched.iter().any(|(rank, _)| *rank < Rank::Press) {
        actor.controls.history.empty();
    }
    let wish = |(rank, action)| Wish {
        action,
        is_combo: stance.moves.get(action).is_some_and(|own| own.is_combo(rank)),
    };
    wait_for(actor, matched.into_iter().map(wish).collect());
}

fn wait_for(actor: &mut Actor, wishes: SmallVec<[Wish; 4]>) {
    if !wishes.is_empty() {
        actor.controls.waiting = wishes;
        actor.controls.waiting_since = actor.clock.now;
    }
}
