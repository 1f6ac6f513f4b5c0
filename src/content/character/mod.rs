//! `data/characters/NAME.toml`: anyone who fights, whether the player or the game steers them.

mod behaviour;
mod clips;
mod costume;
mod lints;
mod locomotion;
mod reactions;
mod rig;
mod shows;
mod stance;
mod tuning;
mod zones;

use glam::Vec3;
use serde::Deserialize;

pub use behaviour::{Attack, Behaviour, Defence, Phase};
pub use clips::{Clips, Motion};
pub use locomotion::{Locomotion, Posture};
pub use reactions::{Flinch, Side, Situation};
pub use rig::{HookData, Rig};
pub use stance::{Stance, Weapon};
pub use tuning::{Build, Guard, Mana, Movement, PainRules, Resist, Stamina};
pub use zones::{Volume, Zone};

use super::data::Name;
use super::data::values::{Named, Positive, Rotation};
use super::level::Ability;
use super::library::{Library, Show, ShowData};
use super::moves::MoveData;
use super::weapon::{TracerData, WeaponData};
use super::{Id, Table};
use shows::Shows;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct CharacterData {
    title: Option<String>,
    #[serde(default)]
    role: Role,
    model: Name,
    model_scale: Option<Positive>,
    #[serde(default)]
    model_rotation: Rotation,
    #[serde(default, deserialize_with = "crate::content::data::values::vector")]
    model_offset: Vec3,
    scale: Option<Positive>,
    #[serde(default)]
    hide: Vec<Name>,
    #[serde(default)]
    clips: Vec<Name>,
    fps: Option<Positive>,
    root_joint: Option<Name>,
    upper_body: Option<Name>,
    #[serde(default)]
    feet: Vec<Name>,
    #[serde(default)]
    look: Vec<Name>,
    #[serde(default)]
    hooks: Named<HookData>,
    #[serde(default)]
    hangers: Named<rig::HangerData>,
    #[serde(default)]
    costume: Named<Name>,
    health: Option<Positive>,
    #[serde(default)]
    weapons: Vec<Name>,
    #[serde(default)]
    body: Build,
    #[serde(default)]
    movement: Movement,
    #[serde(default)]
    locomotion: locomotion::LocomotionData,
    #[serde(default)]
    mana: Mana,
    #[serde(default)]
    resist: Resist,
    #[serde(default)]
    stamina: Stamina,
    #[serde(default)]
    guard: Guard,
    #[serde(default)]
    pain: PainRules,
    #[serde(default)]
    volumes: Vec<zones::VolumeData>,
    #[serde(default)]
    zones: Named<zones::ZoneData>,
    #[serde(default)]
    tracers: Named<TracerData>,
    #[serde(default)]
    on: Shows<ShowData>,
    #[serde(default)]
    ai: behaviour::BehaviourData,
    #[serde(default)]
    moves: Named<MoveData>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Role {
    #[default]
    Fighter,
    /// Its health is shown across the screen.
    Boss,
    /// It can be broken, but it is nobody's foe.
    Prop,
}

pub struct Character {
    pub title: String,
    pub role: Role,
    /// Multiplies the model, its hooks, volumes, tracers and root motion. `body` already has it.
    pub scale: f32,
    pub health: i32,
    pub body: Build,
    pub movement: Movement,
    pub locomotion: Locomotion,
    pub stamina: Stamina,
    pub mana: Mana,
    pub resist: Resist,
    pub guard: Guard,
    pub pain: PainRules,
    pub zones: Vec<Zone>,
    pub volumes: Vec<Volume>,
    /// Whether they follow its pose. If not, its body's capsule is all that can be hurt.
    pub has_posed_volumes: bool,
    pub on: Shows<Show>,
    /// The script that is named after it, which plays on it at all times.
    pub worn_fx: Option<Id<super::fx::Script>>,
    pub costume: costume::Costume,
    pub behaviour: Behaviour,
    /// One for each weapon, or a single one with empty hands.
    first_stance: Stance,
    other_stances: Vec<Stance>,
}

impl Character {
    /// A weapon that failed to load is `None`: it has had its error, and those who hold it get none.
    pub(super) fn load(
        library: &mut Library,
        name: &str,
        weapons: &Table<Option<WeaponData>>,
    ) -> Option<Self> {
        let data: CharacterData = library.loader.thing("characters", name)?;
        let on = data.on.resolve(library);
        let costume = costume::Costume::load(&mut library.loader, &data);
        let rig = Rig::load(library, &data)?;
        let mut clips = Clips::load(library, &data, &rig)?;
        let scale = data.scale.map_or(1.0, |scale| scale.0);
        let locomotion = data.locomotion.compile(library, &mut clips, scale);
        let (zones, volumes) = zones::compile(library, &data, &rig.figure);

        let has_posed_volumes =
            !data.volumes.is_empty() || volumes.iter().any(|volume| volume.zone.is_some());

        let mut stances = Vec::new();
        let mut arms = Vec::new();
        for weapon in &data.weapons {
            let id = library.loader.refer_in("weapons", "weapon", weapon);
            arms.push(id.and_then(|id| Some((Some(id.cast()), weapons.get(id)?.as_ref()?))));
        }
        let bare_hands = WeaponData::default();
        arms.extend(data.weapons.is_empty().then_some(Some((None, &bare_hands))));
        let armed_moves = arms.iter().flatten().flat_map(|(_, held)| held.moves.names());
        let all_moves: Vec<&str> = data.moves.names().chain(armed_moves).collect();
        for &arm in &arms {
            let first_problem = library.loader.problems.len();
            stances.push(arm.and_then(|(weapon, held)| {
                Stance::compile(library, &data, (&rig, &mut clips), weapon, (held, &all_moves))
            }));
            if let Some((Some(weapon), _)) = arm {
                let user =
                    format!("character `{name}` holding `{}`", library.loader.names.text(weapon));
                library.loader.blame(first_problem, "", &user);
            }
        }
        let stances: Vec<Stance> = stances.into_iter().collect::<Option<_>>()?;
        let behaviour = data.ai.compile(library, &stances);
        let worn_fx = library.loader.names.find(&format!("characters/{name}.fx"));
        let mut stances = stances.into_iter();
        Some(Self {
            title: data.title.unwrap_or_else(|| name.into()),
            role: data.role,
            scale,
            health: data.health.map_or(100, |health| health.0.ceil() as i32),
            body: data.body.scaled(scale),
            movement: data.movement,
            locomotion: locomotion?,
            stamina: data.stamina,
            mana: data.mana,
            resist: data.resist,
            guard: data.guard,
            pain: data.pain,
            zones,
            has_posed_volumes,
            volumes,
            on,
            worn_fx: worn_fx.filter(|&own| library.scripts.table.get(own).is_some()),
            costume,
            behaviour,
            first_stance: stances.next()?,
            other_stances: stances.collect(),
        })
    }

    pub fn stances(&self) -> impl Iterator<Item = &Stance> + Clone {
        std::iter::once(&self.first_stance).chain(&self.other_stances)
    }

    /// With the first weapon, if the character does not have this one.
    pub fn stance(&self, weapon: Option<Id<Weapon>>) -> &Stance {
        self.stances().find(|stance| stance.weapon == weapon).unwrap_or(&self.first_stance)
    }

    /// The next in turn that is not withheld.
    pub fn stance_after(&self, weapon: Option<Id<Weapon>>, withheld: &[Id<Ability>]) -> &Stance {
        let later = self.stances().skip_while(|stance| stance.weapon != weapon).skip(1);
        let is_free = |own: &&Stance| own.weapon.is_none_or(|id| !withheld.contains(&id.cast()));
        later.chain(self.stances()).find(is_free).unwrap_or(self.stance(weapon))
    }
}
