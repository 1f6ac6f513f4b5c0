//! A fight's state and events, as plain values.

use serde::Serialize;

use crate::sim::{self, EventKind, FighterRef, Sim};

/// A look at a fight between two ticks.
#[derive(Clone, Copy)]
pub struct World<'a>(pub(super) &'a Sim);

/// Names one fighter for as long as its level lasts. Ids are ordered as fighters were spawned.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
pub struct FighterId(pub(super) u32);

/// How a fight stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Outcome {
    /// It is not decided.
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
    /// Which one it is.
    pub id: FighterId,
    /// The name of its character's file.
    pub character: &'a str,
    /// Whose side it is on.
    pub faction: &'a str,
    /// The name of the weapon that it holds.
    pub weapon: Option<&'a str>,
    /// The move that it is in.
    pub move_name: Option<&'a str>,
    /// Of its feet.
    pub position: [f32; 3],
    /// 0 faces +Z, and 90 faces +X.
    pub yaw: f32,
    /// 0 once it is dead.
    pub health: u32,
    /// Its health when unhurt.
    pub full_health: u32,
    /// What it has left to pay for moves and blocks.
    pub stamina: f32,
}

/// Something that happened on a tick.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Event<'a> {
    /// As in the event log: `"move_started"`, `"hit"`, `"parry"`, `"death"` and so on.
    pub kind: &'a str,
    /// Whom it happened to. For a blow, that is the one struck.
    pub fighter: Option<FighterId>,
    /// Who dealt the blow.
    pub attacker: Option<FighterId>,
    /// The move that it is of, or that dealt the blow.
    pub move_name: Option<&'a str>,
    /// The health that a blow took, counting any more than was left, or that was healed.
    pub amount: Option<u32>,
    /// Where the blow landed.
    pub point: Option<[f32; 3]>,
}

impl<'a> World<'a> {
    /// Ticks stepped so far, at 60 a second.
    pub fn tick(self) -> u32 {
        self.0.tick()
    }

    /// A fight can be stepped on after it is decided.
    pub fn outcome(self) -> Outcome {
        match self.0.outcome() {
            sim::Outcome::Running => Outcome::Running,
            sim::Outcome::Won => Outcome::Won,
            sim::Outcome::Lost => Outcome::Lost,
        }
    }

    /// The name of the level, which changes when one leads on to another.
    pub fn level(self) -> &'a str {
        self.0.content().name(self.0.setup().level)
    }

    /// The fighter that input steers.
    pub fn player(self) -> FighterId {
        FighterId(self.0.player().serial)
    }

    /// Everyone, corpses included, in the order that they were spawned.
    pub fn fighters(self) -> impl Iterator<Item = Fighter<'a>> {
        self.0.fighters().iter().map(|seen| self.describe(seen)).collect::<Vec<_>>().into_iter()
    }

    /// None once its corpse has gone.
    pub fn fighter(self, id: FighterId) -> Option<Fighter<'a>> {
        self.0.fighters().iter().find(|seen| seen.id.serial == id.0).map(|seen| self.describe(seen))
    }

    /// What happened on the last tick, in order.
    pub fn events(self) -> impl Iterator<Item = Event<'a>> {
        self.0.report().events.iter().map(move |event| self.tell(event))
    }

    fn describe(self, seen: FighterRef) -> Fighter<'a> {
        let content = self.0.content();
        Fighter {
            id: FighterId(seen.id.serial),
            character: content.name(seen.identity.character),
            faction: content.name(seen.identity.faction.name),
            weapon: seen.identity.weapon.map(|id| content.name(id)),
            move_name: seen.playing().map(|playing| content.name(playing.active.action)),
            position: seen.body.now.position.into(),
            yaw: seen.body.now.yaw.to_degrees(),
            health: seen.vitals.health.max(0).unsigned_abs(),
            full_health: seen.vitals.full_health.unsigned_abs(),
            stamina: seen.vitals.stamina,
        }
    }

    fn tell(self, event: &sim::Event) -> Event<'a> {
        let (action, amount, blow) = match &event.kind {
            EventKind::MoveStarted(action) | EventKind::Combo(action) => {
                (Some(*action), None, None)
            }
            EventKind::MoveEnded { action, .. }
            | EventKind::Cue { action, .. }
            | EventKind::Shot { action, .. } => (Some(*action), None, None),
            EventKind::Hit(blow)
            | EventKind::Block(blow)
            | EventKind::Parry(blow)
            | EventKind::GuardBreak(blow) => (blow.by, Some(blow.amount), Some(blow)),
            EventKind::Healed(amount) => (None, Some(*amount), None),
            _ => (None, None, None),
        };
        let id =
            |who: sim::FighterId| (who != sim::FighterId::NOBODY).then_some(FighterId(who.serial));
        Event {
            kind: event.key(),
            fighter: id(event.fighter),
            attacker: blow.and_then(|blow| id(blow.attacker?)),
            move_name: action.map(|action| self.0.content().name(action)),
            amount: amount.map(|amount| amount.max(0).unsigned_abs()),
            point: blow.map(|blow| blow.point.into()),
        }
    }
}
