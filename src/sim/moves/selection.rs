//! Chooses which of a fighter's buffered or held moves starts now.

use super::state::{MoveCause, PlayingMove, cooldown_key};
use crate::content::Id;
use crate::content::input::{InputPattern, InputPriority};
use crate::content::moves::{CancelTarget, Move, MoveRequirement};
use crate::sim::FighterRef;
use crate::sim::combat::targeting;
use crate::sim::input::controls::BufferedMove;
use crate::sim::world::spatial::SpatialQueries;

/// Why a move cannot start now.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub enum BlockedReason {
    NotInMoveset,
    NoCancelWindow,
    NeedsAir,
    NeedsExposedFoe,
    NeedsGround,
    NeedsVictim,
    NoStamina,
    Locked,
    ConditionFalse,
    CannotPay,
    Cooldown,
}

/// The first buffered move that is allowed, or else one whose buttons are being held.
pub fn choose(fighter: &FighterRef, spatial: SpatialQueries) -> Option<BufferedMove> {
    if fighter.controls.buffered.is_empty() && fighter.controls.history.held().is_empty() {
        return None;
    }
    // One hold gives way only to a longer one, as a charge rises through its tiers.
    let tier = fighter
        .playing()
        .and_then(|playing| playing.definition.held_input())
        .map(InputPattern::hold_ticks);
    let held = fighter.moveset.inputs.iter().filter(|(input, _)| {
        input.priority == InputPriority::Hold
            && Some(input.hold_ticks()) > tier
            && fighter.controls.history.holds(input, fighter.clock.now)
    });
    let held = held.map(|&(_, action)| BufferedMove { action, is_combo: false });
    fighter
        .controls
        .buffered
        .iter()
        .copied()
        .chain(held)
        .find(|&buffered| fighter.blocked_reason(buffered, spatial).is_none())
}

impl FighterRef<'_> {
    /// What prevents a move from starting now, if anything.
    pub fn blocked_reason(
        &self,
        buffered: BufferedMove,
        spatial: SpatialQueries,
    ) -> Option<BlockedReason> {
        let Some(wanted) = self.moveset.moves.get(buffered.action) else {
            return Some(BlockedReason::NotInMoveset);
        };
        if self.playing().is_some_and(|playing| !can_cancel_into(playing, buffered, wanted)) {
            return Some(BlockedReason::NoCancelWindow);
        }
        self.unmet_requirement(buffered.action, wanted).or_else(|| {
            let by_mode = self.mode_allows(buffered.action, wanted);
            (!by_mode.unwrap_or_else(|| meets_when(self, wanted, spatial))).then_some(match wanted
                .when
            {
                MoveRequirement::Air => BlockedReason::NeedsAir,
                MoveRequirement::Riposte => BlockedReason::NeedsExposedFoe,
                _ => BlockedReason::NeedsGround,
            })
        })
    }

    /// Whether the fighter can pay for a move and its skill, and both have cooled down.
    pub fn is_ready_for(&self, id: Id<Move>, wanted: &Move) -> bool {
        self.unmet_requirement(id, wanted).is_none()
            && wanted.skill.as_ref().is_none_or(|skill| self.can_cast(skill))
    }

    /// Checks costs, locks, the condition and the cooldown. It leaves out the skill's own checks, because
    /// requesting a skill reports why it is refused.
    fn unmet_requirement(&self, id: Id<Move>, wanted: &Move) -> Option<BlockedReason> {
        let (id, wanted) = match self.replacement_of(id) {
            same if same == id => (id, wanted),
            other => (other, self.moveset.moves.get(other)?),
        };
        if self.counters.stamina().value < self.stamina_cost(wanted.cost) {
            Some(BlockedReason::NoStamina)
        } else if self.identity.is_locked_out_of(id, wanted) || self.identity.traits.forbid(wanted)
        {
            Some(BlockedReason::Locked)
        } else if let Some(reason) = self.move_state.verdict(id).and_then(|verdict| verdict.blocked)
        {
            Some(reason)
        } else {
            (self.move_state.cooldown_left(id, wanted, self.clock.now) > 0)
                .then_some(BlockedReason::Cooldown)
        }
    }
}

fn can_cancel_into(playing: PlayingMove, buffered: BufferedMove, wanted: &Move) -> bool {
    let PlayingMove { active, definition } = playing;
    let shares_cooldown =
        cooldown_key(active.action, definition) == cooldown_key(buffered.action, wanted);
    if shares_cooldown && definition.cooldown > 0 {
        return false;
    }
    let is_ordinary_attack =
        active.cause == MoveCause::Input && definition.is_attack() && definition.pair.is_none();
    let held = |definition: &Move| definition.held_input().map(InputPattern::last_buttons);
    let is_next_tier = held(definition).is_some()
        && held(definition) == held(wanted)
        && buffered.action != active.action;
    buffered.is_combo && is_ordinary_attack
        || is_next_tier
        || playing.has_cancel_window(|target| match target {
            CancelTarget::Any => true,
            CancelTarget::Walk => false,
            CancelTarget::Attack => wanted.is_attack(),
            CancelTarget::Chain if wanted.needs_opening() => true,
            CancelTarget::Chain => {
                definition.chain.iter().any(|(_, next)| *next == buffered.action)
            }
            CancelTarget::Group(group) => wanted.group == Some(group),
            CancelTarget::Move(action) => action == buffered.action,
        })
}

fn meets_when(fighter: &FighterRef, wanted: &Move, spatial: SpatialQueries) -> bool {
    match wanted.when {
        MoveRequirement::Anywhere => true,
        MoveRequirement::Air => !fighter.body.counts_as_grounded(),
        MoveRequirement::Ground => fighter.body.counts_as_grounded(),
        MoveRequirement::Riposte => {
            let target = targeting::choose_target(fighter, wanted, spatial);
            (fighter.body.counts_as_grounded() || fighter.modes.is_flying())
                && target.is_some_and(|proxy| {
                    proxy.is_exposed && proxy.gap(fighter.body.now.position) <= wanted.reach()
                })
        }
    }
}
