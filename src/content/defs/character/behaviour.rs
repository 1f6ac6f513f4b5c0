//! A character's `[ai]` table: how it fights when the AI controls it.

use std::collections::{BTreeSet, HashSet};

use schemars::JsonSchema;
use serde::Deserialize;

use super::awareness::{Awareness, AwarenessData, Follow, FollowData};
use super::phase::{AiPhase, AttackData, DefenceData, PhaseData, warn_of_excess_chances};
use crate::content::context::LoadContext;
use crate::content::data::Name;
use crate::content::data::values::{Fraction, MinMax, NamedTable, NonNegative, ShortOr};
use crate::content::moves::Move;
use crate::content::scripting::Expression;
use crate::content::weapon::Weapon;
use crate::content::{Character, Id, Loader};
use crate::math::time::ticks;

#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(title = "AI")]
pub(super) struct BehaviourData {
    /// If false, the fighter only stands still. It is read when the fighter spawns. Default: true.
    enabled: Option<bool>,
    /// The distance in metres within which it notices a hostile fighter who is in its field of view
    /// and not behind a wall. Without `awareness`, it also notices one within 4 m in any direction. It
    /// always targets anyone who hits it. Default: 25.
    sight: Option<NonNegative>,
    /// The full angle of its field of view, in degrees. Default: 200.
    field_of_view: Option<NonNegative>,
    /// Gives it hearing and an alert that rises and falls, so that it can be crept up on, searches,
    /// calls its allies and returns to its post. `true` takes every default. Without it, the fighter
    /// notices a foe at once, and never gives up.
    awareness: Option<ShortOr<bool, AwarenessData>>,
    /// Makes it follow a player of its own faction. `true` takes every default.
    follow: Option<ShortOr<bool, FollowData>>,
    /// The maximum distance that it walks to fight or to search, in metres, from its spawn point or
    /// from where it left its patrol or its leader.
    leash: Option<NonNegative>,
    /// A move that it holds when it has nothing else to do, such as a guard. Only an upper-body
    /// move continues while it walks.
    rest: Option<Name>,
    /// Its reaction time: seconds before it notices another fighter's move. Its defences are early
    /// or late by up to a fifth of this.
    reaction: NonNegative,
    /// How many times a second it presses a button to escape from a hold, up to 30. The bot presses at
    /// least 6. Default: 0.
    struggle: NonNegative,
    /// The weapon that it switches to against each character, as in `{ archer = "crossbow" }`. If
    /// this is set, it uses its first weapon against all others.
    arms: NamedTable<Name>,
    /// Characters that the bot locks on to before any other.
    first: Vec<Name>,
    /// The move that the bot strikes with when it has crept up on a foe. Default: the first of its
    /// melee `attacks` that can start.
    ambush: Option<Name>,
    /// Seconds after a flinch during which it does not attack. The longest time that applies is
    /// used.
    recovery: Recovery,
    /// The distance that it keeps between attacks, in metres. It keeps further away if this is too
    /// close for all of its attacks. If they are all melee, the character's `scale` multiplies it.
    /// Default: 2.2.
    spacing: Option<NonNegative>,
    /// Its circling speed, as a fraction of its strafing speed. Default: 0.5.
    circle: Option<Fraction>,
    /// The time between attacks, as `[min, max]` in seconds. Default: `[0.5, 1.33]`.
    pause: Option<MinMax>,
    /// The chance of following an attack with a move from its `chain`. Default: 0.5.
    chain: Option<Fraction>,
    /// The attacks that it chooses from. Default: each ground attack that starts with a single
    /// press.
    attacks: Option<Vec<AttackData>>,
    /// The defences that it uses against an incoming strike or shot.
    defences: Option<Vec<DefenceData>>,
    /// Moves that it plays whenever their `if` is true, in or out of a fight, such as drinking a
    /// potion. The first that can start is played.
    uses: Vec<UseData>,
    /// Changes to its behaviour as its health falls. Each phase inherits the keys that it omits
    /// from the previous phase.
    phases: Vec<PhaseData>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(title = "Use")]
struct UseData {
    /// The move's name. It is skipped if the held weapon lacks it, or its `cost` cannot be paid.
    #[serde(rename = "move")]
    action: Name,
    /// A condition that must be true. `other` is the fighter's foe, if it has one. Default: always.
    #[serde(rename = "if")]
    condition: Option<Name>,
    /// Seconds after the move starts before it can be used again.
    #[serde(default)]
    cooldown: NonNegative,
}

/// A move that needs no target and no attack token.
pub struct AiUse {
    pub action: Id<Move>,
    pub condition: Option<Expression>,
    /// Ticks.
    pub cooldown: u32,
}

/// Seconds after a flinch during which a fighter only defends. The longest time that applies is
/// used.
#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(title = "Recovery")]
pub struct Recovery {
    /// Seconds after a flinch from melee.
    pub melee: NonNegative,
    /// Seconds after a flinch from a combo.
    pub combo: NonNegative,
    /// Seconds after high pain (a stagger).
    pub high: NonNegative,
}

impl Default for Recovery {
    fn default() -> Self {
        Self { melee: NonNegative(0.3), combo: NonNegative(0.6), high: NonNegative(1.0) }
    }
}

pub struct AiBehaviour {
    /// If false, the fighter only stands still.
    pub is_enabled: bool,
    /// Metres.
    pub sight: f32,
    /// The full angle, in radians.
    pub field_of_view: f32,
    pub awareness: Awareness,
    pub follow: Follow,
    /// The move that the bot strikes with when it has crept up on a foe.
    pub ambush: Option<Id<Move>>,
    /// The maximum distance that it walks from its spawn point, in metres.
    pub leash: f32,
    /// A move that it holds whenever it has nothing else to do.
    pub rest: Option<Id<Move>>,
    /// Seconds before it notices another fighter's move.
    pub reaction: f32,
    /// Presses a second, while it is held.
    pub struggle: f32,
    /// The weapon to use against each character. It uses its first weapon against all others.
    pub arms: Vec<(Id<Character>, Id<Weapon>)>,
    /// Characters that the bot locks on to before any other.
    pub priority_targets: Vec<Id<Character>>,
    pub recovery: Recovery,
    pub uses: Vec<AiUse>,
    first_phase: AiPhase,
    /// Sorted from the highest health threshold to the lowest.
    later_phases: Vec<AiPhase>,
}

impl AiBehaviour {
    /// The health fractions below which the later phases start.
    pub fn thresholds(&self) -> impl Iterator<Item = f32> {
        self.later_phases.iter().map(|phase| phase.below)
    }

    /// Every move that the AI can request.
    pub fn moves(&self) -> impl Iterator<Item = Id<Move>> {
        let phases = self.later_phases.iter().chain([&self.first_phase]);
        let moves = phases.flat_map(|phase| {
            let attacks = phase.attacks.iter().map(|attack| attack.action);
            attacks
                .chain(phase.defences.iter().map(|defence| defence.action))
                .chain(phase.opens_with)
        });
        let others = [self.rest, self.ambush, self.awareness.look_move, self.awareness.call_move];
        moves.chain(others.into_iter().flatten()).chain(self.uses.iter().map(|entry| entry.action))
    }

    /// The index and definition of the phase that is active at a health fraction.
    pub fn phase(&self, health: f32) -> (usize, &AiPhase) {
        let reached = self.later_phases.iter().take_while(|phase| health < phase.below).count();
        (reached, self.later_phases[..reached].last().unwrap_or(&self.first_phase))
    }
}

impl BehaviourData {
    /// `moves` and `weapons` are those of all the character's movesets.
    pub fn compile<'a>(
        &self,
        context: &mut LoadContext,
        moves: impl Iterator<Item = (Id<Move>, &'a Move)> + Clone,
        weapons: impl Iterator<Item = Id<Weapon>>,
        scale: f32,
    ) -> AiBehaviour {
        let names: BTreeSet<String> =
            moves.clone().map(|(id, _)| context.loader.names.text(id).into()).collect();
        let held: Vec<String> = weapons.map(|id| context.loader.names.text(id).into()).collect();
        let weapon_choice = |(foe, weapon): &(Name, Name)| {
            let foe = context.loader.resolve_in_folder("characters", "character", foe);
            foe.zip(context.loader.resolve("weapon of this character", weapon, &held))
        };
        let arms = self.arms.0.iter().filter_map(weapon_choice).collect();
        let foe = |name| context.loader.resolve_in_folder("characters", "character", name);
        let first = self.first.iter().filter_map(foe).collect();
        let phases = self.phases.iter().map(|phase| &phase.defences);
        for defences in phases.chain([&self.defences]).flatten() {
            warn_of_excess_chances(&mut context.loader, defences);
        }
        let ranged = moves.clone().filter(|(_, definition)| definition.is_ranged());
        let ranged: HashSet<Id<Move>> = ranged.map(|(id, _)| id).collect();
        let find_move =
            |loader: &mut Loader, name: &Name| loader.resolve_in_set("move", name, &names);
        let Self { spacing, circle, pause, chain, .. } = *self;
        let (attacks, defences) = (self.attacks.clone(), self.defences.clone());
        let first_phase = PhaseData {
            below: Fraction(1.0),
            opens_with: None,
            spacing,
            circle,
            pause,
            chain,
            attacks,
            defences,
        };
        let mut first_phase =
            first_phase.merge_over(&AiPhase::default_for(moves), context, &find_move);
        let mut sorted: Vec<&PhaseData> = self.phases.iter().collect();
        sorted.sort_by(|a, b| b.below.0.total_cmp(&a.below.0));
        let mut later_phases: Vec<AiPhase> = Vec::new();
        for phase in sorted {
            later_phases.push(phase.merge_over(
                later_phases.last().unwrap_or(&first_phase),
                context,
                &find_move,
            ));
        }
        for phase in later_phases.iter_mut().chain([&mut first_phase]) {
            phase.scale_melee_distances(scale, &ranged);
        }
        let compile_use = |data: &UseData| {
            Some(AiUse {
                action: find_move(&mut context.loader, &data.action)?,
                condition: data.condition.as_ref().and_then(|text| context.condition(text)),
                cooldown: ticks(data.cooldown.0),
            })
        };
        let uses = self.uses.iter().filter_map(compile_use).collect();
        let awareness = self.awareness.as_ref().and_then(ShortOr::table);
        AiBehaviour {
            uses,
            awareness: awareness
                .map_or(Awareness::SIMPLE, |data| data.compile(&mut context.loader, &find_move)),
            follow: Follow::compile(self.follow.as_ref().and_then(ShortOr::table), context),
            ambush: self.ambush.as_ref().and_then(|name| find_move(&mut context.loader, name)),
            is_enabled: self.enabled.unwrap_or(true),
            sight: self.sight.map_or(25.0, |sight| sight.0),
            field_of_view: self.field_of_view.map_or(200.0, |angle| angle.0).to_radians(),
            leash: self.leash.map_or(f32::INFINITY, |leash| leash.0),
            rest: self.rest.as_ref().and_then(|name| find_move(&mut context.loader, name)),
            reaction: self.reaction.0,
            struggle: self.struggle.0,
            arms,
            priority_targets: first,
            recovery: self.recovery,
            first_phase,
            later_phases,
        }
    }
}
