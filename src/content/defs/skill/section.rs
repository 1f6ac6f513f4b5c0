//! A section: one attack of a skill, with its own animation, timing, targets and composer.

use glam::Vec3;
use schemars::JsonSchema;
use serde::Deserialize;

use super::Skill;
use super::composer::{Composer, ComposerData, FlightTime};
use super::targeting::Targeting;
use crate::content::Id;
use crate::content::context::LoadContext;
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
    /// When the section starts, in seconds after the cast's release.
    at: NonNegative,
    /// The move that the caster plays. Without it, the casting move continues.
    #[serde(rename = "move")]
    action: Option<Name>,
    /// Stretches `move` to last this many seconds.
    attack_duration: Option<Positive>,
    /// Seconds until the section fires. An entry such as `{ at = 6, fire = true }` in the move's
    /// timeline overrides it. Default: 0.2.
    fire_delay: Option<NonNegative>,
    /// Scheduled: the flight time in seconds, if the composer does not set one. Default: 1.
    damage_delay: Option<NonNegative>,
    /// Whether the attack starts from the caster's companion, if there is one.
    by_companion: bool,
    /// Also targets every enemy within this many metres of the target or aim point at release.
    area: Option<Positive>,
    /// Scheduled: whether to skip a target that level geometry hides at release. A skipped target
    /// gets no `on_impact` either. Default: true.
    line_of_sight: Option<bool>,
    /// Scheduled: the fly effect moves itself, and the damage lands with its `PrimeHit`. The
    /// `TrackRate` of its `Prime` node sets the timing.
    delayed_hit: bool,
    /// Scheduled: the damage to each target. It is not melee by default.
    damage: Option<DamageData>,
    /// Scheduled: volleys to launch where each shot lands, which on a fighter is its chest. Use it
    /// for an explosion or a field that can be dodged.
    on_impact: Vec<Spanned<VolleyData>>,
    /// Launches real projectiles from `fly_start` at each target. Without this key, the section is
    /// scheduled: its shots are timed, and always land.
    launch: Option<Spanned<VolleyData>>,
    /// Scheduled: a companion to summon when the shot lands.
    companion: Option<CompanionData>,
    /// The section's flight and impact effects.
    composer: ComposerData,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(title = "Companion")]
struct CompanionData {
    /// The effect that represents the companion.
    fx: Name,
    /// Its lifetime, in seconds.
    life: Positive,
    /// Its offset from its owner, in metres. Default: `[0.7, 1.9, 0]`.
    #[serde(default, deserialize_with = "vector")]
    #[schemars(with = "[f32; 3]")]
    offset: Option<Vec3>,
    /// The skills that it casts, in rotation.
    casts: Vec<Name>,
    /// Seconds between casts. Default: 1.
    pause: Option<Positive>,
}

#[derive(Debug)]
pub struct Section {
    /// Ticks after the cast's release.
    pub at: u32,
    /// The move that the caster plays.
    pub action: Option<Id<Move>>,
    /// Seconds that the move is stretched to.
    pub attack_duration: Option<f32>,
    /// Seconds until it fires, unless its move has a `fire` marker.
    pub fire_delay: f32,
    pub damage_delay: f32,
    pub by_companion: bool,
    /// The radius in metres around the cast's target within which every enemy is also a target.
    pub area: Option<f32>,
    pub needs_line_of_sight: bool,
    /// The total damage to each target, over all shots.
    pub damage: Option<Damage>,
    pub on_impact: Vec<Volley>,
    /// Real projectiles, which replace the scheduled shot.
    pub launch: Option<Volley>,
    pub companion: Option<Companion>,
    pub composer: Composer,
}

/// A summoned effect that follows its owner and casts skills automatically.
#[derive(Debug)]
pub struct Companion {
    pub fx: Id<Script>,
    /// Ticks.
    pub life: u32,
    /// Relative to the owner's feet, in the owner's local space.
    pub offset: Vec3,
    /// Cast in rotation.
    pub casts: Vec<Id<Skill>>,
    pub pause: u32,
}

impl Section {
    pub(super) fn compile(
        spanned: &Spanned<SectionData>,
        target: Targeting,
        context: &mut LoadContext,
    ) -> Self {
        let data = spanned.get_ref();
        let error = data.validation_error(target).or_else(|| data.composer.validation_error());
        if let Some(message) = error {
            context.loader.error(spanned.span(), message);
        }
        let damage_delay = data.damage_delay.map_or(1.0, |delay| delay.0);
        let mut composer = data.composer.compile(context, damage_delay);
        if data.delayed_hit {
            let script = composer.fly_fx.and_then(|fx| context.scripts.table.get(fx));
            match script.and_then(Script::prime_rate) {
                Some(rate) => composer.flight_time = FlightTime::Scripted(rate),
                None => context.loader.error(
                    spanned.span(),
                    "`delayed_hit` needs a `fly_fx` with a node named `Prime` that has a `TrackRate`",
                ),
            }
        }
        let default_damage = Damage { melee: false, ..Damage::default() };
        Self {
            at: ticks(data.at.0),
            action: data.action.as_ref().map(|name| context.loader.names.intern(name.get_ref())),
            attack_duration: data.attack_duration.map(|seconds| seconds.0),
            fire_delay: data.fire_delay.map_or(0.2, |delay| delay.0),
            damage_delay,
            by_companion: data.by_companion,
            area: data.area.map(|area| area.0),
            needs_line_of_sight: data.line_of_sight.unwrap_or(true),
            damage: data.damage.as_ref().map(|damage| damage.merge_over(default_damage, context)),
            on_impact: data
                .on_impact
                .iter()
                .filter_map(|volley| Volley::compile(volley, context))
                .collect(),
            launch: data.launch.as_ref().and_then(|volley| Volley::compile(volley, context)),
            companion: data.companion.as_ref().and_then(|companion| companion.compile(context)),
            composer,
        }
    }
}

impl SectionData {
    fn validation_error(&self, target: Targeting) -> Option<String> {
        let scheduled = [
            ("damage", self.damage.is_some()),
            ("on_impact", !self.on_impact.is_empty()),
            ("damage_delay", self.damage_delay.is_some()),
            ("line_of_sight", self.line_of_sight.is_some()),
            ("delayed_hit", self.delayed_hit),
        ];
        let mut scheduled = scheduled.into_iter().chain(self.composer.flight_keys());
        let conflict = scheduled.find(|(_, is_used)| *is_used && self.launch.is_some());
        let has_no_target = matches!(target, Targeting::Ground | Targeting::Caster);
        let timings = [self.delayed_hit, self.damage_delay.is_some(), self.composer.is_timed()];
        if let Some((key, _)) = conflict {
            Some(format!(
                "with `launch`, the projectile's file sets the flight and the damage; remove `{key}`"
            ))
        } else if self.attack_duration.is_some() && self.action.is_none() {
            Some("`attack_duration` stretches a `move`; add one".into())
        } else if self.damage.is_some() && self.area.is_none() && has_no_target {
            Some("this skill aims at no foe, so its `damage` needs an `area`; add one".into())
        } else if timings.iter().filter(|&&is_used| is_used).count() > 1 {
            let keys = "`delayed_hit`, `damage_delay` and the composer's `flight_time` or `speed`";
            Some(format!("{keys} all set the flight time; keep one"))
        } else if self.delayed_hit && self.composer.has_path() {
            Some("with `delayed_hit`, the effect controls its own flight; remove `path`".into())
        } else {
            None
        }
    }
}

impl CompanionData {
    fn compile(&self, context: &mut LoadContext) -> Option<Companion> {
        let skill = |name| context.loader.resolve_in_folder("skills", "skill", name);
        Some(Companion {
            casts: self.casts.iter().filter_map(skill).collect(),
            fx: context.script(&self.fx)?,
            life: ticks(self.life.0),
            offset: self.offset.unwrap_or(Vec3::new(0.7, 1.9, 0.0)),
            pause: ticks(self.pause.map_or(1.0, |pause| pause.0)),
        })
    }
}
