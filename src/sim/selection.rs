//! Which of the moves that a fighter wants it may start now.

use super::Seen;
use super::action::{Cause, Playing, cooldown_key};
use super::aim::{self, Surroundings};
use super::controls::Wish;
use crate::content::Id;
use crate::content::input::{Pattern, Rank};
use crate::content::moves::{Exit, Move, When};

/// The first waiting move that is allowed, or else one whose buttons are being held.
pub fn choose(me: &Seen, around: Surroundings) -> Option<Wish> {
    // One hold gives way only to a longer one, as a charge rises through its tiers.
    let tier = me.playing().and_then(|playing| playing.definition.held_input()).map(Pattern::wait);
    let held = me.stance.inputs.iter().filter(|(input, _)| {
        input.rank == Rank::Hold
            && Some(input.wait()) > tier
            && me.controls.history.holds(input, me.clock.now)
    });
    let held = held.map(|&(_, action)| Wish { action, is_combo: false });
    me.controls.waiting.iter().copied().chain(held).find(|wish| {
        me.stance.moves.get(wish.action).is_some_and(|wanted| {
            me.playing().is_none_or(|playing| gives_way(playing, *wish, wanted))
                && me.can_afford(wish.action, wanted)
                && is_placed(me, wanted, around)
        })
    })
}

impl Seen<'_> {
    /// Whether the fighter can pay for a move and its skill, and both have cooled down.
    pub fn is_ready_for(&self, id: Id<Move>, wanted: &Move) -> bool {
        self.can_afford(id, wanted)
            && wanted.skill.as_ref().is_none_or(|skill| self.caster.can_cast(skill))
    }

    /// It leaves the skill out, since whoever asks for one is told why it is refused.
    fn can_afford(&self, id: Id<Move>, wanted: &Move) -> bool {
        self.vitals.stamina >= wanted.cost
            && !self.fighter.lacks(wanted)
            && self.action.cooldown_left(id, wanted, self.clock.now) == 0
    }
}

fn gives_way(playing: Playing, wish: Wish, wanted: &Move) -> bool {
    let Playing { active, definition } = playing;
    let shares_cooldown =
        cooldown_key(active.action, definition) == cooldown_key(wish.action, wanted);
    if shares_cooldown && definition.cooldown > 0 {
        return false;
    }
    let is_ordinary_attack = active.cause == Cause::Input && definition.is_attack();
    let held = |own: &Move| own.held_input().map(Pattern::last_buttons);
    let is_next_tier = held(definition).is_some()
        && held(definition) == held(wanted)
        && wish.action != active.action;
    wish.is_combo && is_ordinary_attack
        || is_next_tier
        || playing.has_exit(|exit| match exit {
            Exit::Any => true,
            Exit::Walk => false,
            Exit::Attack => wanted.is_attack(),
            Exit::Chain if wanted.when == When::Riposte => true,
            Exit::Chain => definition.chain.iter().any(|(_, next)| *next == wish.action),
            Exit::Group(group) => wanted.group == Some(group),
            Exit::Move(action) => action == wish.action,
        })
}

fn is_placed(me: &Seen, wanted: &Move, around: Surroundings) -> bool {
    match wanted.when {
        When::Anywhere => true,
        When::Air => !me.body.has_footing(),
        When::Ground => me.body.has_footing(),
        When::Riposte => {
            let target = aim::choose_target(me, wanted, around);
            me.body.has_footing()
                && target.is_some_and(|spot| {
                    spot.is_exposed && spot.gap(me.body.now.position) <= wanted.reach()
                })
        }
    }
}
