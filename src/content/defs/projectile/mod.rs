//! `data/projectiles/NAME.toml`: something that flies or lingers, and hurts what it meets.

mod area;
mod conditions;
mod look;
mod mover;
mod payload;
mod volley;

use std::collections::HashSet;

use schemars::JsonSchema;
use serde::Deserialize;

pub use area::{Area, Shape};
pub use conditions::{Condition, Conditions};
pub use look::Look;
pub use mover::{Ballistic, Interpolated, Mover, Solver, Tracking};
pub use payload::{Moment, Payload};
pub use volley::{Volley, VolleyData};

use super::damage::{Damage, DamageData};
use super::level::{Faction, Terrain};
use crate::content::context::Library;
use crate::content::data::Spanned;
use crate::content::data::values::{NonNegative, Numbers};
use crate::content::{Id, Loader, Table};
use crate::physics::Collider;

/// Generations of projectiles that one launch may lead to.
pub const MAX_GENERATIONS: u8 = 8;

#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(title = "Projectile")]
pub struct ProjectileData {
    /// Of the ball that is swept against fighters, in metres. Default: 0.1.
    radius: Option<NonNegative>,
    /// Seconds. With 0 it lasts for one tick, as a blast does. Default: 5.
    life: Option<NonNegative>,
    /// Contacts that it takes to use it up. More makes it pierce. Default: 1.
    health: Option<std::num::NonZeroU32>,
    /// When it may hurt the same fighter again. Default: `once_forever`.
    repetition: Repetition,
    /// Seconds after hurting anyone in which it hurts nobody. To hurt the same fighter again it
    /// also needs a `repetition`.
    damage_cooldown: NonNegative,
    /// Whom the ball can touch. Never its own launcher, the dead or the invulnerable.
    /// Default: `foes`.
    hits: Filter,
    /// What stops it. Default: `solid`.
    obstacles: Obstacles,
    /// Of the ball that is swept against the level, in metres. 0 is a ray.
    obstacle_radius: NonNegative,
    /// It passes through everything until the tick on which it arrives.
    trace_only_on_arrival: bool,
    /// Whether it turns to face its way. Default: true.
    face_velocity: Option<bool>,
    /// In facing its way, it closes `turn_rate` / 60 of the angle each tick. 0 snaps.
    turn_rate: NonNegative,
    /// Metres, level and vertical, by which its aim strays. Default: `[0, 0]`.
    target_spread: Option<Numbers<2>>,
    /// Guards and pushes reckon the blow as from its launcher.
    hit_from_instigator: bool,
    /// A parry sends it straight back at its launcher, as the parrier's own and at 14 m/s or more.
    /// Otherwise a parry only blocks it. Default: true.
    reflects: Option<bool>,
    /// Its entity is kept for reuse. That helps only with tens of thousands.
    pool: bool,
    /// It ends when any of these holds. Default: `life_expired`, `no_health`, `hit_obstacle` and
    /// `arrived`.
    remove_on: Option<Spanned<Vec<Condition>>>,
    /// It hurts when any of these holds. Default: `hit_agent`.
    apply_on: Option<Vec<Condition>>,
    /// Which of `projectile_hit` and `projectile_death` it reports. Default: both.
    events: Option<Vec<Told>>,
    /// Its damage. What a weapon shoots takes the weapon's instead. Default: `amount` 100, not
    /// melee, `crit_chance` 0.1.
    damage: DamageData,
    /// A mover: it flies straight on, and never arrives.
    straight: Option<Spanned<mover::Straight>>,
    /// A mover: it follows a living target, and so arrives at it unless something is in the way.
    interpolated: Option<Spanned<Interpolated>>,
    /// A mover: it is lobbed, and arrives on passing the aim point. Nothing is launched if the
    /// target is out of reach or straight above; the log says so.
    ballistic: Option<Spanned<mover::BallisticData>>,
    /// A mover: it steers, and arrives on passing within `radius` of the target.
    tracking: Option<Spanned<Tracking>>,
    /// A mover: it rides on a skill's `fly_start` and points along the caster's aim. It arrives
    /// when the cast ends, or at once if no move cast it.
    carried: Option<Spanned<bool>>,
    /// It hurts all those round it.
    radial: Option<Spanned<area::AreaData>>,
    /// It hurts all those along a line, which pierces.
    beam: Option<Spanned<area::AreaData>>,
    /// How it is drawn.
    look: look::LookData,
    /// What happens as it is launched.
    on_birth: payload::PayloadData,
    /// What happens as it hurts.
    on_hit: payload::PayloadData,
    /// What happens as it ends.
    on_removal: payload::PayloadData,
}

#[derive(Debug)]
pub struct Projectile {
    pub radius: f32,
    /// Seconds.
    pub life: f32,
    /// The contact that leaves it with none.
    pub health: u32,
    pub repetition: Repetition,
    /// Seconds after dealing damage in which it deals no more.
    pub damage_cooldown: f32,
    pub hits: Filter,
    pub obstacles: Obstacles,
    pub obstacle_radius: f32,
    pub trace_only_on_arrival: bool,
    pub face_velocity: bool,
    /// The share of the way to its goal that it turns in a second. Zero snaps.
    pub turn_rate: f32,
    /// Metres, level and vertical, by which its aim strays.
    pub target_spread: [f32; 2],
    pub hit_from_instigator: bool,
    /// A parry sends it back.
    pub reflects: bool,
    pub pool: bool,
    pub remove_on: Conditions,
    pub apply_on: Conditions,
    pub tells_of_hits: bool,
    pub tells_of_death: bool,
    pub damage: Damage,
    pub mover: Mover,
    /// With none, it hurts only whom it touches.
    pub area: Option<Area>,
    pub look: Look,
    /// By [`Moment`].
    payloads: [Payload; 3],
}

/// When it may hurt the same fighter again.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Repetition {
    /// Never.
    #[default]
    OnceForever,
    /// Once the fighter has been 0.1 m clear of it.
    OncePerOverlap,
    /// Each time that its cooldown runs out.
    Periodic,
    /// It hurts nobody at all, and never runs `on_hit`.
    None,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Filter {
    #[default]
    Foes,
    Allies,
    Everyone,
    Nobody,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Obstacles {
    /// What stops blades and sight.
    #[default]
    Solid,
    /// That, and the barriers that stop only fighters.
    Barriers,
    None,
}

#[derive(PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum Told {
    Hit,
    Death,
}

impl Filter {
    pub fn admits(self, own: Faction, other: Faction) -> bool {
        match self {
            Self::Foes => own.opposes(other),
            Self::Allies => own == other,
            Self::Everyone => true,
            Self::Nobody => false,
        }
    }
}

impl Obstacles {
    pub fn of(self, terrain: &Terrain) -> Option<&Collider> {
        match self {
            Self::Solid => Some(&terrain.solid),
            Self::Barriers => Some(&terrain.walls),
            Self::None => None,
        }
    }
}

impl ProjectileData {
    fn idle_key(&self, mover: &Mover) -> Option<(&'static [&'static str], &'static str)> {
        let arrives = !matches!(mover, Mover::Static | Mover::Straight(_));
        let can_hold = |condition: &Condition| match condition {
            Condition::HitAgent => self.hits != Filter::Nobody,
            Condition::Arrived => arrives,
            _ => true,
        };
        let is_applied =
            self.apply_on.as_deref().unwrap_or(&[Condition::HitAgent]).iter().any(can_hold);
        if self.trace_only_on_arrival && !arrives {
            Some((
                &["trace_only_on_arrival"],
                "this projectile never arrives, so with `trace_only_on_arrival` it touches nothing; remove that, or give it a mover with a target",
            ))
        } else if !is_applied && (self.radial.is_some() || self.beam.is_some()) {
            Some((
                if self.apply_on.is_some() { &["apply_on"] } else { &["hits"] },
                "nothing in its `apply_on` can happen, so its area never hurts; a blast wants `life_expired`, and a field `every_tick`",
            ))
        } else {
            None
        }
    }
}

impl Projectile {
    pub(in crate::content) fn load(library: &mut Library, name: &str) -> Option<Self> {
        use Condition::*;
        let data: ProjectileData = library.loader.thing("projectiles", name)?;
        let mover = Mover::choose(&mut library.loader, &data);
        let usual_ends = vec![LifeExpired, NoHealth, HitObstacle, Arrived];
        let ends = data.remove_on.as_ref().map_or(&usual_ends, Spanned::get_ref);
        if let Some(written) = data.remove_on.as_ref().filter(|_| !ends.contains(&LifeExpired)) {
            library
                .loader
                .warn(written.span(), "without `life_expired`, it may last for ever; add that");
        }
        if let Some((keys, message)) = mover.as_ref().and_then(|mover| data.idle_key(mover)) {
            library.loader.warn_of_keys("projectiles", name, keys, message);
        }
        let usual_damage =
            Damage { amount: 100.0, melee: false, crit_chance: 0.1, ..Damage::default() };
        let tells_of = |told| data.events.as_ref().is_none_or(|events| events.contains(&told));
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
            remove_on: Conditions::of(ends),
            apply_on: Conditions::of(data.apply_on.as_deref().unwrap_or(&[HitAgent])),
            tells_of_hits: tells_of(Told::Hit),
            tells_of_death: tells_of(Told::Death),
            damage: data.damage.over(usual_damage, library),
            area: Area::choose(&mut library.loader, &data),
            look: data.look.compile(library),
            payloads: [&data.on_birth, &data.on_hit, &data.on_removal]
                .map(|payload| payload.compile(library)),
            mover: mover?,
        })
    }

    pub fn payload(&self, moment: Moment) -> &Payload {
        &self.payloads[moment as usize]
    }

    pub fn children(&self) -> impl Iterator<Item = Id<Self>> {
        self.payloads.iter().flat_map(|payload| &payload.volleys).map(|volley| volley.projectile)
    }
}

/// A projectile that leads back to itself is cut off in play, which its author may not expect.
pub(in crate::content) fn warn_of_cycles(loader: &mut Loader, projectiles: &Table<Projectile>) {
    for (id, own) in projectiles.iter() {
        let (mut seen, mut open) = (HashSet::new(), own.children().collect::<Vec<_>>());
        while let Some(next) = open.pop() {
            if seen.insert(next) {
                open.extend(projectiles.get(next).into_iter().flat_map(Projectile::children));
            }
        }
        if seen.contains(&id) {
            let name = loader.names.text(id).to_owned();
            let message = format!(
                "this projectile spawns itself without end, and the game stops it after {MAX_GENERATIONS} generations; end the chain with another projectile"
            );
            let keys = ["on_birth.projectiles", "on_hit.projectiles", "on_removal.projectiles"];
            loader.warn_of_keys("projectiles", &name, &keys, &message);
        }
    }
}
