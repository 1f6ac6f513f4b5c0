//! A fight's state and events, as plain values.

use serde::Serialize;

use crate::content::Id;
use crate::sim::{self, EventKind, FighterRef, Sim};

/// A read-only view of a fight between two ticks.
#[derive(Clone, Copy)]
pub struct World<'a>(pub(super) &'a Sim);

/// Identifies a fighter until its level ends. Ids sort in spawn order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
pub struct FighterId(pub(super) u32);

/// Whether a fight has been won or lost.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Outcome {
    /// The fight is not decided yet.
    Running,
    /// The player has won.
    Won,
    /// The player has lost.
    Lost,
}

/// The player, an enemy or a prop. Units are metres and degrees, and Y is up.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Fighter<'a> {
    /// Its id.
    pub id: FighterId,
    /// The name of its character's file.
    pub character: &'a str,
    /// The name of its faction.
    pub faction: &'a str,
    /// The name of the weapon that it holds.
    pub weapon: Option<&'a str>,
    /// The name of the move that it is performing.
    pub move_name: Option<&'a str>,
    /// The position of its feet.
    pub position: [f32; 3],
    /// The way that it faces: 0 is +Z, and 90 is +X.
    pub yaw: f32,
    /// Its current health, which is 0 once it is dead.
    pub health: u32,
    /// Its maximum health.
    pub full_health: u32,
    /// The stamina that it has left for moves and blocks.
    pub stamina: f32,
}

/// Something that happened on a tick.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Event<'a> {
    /// The kind, as in the event log: `"move_started"`, `"hit"`, `"parry"`, `"death"` and so on.
    pub kind: &'a str,
    /// The fighter that it happened to. For a hit, this is the victim.
    pub fighter: Option<FighterId>,
    /// The fighter that dealt the hit, or whose attack was evaded.
    pub attacker: Option<FighterId>,
    /// The move that the event is about, or that dealt the hit.
    pub move_name: Option<&'a str>,
    /// The damage dealt, including any overkill, or the health restored.
    pub amount: Option<u32>,
    /// Where the hit landed.
    pub point: Option<[f32; 3]>,
    /// The counter, status, item, signal, choice, area, thing, zone, pickup, unlock, checkpoint or
    /// level that the event is about.
    pub name: Option<&'a str>,
    /// What a rule reads as `event.amount` for a counter, a status, an item, a signal, a choice, a
    /// wave or a wall that was struck.
    pub value: Option<f32>,
    /// Whoever added the status, or offered the choice.
    pub other: Option<FighterId>,
    /// The words of a `"notice"`, or the message of a `"rule_failed"`.
    pub text: Option<&'a str>,
}

impl<'a> World<'a> {
    /// The number of ticks stepped so far, at 60 a second.
    pub fn tick(self) -> u32 {
        self.0.tick()
    }

    /// Whether the fight is decided. It can still be stepped afterwards.
    pub fn outcome(self) -> Outcome {
        match self.0.outcome() {
            sim::Outcome::Running => Outcome::Running,
            sim::Outcome::Won => Outcome::Won,
            sim::Outcome::Lost => Outcome::Lost,
        }
    }

    /// The name of the current level. It changes when one level leads to the next.
    pub fn level(self) -> &'a str {
        self.0.content().name(self.0.setup().level)
    }

    /// The fighter that input controls.
    pub fn player(self) -> FighterId {
        FighterId(self.0.first_player().serial)
    }

    /// All fighters, including corpses, in spawn order.
    pub fn fighters(self) -> impl Iterator<Item = Fighter<'a>> {
        self.0
            .fighters()
            .iter()
            .map(|fighter| self.public_fighter(fighter))
            .collect::<Vec<_>>()
            .into_iter()
    }

    /// Finds a fighter. It returns `None` once the fighter's corpse has despawned.
    pub fn fighter(self, id: FighterId) -> Option<Fighter<'a>> {
        self.read(id, |fighter| self.public_fighter(fighter))
    }

    /// What happened on the last tick, in order.
    pub fn events(self) -> impl Iterator<Item = Event<'a>> {
        self.0.report().events.iter().map(move |event| self.public_event(event))
    }

    pub(super) fn find(self, id: FighterId) -> Option<sim::FighterId> {
        let order = self.0.fighters().order();
        order.binary_search_by_key(&id.0, |it| it.serial).ok().map(|index| order[index])
    }

    pub(super) fn read<T>(self, id: FighterId, read: impl FnOnce(FighterRef) -> T) -> Option<T> {
        self.0.fighters().get(self.find(id)?).map(read)
    }

    fn public_fighter(self, fighter: FighterRef) -> Fighter<'a> {
        let content = self.0.content();
        Fighter {
            id: FighterId(fighter.id.serial),
            character: content.name(fighter.identity.character),
            faction: content.name(fighter.identity.faction.name),
            weapon: fighter.identity.weapon.map(|id| content.name(id)),
            move_name: fighter.playing().map(|playing| content.name(playing.active.action)),
            position: fighter.body.now.position.into(),
            yaw: fighter.body.now.yaw.to_degrees(),
            health: fighter.vitals.health.max(0).unsigned_abs(),
            full_health: fighter.vitals.full_health.unsigned_abs(),
            stamina: fighter.counters.stamina().value,
        }
    }

    fn public_event(self, event: &'a sim::Event) -> Event<'a> {
        let (action, amount, impact) = match &event.kind {
            EventKind::MoveStarted(action) | EventKind::Combo(action) => {
                (Some(*action), None, None)
            }
            EventKind::MoveEnded { action, .. }
            | EventKind::Cue { action, .. }
            | EventKind::Shot { action, .. } => (Some(*action), None, None),
            EventKind::Hit(impact)
            | EventKind::Block(impact)
            | EventKind::Parry(impact)
            | EventKind::GuardBreak(impact) => (impact.by, Some(impact.amount), Some(impact)),
            EventKind::Evaded { by, .. } => (*by, None, None),
            EventKind::Grab { by, .. } => (Some(*by), None, None),
            EventKind::Healed(amount) => (None, Some(*amount), None),
            _ => (None, None, None),
        };
        let (name, value, other): (Id<()>, _, _) = match event.kind {
            EventKind::Rule(happened) => (happened.name, Some(happened.amount), happened.other),
            EventKind::ZoneBroken(zone) => (zone.cast(), None, None),
            EventKind::Pickup { kind, .. } => (kind.cast(), None, None),
            EventKind::Unlocked(ability) => (ability.cast(), None, None),
            EventKind::Checkpoint(step) => (step.cast(), None, None),
            EventKind::LevelStarted(level) => (level.cast(), None, None),
            EventKind::Wave(wave) => (Id::NONE, Some(wave as f32), None),
            EventKind::WallStruck { speed, .. } => (Id::NONE, Some(speed), None),
            _ => (Id::NONE, None, None),
        };
        let text = match &event.kind {
            EventKind::Notice(notice) => Some(notice.text.as_str()),
            EventKind::RuleFailed(problem) => Some(problem.message.as_str()),
            _ => None,
        };
        let id =
            |id: sim::FighterId| (id != sim::FighterId::NOBODY).then_some(FighterId(id.serial));
        Event {
            kind: event.key(),
            fighter: id(event.fighter),
            attacker: event.attacker().and_then(id),
            move_name: action.map(|action| self.0.content().name(action)),
            amount: amount.map(|amount| amount.max(0).unsigned_abs()),
            point: impact.map(|impact| impact.point.into()),
            name: (name != Id::NONE).then(|| self.0.content().name(name)),
            value,
            other: other.and_then(id),
            text,
        }
    }
}
