//! A character's `[ai]` table: how it fights when no person steers it.

use schemars::JsonSchema;
use serde::Deserialize;

use super::{Character, Stance, Weapon};
use crate::anim::time::ticks;
use crate::content::Id;
use crate::content::data::Name;
use crate::content::data::values::{Fraction, Named, NonNegative, Positive, Span};
use crate::content::input::Rank;
use crate::content::library::Library;
use crate::content::moves::{Move, When};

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

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(title = "Phase")]
struct PhaseData {
    /// It holds while the share of health left is below this.
    below: Fraction,
    /// A move that it plays once, as soon as it is free.
    opens_with: Option<Name>,
    /// Metres that it keeps between attacks from now on.
    spacing: Option<NonNegative>,
    /// The share of its strafing speed at which it circles from now on.
    circle: Option<Fraction>,
    /// The least and most seconds between attacks from now on.
    pause: Option<Span>,
    /// The chance of following an attack with one of its `chain` from now on.
    chain: Option<Fraction>,
    /// What it attacks with from now on.
    attacks: Option<Vec<AttackData>>,
    /// What it defends with from now on.
    defences: Option<Vec<DefenceData>>,
}

#[derive(Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(title = "Attack")]
struct AttackData {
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
struct DefenceData {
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

#[derive(Clone, Debug)]
pub struct Phase {
    /// It holds while the share of health left is under this.
    below: f32,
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
    /// Metres of clear ground kept to the target between attacks: never too few for all of them.
    pub fn spacing(&self) -> f32 {
        const LEEWAY: f32 = 0.6;
        let least = self.attacks.iter().map(|attack| attack.range.map_or(0.0, |[least, _]| least));
        least
            .reduce(f32::min)
            .filter(|&least| least > 0.0)
            .map_or(self.spacing, |least| self.spacing.max(least + LEEWAY))
    }
}

impl Behaviour {
    /// The shares of health under which the later phases start.
    pub fn thresholds(&self) -> impl Iterator<Item = f32> {
        self.later.iter().map(|phase| phase.below)
    }

    /// The phase at a share of health, and its number, from 0.
    pub fn phase(&self, health: f32) -> (usize, &Phase) {
        let reached = self.later.iter().take_while(|phase| health < phase.below).count();
        (reached, self.later[..reached].last().unwrap_or(&self.opening))
    }
}

impl BehaviourData {
    pub fn compile(&self, library: &mut Library, stances: &[Stance]) -> Behaviour {
        let moves = stances.iter().flat_map(|stance| stance.moves.iter());
        let names: Vec<String> =
            moves.clone().map(|(id, _)| library.loader.names.text(id).into()).collect();
        let phases = self.phases.iter().map(|phase| &phase.defences);
        for defences in phases.chain([&self.defences]).flatten() {
            let is_over = defences.iter().map(|defence| defence.chance.0).sum::<f32>() > 1.001;
            if let Some(last) = defences.last().filter(|_| is_over) {
                library.loader.warn(
                    last.action.span(),
                    "these chances add up to more than 1, so the last get less than theirs",
                );
            }
        }
        let held = stances.iter().filter_map(|stance| stance.weapon);
        let held: Vec<String> = held.map(|id| library.loader.names.text(id).into()).collect();
        let arm = |(foe, weapon): &(Name, Name)| {
            let foe = library.loader.refer_in("characters", "character", foe);
            foe.zip(library.loader.refer("weapon of this character", weapon, &held))
        };
        let arms = self.arms.0.iter().filter_map(arm).collect();
        let foe = |name| library.loader.refer_in("characters", "character", name);
        let first = self.first.iter().filter_map(foe).collect();
        let mut refer = |name: &Name| library.loader.refer("move", name, &names);
        let is_opener = |own: &Move| own.inputs.iter().any(|input| input.rank == Rank::Press);
        let openers =
            moves.filter(|(_, own)| own.is_attack() && own.when == When::Ground && is_opener(own));
        let defaults = Phase {
            below: f32::INFINITY,
            opens_with: None,
            spacing: 2.2,
            circle: 0.5,
            pause: [30, 80],
            chain: 0.5,
            attacks: openers
                .map(|(action, _)| Attack {
                    action,
                    weight: 1.0,
                    range: None,
                    approaches: true,
                    cooldown: 0,
                })
                .collect(),
            defences: Vec::new(),
        };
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
        let opening = opening.over(&defaults, &mut refer);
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

impl PhaseData {
    fn over(&self, before: &Phase, refer: &mut impl FnMut(&Name) -> Option<Id<Move>>) -> Phase {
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
