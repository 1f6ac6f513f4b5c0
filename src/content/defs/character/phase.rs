//! The part of `[ai]` that can change as health falls: spacing, attacks and defences.

use std::collections::HashSet;

use schemars::JsonSchema;
use serde::Deserialize;

use crate::content::context::LoadContext;
use crate::content::data::Name;
use crate::content::data::values::{Fraction, MinMax, NonNegative, Positive};
use crate::content::input::InputPriority;
use crate::content::moves::{Move, MoveRequirement};
use crate::content::scripting::Expression;
use crate::content::{Id, Loader};
use crate::math::FloatOps;
use crate::math::time::ticks;

// `[ai]` repeats these keys, because serde's `flatten` cannot reject unknown keys.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(title = "Phase")]
pub(super) struct PhaseData {
    /// The phase is active while health is below this fraction of the maximum.
    pub below: Fraction,
    /// A move that the fighter plays once when the phase starts, as soon as it can act.
    pub opens_with: Option<Name>,
    /// From this phase on, the distance that it keeps between attacks, in metres.
    pub spacing: Option<NonNegative>,
    /// From this phase on, its circling speed, as a fraction of its strafing speed.
    pub circle: Option<Fraction>,
    /// From this phase on, the time between attacks, as `[min, max]` in seconds.
    pub pause: Option<MinMax>,
    /// From this phase on, the chance of following an attack with a move from its `chain`.
    pub chain: Option<Fraction>,
    /// From this phase on, the attacks that it chooses from.
    pub attacks: Option<Vec<AttackData>>,
    /// From this phase on, the defences that it chooses from.
    pub defences: Option<Vec<DefenceData>>,
}

#[derive(Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(title = "Attack")]
pub(super) struct AttackData {
    /// The move's name. It is skipped if the held weapon lacks it.
    #[serde(rename = "move")]
    action: Name,
    /// Its relative chance of being picked among the attacks that are ready. Default: 1.
    weight: Option<Positive>,
    /// The distance to the target, as `[min, max]` in metres. The attack is not picked when the
    /// target is nearer than `min`, and it starts once the target is within `max`. For a melee
    /// attack, the character's `scale` multiplies it. Default: 0 to the move's reach.
    range: Option<MinMax>,
    /// Whether the fighter approaches to use it. If false, it is picked only when the target is
    /// already in range, as for an archer's kick. Default: true.
    approach: Option<bool>,
    /// A condition that must be true for it to be picked. `other` is the target.
    #[serde(rename = "if")]
    condition: Option<Name>,
    /// Seconds after the attack starts before it can be picked again.
    #[serde(default)]
    cooldown: NonNegative,
}

#[derive(Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(title = "Defence")]
pub(super) struct DefenceData {
    /// A guard, a parry, a dodge or any other move. A `hold` move is held for 0.75 s.
    #[serde(rename = "move")]
    action: Name,
    /// The chance of using it. The chances in the list should add up to 1 or less.
    chance: Fraction,
    /// How many seconds before the incoming hit it starts. Default: 0.15.
    lead: Option<NonNegative>,
    /// A condition that must be true for it to be used. `other` is the fighter's foe.
    #[serde(rename = "if")]
    condition: Option<Name>,
    /// Whether it can be used during `recovery`.
    #[serde(default)]
    while_recovering: bool,
}

#[derive(Clone, Debug)]
pub struct AiPhase {
    /// The phase is active while health is below this fraction of the maximum.
    pub(super) below: f32,
    pub opens_with: Option<Id<Move>>,
    spacing: f32,
    /// The circling speed, as a fraction of the strafing speed.
    pub circle: f32,
    /// The minimum and maximum ticks between attacks.
    pub pause: [u32; 2],
    /// The chance of following an attack with a move from its chain.
    pub chain: f32,
    pub attacks: Vec<AiAttack>,
    pub defences: Vec<AiDefence>,
}

#[derive(Clone, Debug)]
pub struct AiAttack {
    pub action: Id<Move>,
    pub weight: f32,
    /// The minimum and maximum distance to the target's capsule, in metres. `None` means anything
    /// up to the move's reach.
    pub range: Option<[f32; 2]>,
    /// Whether the fighter approaches to use it, or uses it only on a target that is already in
    /// range.
    pub approaches: bool,
    pub condition: Option<Expression>,
    pub cooldown: u32,
}

#[derive(Clone, Debug)]
pub struct AiDefence {
    pub condition: Option<Expression>,
    pub action: Id<Move>,
    pub chance: f32,
    /// How many seconds before the incoming hit it starts.
    pub lead: f32,
    pub while_recovering: bool,
}

impl AiPhase {
    /// The phase that a character with these moves gets if `[ai]` sets nothing.
    pub(super) fn default_for<'a>(moves: impl Iterator<Item = (Id<Move>, &'a Move)>) -> Self {
        let is_opener = |action: &Move| {
            action.inputs.iter().any(|input| input.priority == InputPriority::Press)
        };
        let openers = moves.filter(|(_, action)| {
            action.is_attack() && action.when == MoveRequirement::Ground && is_opener(action)
        });
        // A move appears once for each weapon that has it, which must not make it more likely.
        let mut listed = HashSet::new();
        let openers = openers.filter(|(action, _)| listed.insert(*action));
        let attack = |(action, _)| AiAttack {
            action,
            weight: 1.0,
            range: None,
            approaches: true,
            condition: None,
            cooldown: 0,
        };
        Self {
            below: f32::INFINITY,
            opens_with: None,
            spacing: 2.2,
            circle: 0.5,
            pause: [30, 80],
            chain: 0.5,
            attacks: openers.map(attack).collect(),
            defences: Vec::new(),
        }
    }

    /// Scales the range of each melee attack, and the spacing unless any attack is in `ranged`.
    pub(super) fn scale_melee_distances(&mut self, scale: f32, ranged: &HashSet<Id<Move>>) {
        if !self.attacks.iter().any(|attack| ranged.contains(&attack.action)) {
            self.spacing *= scale;
        }
        for attack in self.attacks.iter_mut().filter(|attack| !ranged.contains(&attack.action)) {
            attack.range = attack.range.map(|range| range.map(|metres| metres * scale));
        }
    }

    /// The distance to keep from the target between attacks, in metres. It is increased if it would
    /// be too close for every attack.
    pub fn spacing(&self) -> f32 {
        const MARGIN: f32 = 0.6;
        let min_ranges = self.attacks.iter().map(|attack| attack.range.map_or(0.0, |[min, _]| min));
        min_ranges
            .reduce(f32::at_most)
            .filter(|&min| min > 0.0)
            .map_or(self.spacing, |min| self.spacing.at_least(min + MARGIN))
    }
}

impl PhaseData {
    pub fn merge_over(
        &self,
        previous: &AiPhase,
        context: &mut LoadContext,
        find_move: &impl Fn(&mut Loader, &Name) -> Option<Id<Move>>,
    ) -> AiPhase {
        let attacks = self.attacks.as_ref().map(|attacks| {
            let attack = |data: &AttackData| {
                Some(AiAttack {
                    action: find_move(&mut context.loader, &data.action)?,
                    condition: data.condition.as_ref().and_then(|text| context.condition(text)),
                    weight: data.weight.map_or(1.0, |weight| weight.0),
                    range: data.range.map(|range| range.0),
                    approaches: data.approach.unwrap_or(true),
                    cooldown: ticks(data.cooldown.0),
                })
            };
            attacks.iter().filter_map(attack).collect()
        });
        let defences = self.defences.as_ref().map(|defences| {
            let defence = |data: &DefenceData| {
                Some(AiDefence {
                    action: find_move(&mut context.loader, &data.action)?,
                    condition: data.condition.as_ref().and_then(|text| context.condition(text)),
                    chance: data.chance.0,
                    lead: data.lead.map_or(0.15, |lead| lead.0),
                    while_recovering: data.while_recovering,
                })
            };
            defences.iter().filter_map(defence).collect()
        });
        AiPhase {
            below: self.below.0,
            opens_with: self
                .opens_with
                .as_ref()
                .and_then(|name| find_move(&mut context.loader, name)),
            spacing: self.spacing.map_or(previous.spacing, |spacing| spacing.0),
            circle: self.circle.map_or(previous.circle, |circle| circle.0),
            pause: self.pause.map_or(previous.pause, |pause| pause.0.map(ticks)),
            chain: self.chain.map_or(previous.chain, |chain| chain.0),
            attacks: attacks.unwrap_or_else(|| previous.attacks.clone()),
            defences: defences.unwrap_or_else(|| previous.defences.clone()),
        }
    }
}

pub(super) fn warn_of_excess_chances(loader: &mut Loader, defences: &[DefenceData]) {
    let is_over = defences.iter().map(|defence| defence.chance.0).sum::<f32>() > 1.001;
    if let Some(last) = defences.last().filter(|_| is_over) {
        let message = "these chances add up to more than 1, so the last defences are picked less often than they say; lower some";
        loader.warn(last.action.span(), message);
    }
}

#[cfg(test)]
mod tests {
    use crate::sim::tests::lab::Game;

    #[test]
    fn an_attack_shared_by_two_weapons_is_listed_once() {
        let attack = |name, input| {
            format!(
                "[moves.{name}]\ninput = '{input}'\ntimeline = [{{ from = 3, strike = true }}]\n"
            )
        };
        let (swing, wave) = (attack("swing", "primary"), attack("wave", "secondary"));
        let game = Game::new(&swing).with("weapons/club", &(swing + &*wave));
        let base = game.read("data/characters/_base.toml").replace(", attacks = []", "");
        game.write("data/characters/_base.toml", base);
        let content = game.with("characters/hero", "weapons = ['stick', 'club']").load();
        let (_, phase) = content.characters.get(content.player).unwrap().behaviour.phase(1.0);
        let names: Vec<_> =
            phase.attacks.iter().map(|attack| content.name(attack.action)).collect();
        assert_eq!(names, ["swing", "wave"]);
    }
}
