//! `data/characters/NAME.toml`: anyone who fights, whether the player or the game steers them.

mod behaviour;
mod clips;
mod costume;
mod lints;
mod locomotion;
mod moveset;
mod phase;
mod reactions;
mod rig;
mod shows;
mod tuning;
mod zones;

use std::collections::BTreeSet;

use glam::Vec3;
use schemars::JsonSchema;
use serde::Deserialize;

pub use behaviour::Behaviour;
pub use clips::{Clips, Motion};
pub use locomotion::{Locomotion, Posture};
pub use moveset::{Moveset, Weapon};
pub use phase::{Attack, Defence, Phase};
pub use reactions::{Flinch, Side, Situation, reaction_names};
pub use rig::{HookData, Rig};
pub use tuning::{BodyCapsule, Guard, Mana, Movement, PainRules, Resist, Stamina};
pub use zones::{Volume, Zone};

use super::level::Ability;
use super::moves::MoveData;
use super::weapon::{TracerData, WeaponData};
use crate::content::context::{Library, Show, ShowData};
use crate::content::data::Name;
use crate::content::data::values::{Named, Positive, Rotation};
use crate::content::{Id, Table};
use shows::Shows;

/// The `fps` of a character that gives none.
pub const DEFAULT_FPS: f32 = 24.0;

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(title = "Character")]
pub struct CharacterData {
    /// What players read. Default: the name.
    title: Option<String>,
    /// What it is to the HUD, and to others. Default: `fighter`.
    #[serde(default)]
    role: Role,
    /// A glTF file under `assets/`.
    model: Name,
    /// Brings the file to metres. Default: 1.
    model_scale: Option<Positive>,
    /// Turns the file to face +Z, as `[pitch, yaw, roll]` in degrees.
    #[serde(default)]
    model_rotation: Rotation,
    /// Metres that bring the file's feet to the origin.
    #[serde(default, deserialize_with = "crate::content::data::values::vector")]
    #[schemars(with = "[f32; 3]")]
    model_offset: Vec3,
    /// Makes the whole fighter larger: model, body, volumes, weapon, reach and root motion.
    /// Default: 1.
    scale: Option<Positive>,
    /// Nodes to leave out of the picture, with their children.
    #[serde(default)]
    hide: Vec<Name>,
    /// More files of clips, bound by joint name or retargeted. The model's own come first.
    #[serde(default)]
    clips: Vec<Name>,
    /// The rate at which timelines count frames. Default: 24.
    fps: Option<Positive>,
    /// The joint whose travel over the ground, and turning, move the fighter. Without it clips play
    /// in place as they are.
    root_joint: Option<Name>,
    /// The joint where upper-body moves start. They keep their own bearing, however the hips turn.
    upper_body: Option<Name>,
    /// Joints that are set on the ground under them.
    #[serde(default)]
    feet: Vec<Name>,
    /// Joints that share a turn towards the target.
    #[serde(default)]
    look: Vec<Name>,
    /// Frames that things attach to, by name.
    #[serde(default)]
    hooks: Named<HookData>,
    /// Child models, by name.
    #[serde(default)]
    hangers: Named<rig::HangerData>,
    /// An image for `body`, `weapon` or any hanger. An effect's `Geom` wears it when played on that
    /// piece.
    #[serde(default)]
    costume: Named<Name>,
    /// Its full health. Default: 100.
    health: Option<Positive>,
    /// Files of `data/weapons/`. The first is held at the start.
    #[serde(default)]
    weapons: Vec<Name>,
    /// The capsule that collides with the level and with other fighters.
    #[serde(default)]
    body: BodyCapsule,
    /// How fast it walks and turns.
    #[serde(default)]
    movement: Movement,
    /// Its clips for standing, walking and falling.
    #[serde(default)]
    locomotion: locomotion::LocomotionData,
    /// What skills cost.
    #[serde(default)]
    mana: Mana,
    /// The share of each kind of harm that is shrugged off.
    #[serde(default)]
    resist: Resist,
    /// What moves cost and guarding drains.
    #[serde(default)]
    stamina: Stamina,
    /// What its guard covers and costs.
    #[serde(default)]
    guard: Guard,
    /// When it flinches.
    #[serde(default)]
    pain: PainRules,
    /// Hurt volumes that are in no zone. With no volumes at all, the body's capsule is hurt.
    #[serde(default)]
    volumes: Vec<zones::VolumeData>,
    /// Parts of the body that take damage and pain in their own way, by name.
    #[serde(default)]
    zones: Named<zones::ZoneData>,
    /// Tracers that it has with any weapon, by name.
    #[serde(default)]
    tracers: Named<TracerData>,
    /// Sounds and effects for what happens to it.
    #[serde(default)]
    on: Shows<ShowData>,
    /// How it fights when no person steers it.
    #[serde(default)]
    ai: behaviour::BehaviourData,
    /// Moves that it has with any weapon, by name.
    #[serde(default)]
    moves: Named<MoveData>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Role {
    #[default]
    Fighter,
    /// Its health is shown across the screen.
    Boss,
    /// It can be struck, but is nobody's foe. It has no bar, and is not locked on to or counted.
    Prop,
}

pub struct Character {
    pub title: String,
    pub role: Role,
    /// Multiplies the model, its hooks, volumes, tracers and root motion. `body` already has it.
    pub scale: f32,
    pub health: i32,
    pub body: BodyCapsule,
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
    pub worn_fx: Option<Id<crate::content::fx::Script>>,
    pub costume: costume::Costume,
    pub behaviour: Behaviour,
    /// One for each weapon, or a single one with empty hands.
    first_stance: Moveset,
    other_stances: Vec<Moveset>,
}

impl Character {
    /// A weapon that failed to load is `None`: it has had its error, and those who hold it get none.
    pub(in crate::content) fn load(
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

        let mut movesets = Vec::new();
        let mut arms = Vec::new();
        for weapon in &data.weapons {
            let id = library.loader.refer_in("weapons", "weapon", weapon);
            arms.push(id.and_then(|id| Some((Some(id.cast()), weapons.get(id)?.as_ref()?))));
        }
        let bare_hands = WeaponData::default();
        arms.extend(data.weapons.is_empty().then_some(Some((None, &bare_hands))));
        let armed_moves = arms.iter().flatten().flat_map(|(_, held)| held.moves.names());
        let all_moves: BTreeSet<&str> = data.moves.names().chain(armed_moves).collect();
        for &arm in &arms {
            let first_problem = library.loader.problems.len();
            movesets.push(arm.and_then(|(weapon, held)| {
                Moveset::compile(library, &data, (&rig, &mut clips), weapon, (held, &all_moves))
            }));
            if let Some((Some(weapon), _)) = arm {
                let user =
                    format!("character `{name}` holding `{}`", library.loader.names.text(weapon));
                library.loader.blame(first_problem, "", &user);
            }
        }
        let movesets: Vec<Moveset> = movesets.into_iter().collect::<Option<_>>()?;
        let behaviour = data.ai.compile(library, &movesets);
        let worn_fx = library.loader.names.find(&format!("characters/{name}.fx"));
        let mut movesets = movesets.into_iter();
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
            first_stance: movesets.next()?,
            other_stances: movesets.collect(),
        })
    }

    pub fn movesets(&self) -> impl Iterator<Item = &Moveset> + Clone {
        std::iter::once(&self.first_stance).chain(&self.other_stances)
    }

    /// With the first weapon, if the character does not have this one.
    pub fn moveset(&self, weapon: Option<Id<Weapon>>) -> &Moveset {
        self.movesets().find(|moveset| moveset.weapon == weapon).unwrap_or(&self.first_stance)
    }

    /// The next in turn that is not withheld.
    pub fn moveset_after(&self, weapon: Option<Id<Weapon>>, withheld: &[Id<Ability>]) -> &Moveset {
        let later = self.movesets().skip_while(|moveset| moveset.weapon != weapon).skip(1);
        let is_free = |own: &&Moveset| own.weapon.is_none_or(|id| !withheld.contains(&id.cast()));
        later.chain(self.movesets()).find(is_free).unwrap_or(self.moveset(weapon))
    }
}
