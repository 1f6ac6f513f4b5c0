//! Recognises the player actions that the score and a level's conditions count.

use crate::content::level::PlayerAction;
use crate::sim::combat::pain::Pain;
use crate::sim::{Event, EventKind, FighterId, Message, Sim};

impl Sim {
    /// The player and the action that an event reports, if it reports one.
    #[inline]
    pub(in crate::sim) fn player_action(&self, event: &Event) -> Option<(FighterId, PlayerAction)> {
        let by_attacker = |action| Some((self.last_player_to_hit(event.fighter)?, action));
        let action = match &event.kind {
            EventKind::Hit(hit) => {
                let attacker =
                    hit.attacker.filter(|&id| self.is_player(id) && !hit.is_over_time)?;
                return self
                    .are_hostile(attacker, event.fighter)
                    .then_some((attacker, PlayerAction::Hit));
            }
            EventKind::Death => return by_attacker(PlayerAction::Kill),
            EventKind::HighPain => return by_attacker(PlayerAction::HighPain),
            _ if !self.is_player(event.fighter) => return None,
            EventKind::Combo(_) => PlayerAction::Combo,
            EventKind::Parry(_) | EventKind::Reflected { .. } => PlayerAction::Parry,
            EventKind::Block(_) => PlayerAction::Block,
            EventKind::LockedOn(_) => PlayerAction::LockOn,
            EventKind::WeaponSwitched(_) => PlayerAction::SwitchWeapon,
            EventKind::Message(addressed)
                if matches!(addressed.message, Message::CastStarted { .. }) =>
            {
                PlayerAction::Cast
            }
            _ => return None,
        };
        Some((event.fighter, action))
    }

    /// The victim's last attacker, if that is a hostile player.
    fn last_player_to_hit(&self, victim: FighterId) -> Option<FighterId> {
        let (attacker, _) = self.state.world.get::<&Pain>(victim.entity).ok()?.attacker?;
        (self.is_player(attacker) && self.are_hostile(attacker, victim)).then_some(attacker)
    }

    fn are_hostile(&self, one: FighterId, other: FighterId) -> bool {
        self.with_fighters(|fighters| {
            let pair = fighters.get(one).zip(fighters.get(other));
            pair.is_some_and(|(one, other)| one.is_hostile_to(&other))
        })
    }
}
