//! One attack of a skill. Each has its own animation, timing, targets and composer.

use glam::Vec3;
use schemars::JsonSchema;
use serde::Deserialize;

use super::composer::{Composer, ComposerData, FlightTime};
use super::{Skill, Targeting};
use crate::content::Id;
use crate::content::context::Library;
use crate::content::damage::{Damage, DamageData};
use crate::content::data::values::{NonNegative, Positive, vector};
use crate::content::data::{Name, Spanned};
use crate::content::fx::Script;
use crate::content::moves::Move;
use crate::content::projectile::{Volley, VolleyData};
use crate::math::time::ticks;

#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(title = "Section")]
pub(super) struct SectionData {
    /// Seconds after the cast's release.
    at: NonNegative,
    /// The caster's animation. Without it the casting move plays on.
    #[serde(rename = "move")]
    action: Option<Name>,
    /// Seconds that `move` is stretched to.
    attack_duration: Option<Positive>,
    /// Seconds until it fires. A `{ at = 6, fire = true }` in the move's timeline takes its place.
    /// Default: 0.2.
    fire_delay: Option<NonNegative>,
    /// Scheduled: seconds of flight, if the composer gives none. Default: 1.
    damage_delay: Option<NonNegative>,
    /// It starts from the caster's companion, if there is one.
    by_companion: bool,
    /// Every foe within this many metres of the target or the point, at release, is a target too.
    area: Option<Positive>,
    /// Scheduled: a target that is behind the level at release is left out, and gets no
    /// `on_impact`. Default: true.
    line_of_sight: Option<bool>,
    /// Scheduled: the fly effect flies itself, and the damage lands with its `PrimeHit`, timed by
    /// its `Prime` node's `TrackRate`.
    delayed_hit: bool,
    /// Scheduled: damage to each target, which is not melee by default.
    damage: Option<DamageData>,
    /// Scheduled: volleys that start where each shot lands, which on a fighter is its chest: a
    /// blast or a field, which can be dodged.
    on_impact: Vec<Spanned<VolleyData>>,
    /// Real projectiles, from `fly_start` at each target. Without it the section is scheduled.
    launch: Option<Spanned<VolleyData>>,
    /// Scheduled: summons one as it lands.
    companion: Option<CompanionData>,
    /// What it looks like.
    composer: ComposerData,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(title = "Companion")]
struct CompanionData {
    /// The effect that it is.
    fx: Name,
    /// Seconds that it stays.
    life: Positive,
    /// Metres from its owner at which it keeps. Default: `[0.7, 1.9, 0]`.
    #[serde(default, deserialize_with = "vector")]
    #[schemars(with = "[f32; 3]")]
    offset: Option<Vec3>,
    /// Skills that it casts in turn.
    casts: Vec<Name>,
    /// Seconds between casts. Default: 1.
    pause: Option<Positive>,
}

#[derive(Debug)]
pub struct Section {
    /// Ticks after the cast's release.
    pub at: u32,
    /// The caster's animation for it.
    pub action: Option<Id<Move>>,
    /// Seconds that the move is stretched to.
    pub attack_duration: Option<f32>,
    /// Seconds until it fires, unless its move has a `fire` marker.
    pub fire_delay: f32,
    pub damage_delay: f32,
    pub by_companion: bool,
    /// Metres round the cast's target within which every foe is a target too.
    pub area: Option<f32>,
    pub needs_line_of_sight: bool,
    /// What each target takes, over all its shots.
    pub damage: Option<Damage>,
    pub on_impact: Vec<Volley>,
    /// Real projectiles, in place of a shot that is sure to land.
    pub launch: Option<Volley>,
    pub companion: Option<Companion>,
    pub composer: Composer,
}

/// A spirit that keeps by its owner and casts by itself.
#[derive(Debug)]
pub struct Companion {
    pub fx: Id<Script>,
    /// Ticks.
    pub life: u32,
    /// From the owner's feet, turning with the owner.
    pub offset: Vec3,
    /// In turn.
    pub casts: Vec<Id<Skill>>,
    pub pause: u32,
}

impl Section {
    pub(super) fn compile(
        written: &Spanned<SectionData>,
        target: Targeting,
        library: &mut Library,
    ) -> Self {
        let data = written.get_ref();
        if let Some(misuse) = data.misuse(target).or_else(|| data.composer.misuse()) {
            library.loader.error(written.span(), misuse);
        }
        let damage_delay = data.damage_delay.map_or(1.0, |delay| delay.0);
        let mut composer = data.composer.compile(library, damage_delay);
        if data.delayed_hit {
            let script = composer.fly_fx.and_then(|fx| library.scripts.table.get(fx));
            match script.and_then(Script::prime_rate) {
                Some(rate) => composer.flight_time = FlightTime::Scripted(rate),
                None => library.loader.error(
                    written.span(),
                    "`delayed_hit` needs a `fly_fx` with a node named `Prime` that has a `TrackRate`",
                ),
            }
        }
        let usual_damage = Damage { melee: false, ..Damage::default() };
        Self {
            at: ticks(data.at.0),
            action: data.action.as_ref().map(|name| library.loader.names.intern(name.get_ref())),
            attack_duration: data.attack_duration.map(|seconds| seconds.0),
            fire_delay: data.fire_delay.map_or(0.2, |delay| delay.0),
            damage_delay,
            by_companion: data.by_companion,
            area: data.area.map(|area| area.0),
            needs_line_of_sight: data.line_of_sight.unwrap_or(true),
            damage: data.damage.as_ref().map(|damage| damage.over(usual_damage, library)),
            on_impact: data
                .on_impact
                .iter()
                .filter_map(|own| Volley::compile(own, library))
                .collect(),
            launch: data.launch.as_ref().and_then(|own| Volley::compile(own, library)),
            companion: data.companion.as_ref().and_then(|own| own.compile(library)),
            composer,
        }
    }
}

impl SectionData {
    fn misuse(&self, target: Targeting) -> Option<String> {
        let scheduled = [
            ("damage", self.damage.is_some()),
            ("on_impact", !self.on_impact.is_empty()),
            ("damage_delay", self.damage_delay.is_some()),
            ("line_of_sight", self.line_of_sight.is_some()),
            ("delayed_hit", self.delayed_hit),
        ];
        let mut scheduled = scheduled.into_iter().chain(self.composer.flight_keys());
        match scheduled.find(|(_, is_used)| *is_used && self.launch.is_some()) {
            Some((key, _)) => Some(format!(
                "what `launch` launches flies and hurts by its own file; remove `{key}`"
            )),
            None if self.attack_duration.is_some() && self.action.is_none() => {
                Some("`attack_duration` stretches a `move`; add one".into())
            }
            None if self.damage.is_some() && self.area.is_none() && matches!(target, Targeting::Ground | Targeting::Caster) => {
                Some("this skill aims at no foe, so its `damage` needs an `area`; add one".into())
            }
            None if [self.delayed_hit, self.damage_delay.is_some(), self.composer.is_timed()].iter().filter(|&&is_used| is_used).count() > 1 => {
                Some("`delayed_hit`, `damage_delay` and the composer's `flight_time` or `speed` each time the flight; keep one".into())
            }
            None if self.delayed_hit && self.composer.has_path() => {
                Some("with `delayed_hit` the effect flies itself; remove `path`".into())
            }
            None => None,
        }
    }
}

impl CompanionData {
    fn compile(&self, library: &mut Library) -> Option<Companion> {
        let skill = |name| library.loader.refer_in("skills", "skill", name);
        Some(Companion {
            casts: self.casts.iter().filter_map(skill).collect(),
            fx: library.script(&self.fx)?,
            life: ticks(self.life.0),
            offset: self.offset.unwrap_or(Vec3::new(0.7, 1.9, 0.0)),
            pause: ticks(self.pause.map_or(1.0, |pause| pause.0)),
        })
    }
}
