//! Records each fighter's intent in its input history, and buffers the moves that match.

use glam::{Vec2, Vec3};
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::history::InputHistory;
use crate::content::input::{Buttons, InputPriority};
use crate::content::moves::{Move, StartFacing};
use crate::content::rulebook::Area;
use crate::content::{CameraRig, Id, Rules};
use crate::math::time::ticks;
use crate::math::{yaw_direction, yaw_of};
use crate::sim::ai::{Alert, publish_alert};
use crate::sim::combat::targeting;
use crate::sim::moves::state::ActiveMove;
use crate::sim::world::fighter::FighterMut;
use crate::sim::world::spatial::SpatialQueries;
use crate::sim::{
    AimOffset, BlockedReason, ButtonEdge, Event, EventKind, FighterId, FighterRef, Grip, Intent,
    MAX_PLAYERS, PlayingMove, Refusal, RoundPhase, Sim, ViewAngles,
};

/// Ticks before a cutscene can be skipped, so that a press meant for the fight does not skip it.
pub const CUTSCENE_SKIP_DELAY: u32 = 40;

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Controls {
    pub intent: Intent,
    /// The last tick's view, for a camera to interpolate from.
    pub last_view: ViewAngles,
    pub history: InputHistory,
    /// The moves that match the latest input, in order of priority.
    pub buffered: SmallVec<[BufferedMove; 4]>,
    pub buffered_at: u32,
    /// The foe that its AI is after. Rules cannot read the brain itself while it thinks.
    pub hunted: Option<FighterId>,
    pub alert: Alert,
    /// The camera that a player is seen through.
    pub camera: Option<Id<CameraRig>>,
    /// The area whose plane it would be held to, if it is no player.
    pub area: Option<Id<Area>>,
    /// The normal, in X and Z, of the plane that it is held to.
    pub plane_normal: Option<Vec2>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct BufferedMove {
    pub action: Id<Move>,
    pub is_combo: bool,
}

impl Controls {
    pub fn facing(yaw: f32) -> Self {
        let view = ViewAngles::new(yaw, ViewAngles::RESTING_PITCH);
        Self { intent: Intent { view, ..Intent::default() }, last_view: view, ..Self::default() }
    }

    /// If there are no moves, those that are already buffered stay.
    fn buffer(&mut self, moves: SmallVec<[BufferedMove; 4]>, now: u32) {
        if !moves.is_empty() {
            (self.buffered, self.buffered_at) = (moves, now);
        }
    }
}

impl FighterRef<'_> {
    /// The yaw that it aims along: to the locked target, or else as its aim or its view says.
    pub fn forward(&self) -> f32 {
        let intent = &self.controls.intent;
        self.lock.yaw_to_target.unwrap_or_else(|| match intent.aim {
            None => intent.view.yaw(),
            Some(_) => {
                let steered = || Some(self.steering()).filter(|steering| *steering != Vec3::ZERO);
                self.aim_offset().or_else(steered).map_or(self.body.now.yaw, yaw_of)
            }
        })
    }

    /// From its chest to the point that it aims at, if it points at one under a fixed camera.
    pub fn aim_offset(&self) -> Option<Vec3> {
        let normal = self.controls.plane_normal.map_or(Vec3::ZERO, |it| Vec3::new(it.x, 0.0, it.y));
        let offset = self.controls.intent.aim?.metres();
        let offset = offset - normal * offset.dot(normal);
        (offset.with_y(0.0).length() > 5e-3).then_some(offset)
    }

    /// The unit vector that it looks or aims along.
    pub fn aim_direction(&self) -> Vec3 {
        match self.controls.intent.aim {
            None => self.controls.intent.view.direction(),
            Some(_) => self.aim_offset().map_or(yaw_direction(self.forward()), Vec3::normalize),
        }
    }

    /// Whether it keeps facing forward, whichever way it walks. One that points at something runs
    /// the way that it is going, and faces the point when it stands or fights.
    pub fn strafes(&self) -> bool {
        let fights_on_the_move = |playing: PlayingMove| {
            let definition = playing.definition;
            definition.upper_body
                && (definition.is_attack() || definition.face != StartFacing::Ahead)
        };
        self.lock.target.is_some()
            || self.controls.intent.strafe
            || self.moveset.has_sights
            || self.aim_offset().is_some()
                && (self.controls.intent.movement == [0; 2]
                    || self.playing().is_some_and(fights_on_the_move))
    }

    /// Stick-up is along the view, or to the locked target unless the camera is fixed.
    pub fn steering(&self) -> Vec3 {
        let intent = &self.controls.intent;
        let locked = self.lock.yaw_to_target.filter(|_| intent.aim.is_none());
        self.along_plane(intent.steering(locked.unwrap_or(intent.view.yaw())))
    }
}

impl Sim {
    /// The intent of a player who touches nothing.
    pub fn idle_intent(&self, player: FighterId) -> Intent {
        if let Some((yaw, _)) = self.camera_of(player).1.fixed_angles() {
            let view = ViewAngles::new(yaw, ViewAngles::RESTING_PITCH);
            return Intent { view, aim: Some(AimOffset::AHEAD), ..Intent::default() };
        }
        let controls = self.state.world.get::<&Controls>(player.entity);
        let view = controls.map(|controls| controls.intent.view).unwrap_or_default();
        Intent { view, ..Intent::default() }
    }
}

/// Gives each player its intent. It stands still in a cutscene, in a countdown and while it
/// chooses. Anyone's press skips a cutscene.
pub fn take_intents(sim: &mut Sim, intents: &mut dyn Iterator<Item = Intent>) {
    let (cutscene_age, mut skips) = (sim.cutscene().map(|cutscene| cutscene.age), false);
    let is_counting_down = sim.round_phase() == Some(RoundPhase::Countdown);
    let was_present: [bool; MAX_PLAYERS] = std::array::from_fn(|slot| sim.setup().is_filled(slot));
    for (slot, was_present) in was_present.into_iter().enumerate() {
        let has_offer = |sim: &Sim| sim.players().get(slot).is_some_and(|it| !it.offers.is_empty());
        let (mut intent, was_choosing) = (intents.next(), has_offer(sim));
        if let Some(command) = intent.as_mut().and_then(|intent| intent.command.take()) {
            sim.execute(*command);
        }
        // The rest of a newcomer's intent was made before it knew which way it would face.
        let player = sim.players().get(slot).filter(|player| was_present && player.is_present());
        let Some(id) = player.map(|player| player.fighter) else { continue };
        let mut intent = intent.unwrap_or_else(|| sim.idle_intent(id));
        let is_choosing = was_choosing || has_offer(sim);
        let Ok(controls) = sim.state.world.query_one_mut::<&mut Controls>(id.entity) else {
            continue;
        };
        let view = controls.intent.view;
        if cutscene_age.is_some() || is_choosing || is_counting_down {
            let is_skip = |edge: &ButtonEdge| matches!(edge, ButtonEdge::Down(button) if !Buttons::DIRECTIONS.has(*button));
            skips |= cutscene_age > Some(CUTSCENE_SKIP_DELAY)
                && !is_choosing
                && intent.edges.iter().any(is_skip);
            intent.edges.retain(|edge| !matches!(edge, ButtonEdge::Down(_)));
            let aim = intent.aim.map(|_| AimOffset::AHEAD);
            intent = Intent { edges: intent.edges, view, aim, ..Intent::default() };
        }
        (controls.intent, controls.last_view) = (intent, view);
    }
    sim.state.progress.cutscene.take_if(|_| skips);
}

/// Obeys only the commands to join and to leave, which mean the same in any level.
pub fn take_roster_commands(sim: &mut Sim, intents: &mut dyn Iterator<Item = Intent>) {
    let commands = intents.take(MAX_PLAYERS).filter_map(|intent| intent.command);
    commands.filter(|command| command.changes_roster()).for_each(|command| sim.execute(*command));
}

pub fn read_intents(sim: &mut Sim) {
    let collision = &sim.collision;
    let (rules, spatial) = (&sim.content.rules, SpatialQueries::new(&sim.grid, collision));
    sim.state.par_for_each::<Controls>(&sim.content, &mut sim.report.events, |fighter, events| {
        publish_alert(fighter, &sim.content, events);
        read_intent(fighter, rules, spatial, events);
    });
}

/// `None` for a fighter that has no controls.
#[inline]
fn read_intent(
    fighter: &mut FighterMut,
    rules: &Rules,
    spatial: SpatialQueries,
    events: &mut Vec<Event>,
) -> Option<()> {
    let controls = fighter.controls.get_mut()?;
    if let Some(brain) = &mut fighter.brain {
        std::mem::swap(&mut controls.intent, &mut brain.intent);
        controls.hunted = brain.target();
    }
    if fighter.clock.now - controls.buffered_at > rules.input_buffer {
        let missed = controls.buffered.first();
        let verdict = missed.and_then(|buffered| fighter.move_state.verdict(buffered.action));
        let cannot_pay = verdict.is_some_and(|it| it.blocked == Some(BlockedReason::CannotPay));
        let missed = missed.and_then(|buffered| fighter.moveset.moves.get(buffered.action));
        if let Some(skill) = missed.and_then(|definition| definition.skill.as_ref()) {
            let kind = EventKind::Refused {
                skill: skill.id,
                reason: if cannot_pay { Refusal::NoMana } else { Refusal::Busy },
            };
            events.push(Event { fighter: fighter.id, kind });
        }
        controls.buffered.clear();
    }
    let (mut held, mut targeting) = (controls.history.held(), Buttons::NONE);
    for edge in std::mem::take(&mut controls.intent.edges) {
        let (ButtonEdge::Down(button) | ButtonEdge::Up(button)) = edge else {
            let controls = fighter.controls.get_mut()?;
            (held, controls.history) = (Buttons::NONE, InputHistory::default());
            controls.buffered.clear();
            continue;
        };
        // Edges of one tick make one entry, unless that would hide a tap.
        if (held & button) != (fighter.controls.history.held() & button) {
            record(fighter, held, rules);
        }
        held = held - button;
        if edge == ButtonEdge::Down(button) {
            held = held | (button - Buttons::TARGETING);
            targeting = targeting | (button & Buttons::TARGETING);
            if let Some(ActiveMove { grip: Grip::Held { presses }, .. }) =
                &mut fighter.move_state.active
            {
                let counts = !(button - Buttons::TARGETING - Buttons::DIRECTIONS).is_empty()
                    && !fighter.identity.traits.cannot_act
                    && fighter.identity.traits.time_scale > 0.0;
                *presses = presses.saturating_add(counts.into());
            }
        }
    }
    record(fighter, held, rules);
    if let Some(action) = fighter.controls.intent.request {
        let definition = fighter.moveset.moves.get(action);
        let is_combo = definition.is_some_and(|definition| {
            definition.inputs.first().is_some_and(|input| definition.is_combo(input.priority))
        });
        let requested = [BufferedMove { action, is_combo }].into_iter().collect();
        fighter.controls.get_mut()?.buffer(requested, fighter.clock.now);
    }
    targeting::update_lock(fighter, targeting, spatial, events);
    Some(())
}

/// Adds the held buttons to the history, and buffers the moves that they complete. `None` if they
/// have not changed.
fn record(fighter: &mut FighterMut, held: Buttons, rules: &Rules) -> Option<()> {
    let history = &mut fighter.controls.get_mut()?.history;
    history.record(held, fighter.clock.now, rules.input_history as usize).then_some(())?;
    let chain = fighter.as_ref().playing().map_or(&[][..], |playing| &playing.definition.chain);
    // A press made while changing weapons is meant for the next one.
    let moveset = match fighter.as_ref().playing().is_some_and(PlayingMove::is_about_to_switch) {
        true => fighter.character.moveset_after(fighter.identity.weapon, &fighter.identity.locked),
        false => fighter.moveset,
    };
    let needs_opening = |action| moveset.moves.get(action).is_some_and(Move::needs_opening);
    let inputs = &moveset.inputs;
    let first_plain_press = inputs.partition_point(|(input, action)| {
        input.priority < InputPriority::Press
            || input.priority == InputPriority::Press && needs_opening(*action)
    });
    // The running move's follow-ups rank below combos, ripostes and paired moves, but above plain presses.
    let tried = inputs[..first_plain_press].iter().chain(chain).chain(&inputs[first_plain_press..]);
    let is_locked = |action| {
        moveset
            .moves
            .get(action)
            .is_some_and(|definition| fighter.identity.is_locked_out_of(action, definition))
    };
    let tried = tried.filter(|(_, action)| !is_locked(*action));
    let matched = tried.filter(|(input, _)| match input.priority {
        InputPriority::Hold => false,
        InputPriority::DoubleTap if !fighter.controls.intent.double_taps => false,
        _ => fighter.controls.history.matches(input, ticks(rules.step_timeout.0)),
    });
    let matched: SmallVec<[_; 4]> =
        matched.map(|(input, action)| (input.priority, *action)).collect();
    let controls = fighter.controls.get_mut()?;
    if matched.iter().any(|(priority, _)| *priority < InputPriority::Press) {
        controls.history.clear_entries();
    }
    let buffered = |(priority, action)| BufferedMove {
        action,
        is_combo: moveset.moves.get(action).is_some_and(|definition| definition.is_combo(priority)),
    };
    controls.buffer(matched.into_iter().map(buffered).collect(), fighter.clock.now);
    Some(())
}
