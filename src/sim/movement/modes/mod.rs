//! Movement modes: the ways of getting about other than walking. A fighter is in at most one.
//!
//! Each mode has a file, with a `start` that says whether it begins and an `advance` that says
//! whether it goes on. Sprinting and flying only steer the usual motion. On a ladder or a ledge the
//! fighter is *attached*: the mode carries its body, and the usual motion is left out.

mod fly;
mod ladder;
mod ledge;
mod mantle;
mod pose;
mod requirements;
mod sprint;

use glam::Vec3;
use serde::{Deserialize, Serialize};

pub use pose::ModePose;
pub use requirements::run;

use super::body::Body;
use crate::content::character::ModeKind;
use crate::content::input::Buttons;
use crate::content::moves::{Move, MoveRequirement};
use crate::content::rulebook::Trigger;
use crate::content::{Id, Level};
use crate::math::time::ticks;
use crate::sim::Grip;
use crate::sim::combat::grabs;
use crate::sim::moves::state::MoveCause;
use crate::sim::world::fighter::FighterMut;
use crate::sim::world::spatial::SpatialQueries;
use crate::sim::world::timer::Timer;
use crate::sim::{Event, FighterRef, Sim, moves};
use fly::Flight;
use ladder::OnLadder;
use ledge::OnLedge;
use sprint::Sprint;

/// Seconds after it has dropped from a ladder, a ledge or the air before a fighter can take to one
/// again.
const REST_TIME: f32 = 0.6;
/// Metres a second. Stronger knockback throws a climber off.
const GRIP: f32 = 0.5;
/// Metres a second, with which a climber that jumps leaves the wall.
const PUSH_OFF: f32 = 3.0;
/// A stick that is tilted less than this far neither sprints nor takes hold of anything.
const MIN_TILT: f32 = 0.3;

/// Only a fighter whose character has `modes` has this component.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct ModeState {
    current: Option<Mode>,
    /// A bit for each [`ModeKind`] whose `if` or `cost` rules it out on this tick.
    barred: u8,
    /// It runs on the fighter's own clock.
    rest: Timer,
    /// On the last tick, and on this one.
    poses: [ModePose; 2],
}

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Mode {
    Fly(Flight),
    Ladder(OnLadder),
    Ledge(OnLedge),
    Sprint(Sprint),
}

/// What a mode can see of the world.
#[derive(Clone, Copy)]
pub struct ModeContext<'a> {
    pub spatial: SpatialQueries<'a>,
    pub level: &'a Level,
    pub gravity: f32,
}

impl ModeState {
    pub fn kind(&self) -> Option<ModeKind> {
        self.current.as_ref().map(|mode| match mode {
            Mode::Fly(_) => ModeKind::Fly,
            Mode::Ladder(_) => ModeKind::Ladder,
            Mode::Ledge(_) => ModeKind::Ledge,
            Mode::Sprint(_) => ModeKind::Sprint,
        })
    }

    #[inline]
    pub fn is_flying(&self) -> bool {
        matches!(self.current, Some(Mode::Fly(_)))
    }

    #[inline]
    pub fn is_attached(&self) -> bool {
        matches!(self.current, Some(Mode::Ladder(_) | Mode::Ledge(_)))
    }

    /// The direction of the ladder or the ledge that it is attached to.
    pub fn inwards(&self) -> Option<Vec3> {
        match self.current.as_ref()? {
            Mode::Ladder(on_ladder) => Some(on_ladder.inwards),
            Mode::Ledge(on_ledge) => Some(on_ledge.ledge.inwards),
            _ => None,
        }
    }

    pub fn is_barred(&self, kind: ModeKind) -> bool {
        self.barred >> kind as u8 & 1 == 1
    }
}

impl FighterRef<'_> {
    /// Whether its mode decides if a move can start, in place of the move's `when`.
    pub(in crate::sim) fn mode_allows(&self, id: Id<Move>, wanted: &Move) -> Option<bool> {
        let is_steady = match self.modes.current.as_ref()? {
            Mode::Sprint(_) => return None,
            Mode::Fly(_) => return (wanted.when != MoveRequirement::Riposte).then_some(true),
            Mode::Ladder(on_ladder) => on_ladder.mantle.is_none(),
            Mode::Ledge(on_ledge) => on_ledge.is_hanging(),
        };
        Some(is_steady && (wanted.when == MoveRequirement::Anywhere || self.is_jump(id)))
    }

    fn is_jump(&self, id: Id<Move>) -> bool {
        self.moveset.jump().is_some_and(|(jump, _)| jump == id)
    }

    /// Whether it is doing nothing but get about: any move that it is in, such as a jump, lets it
    /// walk at full speed and is no attack.
    fn is_unhindered(&self) -> bool {
        !self.identity.traits.cannot_act
            && !self.move_state.is_in_hitstun()
            && self.playing().is_none_or(|playing| {
                let walk = playing.setting(|entry| entry.walk);
                !playing.definition.is_attack()
                    && walk.map_or(playing.leaves_legs_free(), |fraction| fraction >= 1.0)
            })
    }

    fn holds_crouch(&self) -> bool {
        self.controls.history.held().has(Buttons::CROUCH)
    }

    /// The direction in which it is reaching for a ladder or a ledge, if it could take hold of one.
    fn reaching(&self) -> Option<Vec3> {
        let (direction, tilt) = self.steering().normalize_and_length();
        let is_steady = self.body.knockback.length() <= GRIP;
        (tilt > MIN_TILT && is_steady && !self.holds_crouch() && self.is_unhindered())
            .then_some(direction)
    }

    /// 1 if the stick says up, -1 if it says down, and else 0. Up is towards the wall or, when the
    /// wall is seen from the side, forward.
    fn climbing_input(&self, inwards: Vec3) -> f32 {
        let tilts =
            [self.steering().dot(inwards), f32::from(self.controls.intent.movement[1]) / 127.0];
        tilts.into_iter().find(|tilt| tilt.abs() > MIN_TILT).map_or(0.0, f32::signum)
    }
}

/// Starts, advances and ends a fighter's mode. Returns whether that has carried the body.
#[inline]
pub fn advance(fighter: &mut FighterMut, around: ModeContext, events: &mut Vec<Event>) -> bool {
    fighter.modes.get_mut().is_some() && {
        if let Some(mode) = choose(&fighter.as_ref(), around) {
            begin(fighter, mode, events);
        }
        if !go_on(fighter, around, events) {
            end(fighter, events);
        }
        pose::advance(fighter);
        fighter.modes.is_attached()
    }
}

/// Only a sprint gives way to another mode.
fn choose(fighter: &FighterRef, around: ModeContext) -> Option<Mode> {
    let state = fighter.modes;
    if !fighter.vitals.is_alive() || state.kind().is_some_and(|kind| kind != ModeKind::Sprint) {
        return None;
    }
    let is_rested = state.rest.is_finished(fighter.clock.now);
    let kinds = ModeKind::ALL.into_iter();
    kinds.filter(|&kind| fighter.character.modes.has(kind) && !state.is_barred(kind)).find_map(
        |kind| match kind {
            ModeKind::Sprint if state.current.is_none() => Sprint::start(fighter).map(Mode::Sprint),
            ModeKind::Fly if is_rested => Flight::start(fighter).map(Mode::Fly),
            ModeKind::Ladder if is_rested => OnLadder::start(fighter, around).map(Mode::Ladder),
            ModeKind::Ledge if is_rested => OnLedge::start(fighter, around).map(Mode::Ledge),
            _ => None,
        },
    )
}

fn begin(fighter: &mut FighterMut, mode: Mode, events: &mut Vec<Event>) {
    end(fighter, events);
    let Some(state) = fighter.modes.get_mut() else { return };
    state.current = Some(mode);
    if state.is_attached() {
        moves::end(fighter, true, events);
        fighter.body.leave_ground();
        (fighter.body.velocity, fighter.body.knockback) = (Vec3::ZERO, Vec3::ZERO);
        (fighter.body.is_crouching, fighter.body.is_against_wall) = (false, false);
        // A press from before it took hold must not throw it off again.
        fighter.controls.get_mut().into_iter().for_each(|controls| controls.buffered.clear());
    }
    report(fighter, Trigger::ModeStarted, events);
}

fn go_on(fighter: &mut FighterMut, around: ModeContext, events: &mut Vec<Event>) -> bool {
    let Some((mut mode, kind)) = fighter.modes.current.zip(fighter.modes.kind()) else {
        return true;
    };
    let is_thrown = fighter.body.velocity.y != 0.0 || fighter.body.knockback.length() > GRIP;
    let lets_go = fighter.modes.is_attached() && (is_thrown || fighter.as_ref().holds_crouch());
    let goes_on = fighter.vitals.is_alive()
        && !fighter.modes.is_barred(kind)
        && !lets_go
        && match &mut mode {
            Mode::Fly(flight) => flight.advance(fighter, around),
            Mode::Ladder(on_ladder) => on_ladder.advance(fighter, around, events),
            Mode::Ledge(on_ledge) => on_ledge.advance(fighter, around),
            Mode::Sprint(sprint) => sprint.advance(&fighter.as_ref()),
        };
    fighter.modes.get_mut().into_iter().for_each(|state| state.current = Some(mode));
    goes_on
}

/// Ends whatever mode a fighter is in. Its body always fits where that leaves it, and it falls from
/// there.
pub fn end(fighter: &mut FighterMut, events: &mut Vec<Event>) {
    let Some(kind) = fighter.modes.kind() else { return };
    report(fighter, Trigger::ModeEnded, events);
    let Some(state) = fighter.modes.get_mut() else { return };
    state.current = None;
    if kind == ModeKind::Fly || kind != ModeKind::Sprint && !fighter.body.is_grounded {
        state.rest = Timer::start(fighter.clock.now, ticks(REST_TIME));
    }
}

fn report(fighter: &FighterMut, trigger: Trigger, events: &mut Vec<Event>) {
    let name = fighter.modes.kind().map(|kind| fighter.character.modes.names[kind as usize]);
    events.extend(name.map(|name| Event::of_rule(fighter.id, trigger, name, 0.0)));
}

/// A reaction ends any mode, except that a flier only flinches where it is.
#[inline]
pub fn react(fighter: &mut FighterMut, cause: MoveCause, events: &mut Vec<Event>) {
    let is_reaction = !cause.is_chosen() && cause != MoveCause::Circumstance;
    if is_reaction && !(cause == MoveCause::Flinch && fighter.modes.is_flying()) {
        end(fighter, events);
    }
}

/// Ends a mode that cannot go on under a move which is about to start.
#[inline]
pub fn make_way(
    fighter: &mut FighterMut,
    (id, definition): (Id<Move>, &Move),
    cause: MoveCause,
    events: &mut Vec<Event>,
) {
    react(fighter, cause, events);
    if let Some(inwards) = fighter.modes.inwards().filter(|_| !definition.upper_body) {
        if fighter.as_ref().is_jump(id) {
            fighter.body.velocity = -inwards * PUSH_OFF;
        }
        end(fighter, events);
    } else if definition.until_landing && fighter.modes.is_flying() {
        end(fighter, events);
    }
}

/// Puts a fighter somewhere else at once. Only flight goes on, and it leaves any hold.
pub fn relocate(fighter: &mut FighterMut, position: Vec3, yaw: f32, events: &mut Vec<Event>) {
    *fighter.body = Body::at(position, yaw);
    if matches!(fighter.move_state.grip(), Grip::Holding | Grip::Held { .. }) {
        grabs::break_off(fighter, events);
    }
    match fighter.modes.get_mut().and_then(|state| state.current.as_mut()) {
        Some(Mode::Fly(flight)) => *flight = Flight::default(),
        _ => end(fighter, events),
    }
}

/// Ends the modes that a reload has taken away, and gives the component to those who now need it.
pub fn reconcile(sim: &mut Sim) {
    for index in 0..sim.state.order.len() {
        let id = sim.state.order[index];
        let Some(mut fighter) = sim.state.fighter_mut(&sim.content, id) else { continue };
        let modes = &fighter.character.modes;
        if fighter.modes.kind().is_some_and(|kind| !modes.has(kind)) {
            end(&mut fighter, &mut sim.report.events);
        }
        match (modes.has_any(), fighter.modes.get_mut().is_some()) {
            (true, false) => _ = sim.state.world.insert_one(id.entity, ModeState::default()),
            (false, true) => _ = sim.state.world.remove_one::<ModeState>(id.entity),
            _ => {}
        }
    }
}
