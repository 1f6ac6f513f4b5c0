//! `data/projectiles/NAME.toml`: something that flies or lingers, and hurts what it meets.

mod area;
mod conditions;
mod look;
mod mover;
mod payload;
mod volley;

use serde::Deserialize;
use toml::Spanned;

pub use area::{Area, Shape};
pub use conditions::{Condition, Conditions};
pub use look::Look;
pub use mover::{Ballistic, Interpolated, Mover, Solver, Tracking};
pub use payload::{Moment, Payload};
pub use volley::{Volley, VolleyData};

use super::damage::{Damage, DamageData};
use super::data::values::{NonNegative, Numbers};
use super::level::{Collider, Faction, Terrain};
use super::library::Library;
use super::{Id, Loader, Problem, Table};

/// Generations of projectiles that one launch may lead to.
pub const MOST_GENERATIONS: u8 = 8;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct ProjectileData {
    radius: Option<NonNegative>,
    life: Option<NonNegative>,
    health: Option<std::num::NonZeroU32>,
    repetition: Repetition,
    damage_cooldown: NonNegative,
    hits: Filter,
    obstacles: Obstacles,
    obstacle_radius: NonNegative,
    trace_only_on_arrival: bool,
    face_velocity: Option<bool>,
    turn_rate: NonNegative,
    target_spread: Option<Numbers<2>>,
    hit_from_instigator: bool,
    reflects: Option<bool>,
    pool: bool,
    remove_on: Option<Spanned<Vec<Condition>>>,
    apply_on: Option<Vec<Condition>>,
    events: Option<Vec<Told>>,
    damage: DamageData,
    straight: Option<Spanned<mover::Straight>>,
    interpolated: Option<Spanned<Interpolated>>,
    ballistic: Option<Spanned<mover::BallisticData>>,
    tracking: Option<Spanned<Tracking>>,
    carried: Option<Spanned<bool>>,
    radial: Option<Spanned<area::AreaData>>,
    beam: Option<Spanned<area::AreaData>>,
    look: look::LookData,
    on_birth: payload::PayloadData,
    on_hit: payload::PayloadData,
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
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Repetition {
    /// Never.
    #[default]
    OnceForever,
    /// Once the fighter has left it.
    OncePerOverlap,
    /// Each time that its cooldown runs out.
    Periodic,
    /// It hurts nobody at all.
    None,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Filter {
    #[default]
    Foes,
    Allies,
    Everyone,
    Nobody,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Obstacles {
    /// What stops blades and sight.
    #[default]
    Solid,
    /// That, and the barriers that stop only fighters.
    Barriers,
    None,
}

#[derive(PartialEq, Deserialize)]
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
    fn idle_key(&self, mover: &Mover) -> Option<&'static str> {
        let arrives = !matches!(mover, Mover::Static | Mover::Straight(_));
        let can_hold = |condition: &Condition| match condition {
            Condition::HitAgent => self.hits != Filter::Nobody,
            Condition::Arrived => arrives,
            _ => true,
        };
        let is_applied =
            self.apply_on.as_deref().unwrap_or(&[Condition::HitAgent]).iter().any(can_hold);
        if self.trace_only_on_arrival && !arrives {
            Some(
                "this projectile never arrives, so with `trace_only_on_arrival` it touches nothing",
            )
        } else if !is_applied && (self.radial.is_some() || self.beam.is_some()) {
            Some(
                "nothing in its `apply_on` can happen, so its area never hurts; a blast wants `life_expired`, and a field `every_tick`",
            )
        } else {
            None
        }
    }
}

impl Projectile {
    pub(super) fn load(library: &mut Library, name: &str) -> Option<Self> {
        use Condition::*;
        let data: ProjectileData = library.loader.thing("projectiles", name)?;
        let mover = Mover::choose(&mut library.loader, &data);
        let usual_ends = vec![LifeExpired, NoHealth, HitObstacle, Arrived];
        let ends = data.remove_on.as_ref().map_or(&usual_ends, Spanned::get_ref);
        if let Some(written) = data.remove_on.as_ref().filter(|_| !ends.contains(&LifeExpired)) {
            library.loader.warn(written.span(), "without `life_expired`, it may last for ever");
        }
        if let Some(message) = mover.as_ref().and_then(|mover| data.idle_key(mover)) {
            library
                .loader
                .problems
                .push(Problem::warning(&format!("data/projectiles/{name}.toml"), message));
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
pub(super) fn warn_of_cycles(loader: &mut Loader, projectiles: &Table<Projectile>) {
    for (id, own) in projectiles.iter() {
        let (mut seen, mut open) = (Vec::new(), own.children().collect::<Vec<_>>());
        while let Some(next) = open.pop() {
            if !seen.contains(&next) {
                seen.push(next);
                open.extend(projectiles.get(next).into_iter().flat_map(Projectile::children));
            }
        }
        if seen.contains(&id) {
            let file = format!("data/projectiles/{}.toml", loader.names.text(id));
            let message = format!(
                "this projectile spawns itself without end; the game stops it after {MOST_GENERATIONS} generations"
            );
            loader.problems.push(Problem::warning(&file, message));
        }
    }
}
