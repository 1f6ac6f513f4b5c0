//! A character's `[ai]` table: how it fights when no person steers it.

use std::collections::BTreeSet;

use schemars::JsonSchema;
use serde::Deserialize;

use super::phase::{AttackData, DefenceData, Phase, PhaseData, warn_of_excess_chances};
use super::{Character, Moveset, Weapon};
use crate::content::Id;
use crate::content::context::Library;
use crate::content::data::Name;
use crate::content::data::values::{Fraction, Named, NonNegative, Span};
use crate::content::moves::Move;

#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(title = "AI")]
pub(super) struct BehaviourData {
    /// If false it only stands. It is read as the fighter spawns. Default: true.
    enabled: Option<bool>,
    /// Metres within which it notices a hostile fighter who is in view and not behind a wall. It
    /// also notices one within 4 m on any side, and whoever strikes it becomes its target.
    /// Default: 25.
    sight: Option<NonNegative>,
    /// Degrees that it sees across. Default: 200.
    field_of_view: Option<NonNegative>,
    /// The farthest that it walks from where it started, in metres.
    leash: Option<NonNegative>,
    /// A move that it keeps up when it has nothing to do, such as a guard. Only an upper-body one
    /// goes on while it walks.
    rest: Option<Name>,
    /// Seconds for which another's move goes unnoticed. Its defences are mistimed by up to a fifth
    /// of this, either way.
    reaction: NonNegative,
    /// As `{ archer = "crossbow" }`: the weapon that it switches to against a character. Against
    /// the rest it then takes its first.
    arms: Named<Name>,
    /// Characters that the bot locks on to before any other.
    first: Vec<Name>,
    /// Seconds after a flinch in which it does not attack. The longest that applies counts.
    recovery: Recovery,
    /// Metres that it keeps between attacks, or more if that is too near for all of them.
    /// Default: 2.2.
    spacing: Option<NonNegative>,
    /// The share of its strafing speed at which it circles. Default: 0.5.
    circle: Option<Fraction>,
    /// The least and most seconds between attacks. Default: `[0.5, 1.33]`.
    pause: Option<Span>,
    /// The chance of following an attack with one of its `chain`. Default: 0.5.
    chain: Option<Fraction>,
    /// What it attacks with. Default: each ground attack that starts with a single press.
    attacks: Option<Vec<AttackData>>,
    /// What it answers a strike or a shot with.
    defences: Option<Vec<DefenceData>>,
    /// Changes as its health falls. Each keeps what it leaves out from the phase before.
    phases: Vec<PhaseData>,
}

/// Seconds after a flinch in which a fighter only defends. The longest that applies counts.
#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(title = "Recovery")]
pub struct Recovery {
    /// Seconds after a flinch from melee.
    pub melee: NonNegative,
    /// Seconds after a flinch from a combo.
    pub combo: NonNegative,
    /// Seconds after high pain.
    pub high: NonNegative,
}

impl Default for Recovery {
    fn default() -> Self {
        Self { melee: NonNegative(0.3), combo: NonNegative(0.6), high: NonNegative(1.0) }
    }
}

pub struct Behaviour {
    /// Without it a fighter only stands and suffers.
    pub is_enabled: bool,
    /// Metres.
    pub sight: f32,
    /// Radians, from side to side.
    pub field_of_view: f32,
    /// The farthest that it walks from where it started, in metres.
    pub leash: f32,
    /// A move that it keeps up whenever it has nothing else to do.
    pub rest: Option<Id<Move>>,
    /// Seconds for which another's move goes unnoticed.
    pub reaction: f32,
    /// The weapon that it takes up against each kind of foe. Against any other, its first.
    pub arms: Vec<(Id<Character>, Id<Weapon>)>,
    /// Whom the bot locks on to before any other.
    pub first: Vec<Id<Character>>,
    pub recovery: Recovery,
    opening: Phase,
    /// From the healthiest down.
    later: Vec<Phase>,
}

impl Behaviour {
    /// The shares of health under which the later phases start.
    pub fn thresholds(&self) -> impl Iterator<Item = f32> {
        self.later.iter().map(|phase| phase.below)
    }

    /// Every move that it may ask for.
    pub fn moves(&self) -> impl Iterator<Item = Id<Move>> {
        let phases = self.later.iter().chain([&self.opening]);
        let moves = phases.flat_map(|phase| {
            let attacks = phase.attacks.iter().map(|attack| attack.action);
            attacks
                .chain(phase.defences.iter().map(|defence| defence.action))
                .chain(phase.opens_with)
        });
        moves.chain(self.rest)
    }

    /// The phase at a share of health, and its number, from 0.
    pub fn phase(&self, health: f32) -> (usize, &Phase) {
        let reached = self.later.iter().take_while(|phase| health < phase.below).count();
        (reached, self.later[..reached].last().unwrap_or(&self.opening))
    }
}

impl BehaviourData {
    pub fn compile(&self, library: &mut Library, movesets: &[Moveset]) -> Behaviour {
        let moves = movesets.iter().flat_map(|moveset| moveset.moves.iter());
        let names: BTreeSet<String> =
            moves.clone().map(|(id, _)| library.loader.names.text(id).into()).collect();
        let held = movesets.iter().filter_map(|moveset| moveset.weapon);
        let held: Vec<String> = held.map(|id| library.loader.names.text(id).into()).collect();
        let arm = |(foe, weapon): &(Name, Name)| {
            let foe = library.loader.refer_in("characters", "character", foe);
            foe.zip(library.loader.refer("weapon of this character", weapon, &held))
        };
        let arms = self.arms.0.iter().filter_map(arm).collect();
        let foe = |name| library.loader.refer_in("characters", "character", name);
        let first = self.first.iter().filter_map(foe).collect();
        let phases = self.phases.iter().map(|phase| &phase.defences);
        for defences in phases.chain([&self.defences]).flatten() {
            warn_of_excess_chances(&mut library.loader, defences);
        }
        let mut refer = |name: &Name| library.loader.refer_among("move", name, &names);
        let Self { spacing, circle, pause, chain, .. } = *self;
        let (attacks, defences) = (self.attacks.clone(), self.defences.clone());
        let opening = PhaseData {
            below: Fraction(1.0),
            opens_with: None,
            spacing,
            circle,
            pause,
            chain,
            attacks,
            defences,
        };
        let opening = opening.over(&Phase::usual(moves), &mut refer);
        let mut written: Vec<&PhaseData> = self.phases.iter().collect();
        written.sort_by(|a, b| b.below.0.total_cmp(&a.below.0));
        let mut later: Vec<Phase> = Vec::new();
        for phase in written {
            later.push(phase.over(later.last().unwrap_or(&opening), &mut refer));
        }
        Behaviour {
            is_enabled: self.enabled.unwrap_or(true),
            sight: self.sight.map_or(25.0, |sight| sight.0),
            field_of_view: self.field_of_view.map_or(200.0, |angle| angle.0).to_radians(),
            leash: self.leash.map_or(f32::INFINITY, |leash| leash.0),
            rest: self.rest.as_ref().and_then(&mut refer),
            reaction: self.reaction.0,
            arms,
            first,
            recovery: self.recovery,
            opening,
            later,
        }
    }
}
