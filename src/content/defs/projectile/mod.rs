//! `data/projectiles/NAME.toml`: something that flies or lingers, and damages what it touches.

mod area;
mod conditions;
mod filter;
mod look;
mod mover;
mod payload;
mod volley;

use std::collections::HashSet;

use schemars::JsonSchema;
use serde::Deserialize;

pub use area::{Area, AreaShape};
pub use conditions::{ProjectileCondition, ProjectileConditions};
pub use filter::{HitFilter, Obstacles};
pub use mover::{Ballistic, BallisticSolver, Mover};
pub use payload::{Payload, PayloadTrigger};
pub use volley::{Volley, VolleyData, VolleyPattern};

use super::damage::{Damage, DamageData};
use crate::content::context::LoadContext;
use crate::content::data::Spanned;
use crate::content::data::values::{NonNegative, Numbers};
use crate::content::rulebook::{RuleList, RuleSet, Scope, Trigger};
use crate::content::{Id, Loader, Table};
use look::{ProjectileLook, ProjectileLookData};
use mover::{Interpolated, MoverKeys, Tracking};

/// The maximum depth of projectiles that spawn other projectiles.
pub const MAX_GENERATIONS: u8 = 8;

#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(title = "Projectile")]
pub struct ProjectileData {
    /// The radius of its hitbox, a sphere that is swept against fighters, in metres. Default: 0.1.
    radius: Option<NonNegative>,
    /// Its lifetime in seconds. With 0, it lasts for one tick, like an explosion. Default: 5.
    life: Option<NonNegative>,
    /// The number of contacts that use it up. More than 1 makes it pierce. Default: 1.
    health: Option<std::num::NonZeroU32>,
    /// When it can damage the same fighter again. Default: `once_forever`.
    repetition: Repetition,
    /// Seconds after dealing damage during which it damages nobody. To damage the same fighter
    /// again, it also needs a `repetition`.
    damage_cooldown: NonNegative,
    /// Which fighters its hitbox can touch. It never touches its launcher, or dead or invulnerable
    /// fighters. Default: `foes`.
    hits: HitFilter,
    /// Which level geometry stops it. Default: `solid`.
    obstacles: Obstacles,
    /// The radius of the sphere that is swept against the level, in metres. 0 makes it a ray.
    obstacle_radius: NonNegative,
    /// If true, it passes through everything until the tick on which it arrives.
    trace_only_on_arrival: bool,
    /// Whether it turns to face its direction of travel. Default: true.
    face_velocity: Option<bool>,
    /// With `face_velocity`, it turns by `turn_rate` / 60 of the remaining angle each tick. 0 turns
    /// instantly.
    turn_rate: NonNegative,
    /// The maximum random error in its aim point, as `[horizontal, vertical]` in metres.
    /// Default: `[0, 0]`.
    target_spread: Option<Numbers<2>>,
    /// Whether guards and knockback treat the hit as coming from the launcher's position.
    hit_from_instigator: bool,
    /// Whether a parry reflects it straight back at its launcher, at 14 m/s or more. It then
    /// belongs to the fighter who parried. Otherwise a parry only blocks it. Default: true.
    reflects: Option<bool>,
    /// Whether its entity is pooled for reuse. This helps only with tens of thousands of
    /// projectiles.
    pool: bool,
    /// It is removed when any of these conditions holds. Default: `life_expired`, `no_health`,
    /// `hit_obstacle` and `arrived`.
    remove_on: Option<Spanned<Vec<ProjectileCondition>>>,
    /// It deals damage when any of these conditions holds. Default: `hit_agent`.
    apply_on: Option<Vec<ProjectileCondition>>,
    /// Which of the `projectile_hit` and `projectile_death` events it emits. Default: both.
    events: Option<Vec<ReportedEvent>>,
    /// Its damage. A projectile that a weapon shoots uses the weapon's damage instead.
    /// Default: `amount` 100, not melee, `crit_chance` 0.1.
    damage: DamageData,
    /// Mover: it flies in a straight line, and never arrives.
    straight: Option<Spanned<mover::StraightData>>,
    /// Mover: it follows a living target, and always arrives unless something is in the way.
    interpolated: Option<Spanned<Interpolated>>,
    /// Mover: it flies in an arc under gravity, and arrives when it passes the aim point. If the
    /// target is out of range or straight above, nothing is launched and the log says so.
    ballistic: Option<Spanned<mover::BallisticData>>,
    /// Mover: it homes in on the target, and arrives when it passes within `radius`.
    tracking: Option<Spanned<Tracking>>,
    /// Mover: it stays at a skill's `fly_start` and points along the caster's aim. It arrives when
    /// the cast ends, or immediately if no move cast it.
    carried: Option<Spanned<bool>>,
    /// An area of effect that damages every fighter around the projectile.
    radial: Option<Spanned<area::AreaData>>,
    /// An area of effect that damages every fighter along a line, piercing them all.
    beam: Option<Spanned<area::AreaData>>,
    /// How it is drawn.
    look: ProjectileLookData,
    /// What it spawns and plays when it is launched.
    on_birth: payload::PayloadData,
    /// What it spawns and plays when it deals damage.
    on_hit: payload::PayloadData,
    /// What it spawns and plays when it is removed.
    on_removal: payload::PayloadData,
    /// Rules for its own hits and its end. `self` is whoever launched it.
    rules: RuleList,
}

#[derive(Debug)]
pub struct Projectile {
    pub radius: f32,
    /// Seconds.
    pub life: f32,
    /// The number of contacts that use it up.
    pub health: u32,
    pub repetition: Repetition,
    /// Seconds after dealing damage during which it deals no more.
    pub damage_cooldown: f32,
    pub hits: HitFilter,
    pub obstacles: Obstacles,
    pub obstacle_radius: f32,
    pub trace_only_on_arrival: bool,
    pub face_velocity: bool,
    /// The fraction of the remaining angle that it turns in a second. Zero turns instantly.
    pub turn_rate: f32,
    /// The maximum horizontal and vertical error in its aim point, in metres.
    pub target_spread: [f32; 2],
    pub hit_from_instigator: bool,
    /// Whether a parry reflects it.
    pub reflects: bool,
    pub pool: bool,
    pub remove_on: ProjectileConditions,
    pub apply_on: ProjectileConditions,
    pub emits_hit_events: bool,
    pub emits_death_events: bool,
    pub damage: Damage,
    pub mover: Mover,
    /// Without an area, it damages only the fighters that it touches.
    pub area: Option<Area>,
    pub look: ProjectileLook,
    pub rules: RuleSet,
    /// Indexed by [`PayloadTrigger`].
    payloads: [Payload; 3],
}

/// When a projectile can damage the same fighter again.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Repetition {
    /// Never.
    #[default]
    OnceForever,
    /// After the fighter has been at least 0.1 m clear of it.
    OncePerOverlap,
    /// Each time that its cooldown runs out.
    Periodic,
    /// It damages nobody at all, and never runs `on_hit`.
    None,
}

#[derive(PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum ReportedEvent {
    Hit,
    Death,
}

impl ProjectileData {
    fn mover_keys(&self) -> MoverKeys<'_> {
        let Self { straight, interpolated, ballistic, tracking, carried, .. } = self;
        MoverKeys { straight, interpolated, ballistic, tracking, carried }
    }

    /// A warning about keys that can have no effect: the keys, and the message.
    fn ineffective_key(&self, mover: &Mover) -> Option<(&'static [&'static str], &'static str)> {
        let arrives = !matches!(mover, Mover::Static | Mover::Straight(_));
        let can_hold = |condition: &ProjectileCondition| match condition {
            ProjectileCondition::HitAgent => self.hits != HitFilter::Nobody,
            ProjectileCondition::Arrived => arrives,
            _ => true,
        };
        let is_applied = self
            .apply_on
            .as_deref()
            .unwrap_or(&[ProjectileCondition::HitAgent])
            .iter()
            .any(can_hold);
        if self.trace_only_on_arrival && !arrives {
            Some((
                &["trace_only_on_arrival"],
                "this projectile never arrives, so with `trace_only_on_arrival` it touches nothing; remove that, or give it a mover with a target",
            ))
        } else if !is_applied && (self.radial.is_some() || self.beam.is_some()) {
            Some((
                if self.apply_on.is_some() { &["apply_on"] } else { &["hits"] },
                "nothing in its `apply_on` can happen, so its area never deals damage; use `life_expired` for a blast, or `every_tick` for a field",
            ))
        } else {
            None
        }
    }
}

impl Projectile {
    pub(in crate::content) fn load(context: &mut LoadContext, name: &str) -> Option<Self> {
        use ProjectileCondition::*;
        let data: ProjectileData = context.loader.read_definition("projectiles", name)?;
        let mover = Mover::compile(&mut context.loader, data.mover_keys());
        let default_remove_on = vec![LifeExpired, NoHealth, HitObstacle, Arrived];
        let remove_on = data.remove_on.as_ref().map_or(&default_remove_on, Spanned::get_ref);
        if let Some(spanned) = data.remove_on.as_ref().filter(|_| !remove_on.contains(&LifeExpired))
        {
            context
                .loader
                .warn(spanned.span(), "without `life_expired`, it may last for ever; add that");
        }
        if let Some((keys, message)) = mover.as_ref().and_then(|mover| data.ineffective_key(mover))
        {
            context.loader.warn_at_keys("projectiles", name, keys, message);
        }
        let default_damage =
            Damage { amount: 100.0, melee: false, crit_chance: 0.1, ..Damage::default() };
        let id = context.loader.names.intern(name);
        let rules = context.rule_set(&data.rules, Scope::Projectile(id));
        let reports = |event| data.events.as_ref().is_none_or(|events| events.contains(&event));
        Some(Self {
            radius: data.radius.map_or(0.1, |radius| radius.0),
            life: data.life.map_or(5.0, |life| life.0),
            health: data.health.map_or(1, u32::from),
            repetition: data.repetition,
            damage_cooldown: data.damage_cooldown.0,
            hits: data.hits,
            obstacles: data.obstacles,
            obstacle_radius: data.obstacle_radius.0,
            trace_only_on_arrival: data.trace_only_on_arrival,
            face_velocity: data.face_velocity.unwrap_or(true),
            turn_rate: data.turn_rate.0,
            target_spread: data.target_spread.as_ref().map_or([0.0; 2], |spread| spread.0),
            hit_from_instigator: data.hit_from_instigator,
            reflects: data.reflects.unwrap_or(true),
            pool: data.pool,
            remove_on: ProjectileConditions::of(remove_on),
            apply_on: ProjectileConditions::of(data.apply_on.as_deref().unwrap_or(&[HitAgent])),
            emits_hit_events: reports(ReportedEvent::Hit)
                || rules.triggers.has(Trigger::ProjectileHit),
            emits_death_events: reports(ReportedEvent::Death)
                || rules.triggers.has(Trigger::ProjectileDeath),
            rules,
            damage: data.damage.merge_over(default_damage, context),
            area: Area::compile(&mut context.loader, data.radial.as_ref(), data.beam.as_ref()),
            look: data.look.compile(context),
            payloads: [&data.on_birth, &data.on_hit, &data.on_removal]
                .map(|payload| payload.compile(context)),
            mover: mover?,
        })
    }

    pub fn payload(&self, moment: PayloadTrigger) -> &Payload {
        &self.payloads[moment as usize]
    }

    pub fn children(&self) -> impl Iterator<Item = Id<Self>> {
        self.payloads.iter().flat_map(|payload| &payload.volleys).map(|volley| volley.projectile)
    }
}

/// A projectile that spawns itself is cut off at run time, which its author may not expect.
pub(in crate::content) fn warn_of_cycles(loader: &mut Loader, projectiles: &Table<Projectile>) {
    for (id, projectile) in projectiles.iter() {
        let (mut visited, mut pending) =
            (HashSet::new(), projectile.children().collect::<Vec<_>>());
        while let Some(next) = pending.pop() {
            if visited.insert(next) {
                pending.extend(projectiles.get(next).into_iter().flat_map(Projectile::children));
            }
        }
        if visited.contains(&id) {
            let name = loader.names.text(id).to_owned();
            let message = format!(
                "this projectile spawns itself without end, and the game stops it after {MAX_GENERATIONS} generations; end the chain with another projectile"
            );
            let keys = ["on_birth.projectiles", "on_hit.projectiles", "on_removal.projectiles"];
            loader.warn_at_keys("projectiles", &name, &keys, &message);
        }
    }
}
