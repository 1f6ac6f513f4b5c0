//! The part of `[ai]` that may change as health falls: spacing, attacks and defences.

use std::collections::HashSet;

use schemars::JsonSchema;
use serde::Deserialize;

use crate::content::data::Name;
use crate::content::data::values::{Fraction, NonNegative, Positive, Span};
use crate::content::input::Rank;
use crate::content::moves::{Move, When};
use crate::content::{Id, Loader};
use crate::math::FloatOps;
use crate::math::time::ticks;

// `[ai]` repeats these keys, since serde's `flatten` cannot refuse unknown ones.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(title = "Phase")]
pub(super) struct PhaseData {
    /// It holds while the share of health left is below this.
    pub below: Fraction,
    /// A move that it plays once, as soon as it is free.
    pub opens_with: Option<Name>,
    /// Metres that it keeps between attacks from now on.
    pub spacing: Option<NonNegative>,
    /// The share of its strafing speed at which it circles from now on.
    pub circle: Option<Fraction>,
    /// The least and most seconds between attacks from now on.
    pub pause: Option<Span>,
    /// The chance of following an attack with one of its `chain` from now on.
    pub chain: Option<Fraction>,
    /// What it attacks with from now on.
    pub attacks: Option<Vec<AttackData>>,
    /// What it defends with from now on.
    pub defences: Option<Vec<DefenceData>>,
}

#[derive(Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(title = "Attack")]
pub(super) struct AttackData {
    /// The move. One that its held weapon lacks is passed over.
    #[serde(rename = "move")]
    action: Name,
    /// How likely it is among those that are ready. Default: 1.
    weight: Option<Positive>,
    /// Metres, as `[least, most]`. It is not picked nearer than the least, and starts within the
    /// most. Default: 0 to the move's reach.
    range: Option<Span>,
    /// If false it is picked only when the target is already within range, as for an archer's kick.
    /// Default: true.
    approach: Option<bool>,
    /// Seconds from its start until it can be picked again.
    #[serde(default)]
    cooldown: NonNegative,
}

#[derive(Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(title = "Defence")]
pub(super) struct DefenceData {
    /// A guard, a parry, a dodge or any other move. A `hold` move is kept up for 0.75 s.
    #[serde(rename = "move")]
    action: Name,
    /// How likely it is. The chances of the list should add up to 1 or less.
    chance: Fraction,
    /// Seconds before the blow at which it starts. Default: 0.15.
    lead: Option<NonNegative>,
    /// Whether it may be used during `recovery`.
    #[serde(default)]
    while_recovering: bool,
}

#[derive(Clone, Debug)]
pub struct Phase {
    /// It holds while the share of health left is under this.
    pub(super) below: f32,
    pub opens_with: Option<Id<Move>>,
    spacing: f32,
    /// The share of its strafing speed at which it circles.
    pub circle: f32,
    /// The fewest and most ticks between attacks.
    pub pause: [u32; 2],
    /// The chance of following an attack with one of its chain.
    pub chain: f32,
    pub attacks: Vec<Attack>,
    pub defences: Vec<Defence>,
}

#[derive(Clone, Debug)]
pub struct Attack {
    pub action: Id<Move>,
    pub weight: f32,
    /// Metres to the target's skin. With none, anything up to the move's reach.
    pub range: Option<[f32; 2]>,
    /// Whether it is worth closing in for, or only used on a target that is in range already.
    pub approaches: bool,
    pub cooldown: u32,
}

#[derive(Clone, Copy, Debug)]
pub struct Defence {
    pub action: Id<Move>,
    pub chance: f32,
    /// Seconds before the blow at which it starts.
    pub lead: f32,
    pub while_recovering: bool,
}

impl Phase {
    /// What holds where `[ai]` says nothing, for a character with these moves.
    pub(super) fn usual<'a>(moves: impl Iterator<Item = (Id<Move>, &'a Move)>) -> Self {
        let is_opener = |own: &Move| own.inputs.iter().any(|input| input.rank == Rank::Press);
        let openers =
            moves.filter(|(_, own)| own.is_attack() && own.when == When::Ground && is_opener(own));
        // A move comes once for each weapon that has it, which must not make it likelier.
        let mut seen = HashSet::new();
        let openers = openers.filter(|(action, _)| seen.insert(*action));
        let attack = |(action, _)| Attack {
            action,
            weight: 1.0,
            range: None,
            approaches: true,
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

    /// Metres of clear ground kept to the target between attacks: never too few for all of them.
    pub fn spacing(&self) -> f32 {
        const LEEWAY: f32 = 0.6;
        let least = self.attacks.iter().map(|attack| attack.range.map_or(0.0, |[least, _]| least));
        least
            .reduce(f32::at_most)
            .filter(|&least| least > 0.0)
            .map_or(self.spacing, |least| self.spacing.at_least(least + LEEWAY))
    }
}

impl PhaseData {
    pub fn over(&self, before: &Phase, refer: &mut impl FnMut(&Name) -> Option<Id<Move>>) -> Phase {
        let attacks = self.attacks.as_ref().map(|attacks| {
            let attack = |data: &AttackData| {
                Some(Attack {
                    action: refer(&data.action)?,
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
                Some(Defence {
                    action: refer(&data.action)?,
                    chance: data.chance.0,
                    lead: data.lead.map_or(0.15, |lead| lead.0),
                    while_recovering: data.while_recovering,
                })
            };
            defences.iter().filter_map(defence).collect()
        });
        Phase {
            below: self.below.0,
            opens_with: self.opens_with.as_ref().and_then(refer),
            spacing: self.spacing.map_or(before.spacing, |spacing| spacing.0),
            circle: self.circle.map_or(before.circle, |circle| circle.0),
            pause: self.pause.map_or(before.pause, |pause| pause.0.map(ticks)),
            chain: self.chain.map_or(before.chain, |chain| chain.0),
            attacks: attacks.unwrap_or_else(|| before.attacks.clone()),
            defences: defences.unwrap_or_else(|| before.defences.clone()),
        }
    }
}

pub(super) fn warn_of_excess_chances(loader: &mut Loader, defences: &[DefenceData]) {
    let is_over = defences.iter().map(|defence| defence.chance.0).sum::<f32>() > 1.001;
    if let Some(last) = defences.last().filter(|_| is_over) {
        let message =
            "these chances add up to more than 1, so the last get less than theirs; lower some";
        loader.warn(last.action.span(), message);
    }
}

#[cfg(test)]
mod tests {
    use crate::sim::tests::lab::Game;

    #[test]
    fn an_attack_that_two_weapons_have_is_no_likelier_than_the_rest() {
        let attack = |name, input| {
            format!(
                "[moves.{name}]\ninput = '{input}'\ntimeline = [{{ from = 3, strike = true }}]\n"
            )
        };
        let (swing, wave) = (attack("swing", "primary"), attack("wave", "secondary"));
        let game = Game::new(&swing).with("weapons/club", &(swing + &wave));
        let base = game.read("data/characters/_base.toml").replace(", attacks = []", "");
        game.write("data/characters/_base.toml", base);
        let content = game.with("characters/hero", "weapons = ['stick', 'club']").load();
        let (_, phase) = content.characters.get(content.player).unwrap().behaviour.phase(1.0);
        let names: Vec<_> = phase.attacks.iter().map(|own| content.name(own.action)).collect();
        assert_eq!(names, ["swing", "wave"]);
    }
}
