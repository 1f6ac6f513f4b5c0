//! `data/characters/NAME.toml`: the definition of a fighter, whether a player or the AI controls
//! it.

mod behaviour;
mod costume;
mod data;
mod feedback;
mod lints;
mod locomotion;
mod moveset;
mod phase;
mod reactions;
mod stats;
mod zones;

use std::collections::BTreeSet;
use std::sync::Arc;

pub use super::rig::Motion;
pub use super::weapon::Weapon;
pub use data::{CharacterData, CharacterRole, DEFAULT_FPS};
pub use locomotion::Posture;
pub use moveset::Moveset;
pub use phase::{AiAttack, AiDefence, AiPhase};
pub use reactions::{Flinch, HitSide, ReactionKind, reaction_names};
pub use stats::{BodyCapsule, Mana, PainRules, Resist, Stamina};
pub use zones::{Volume, Zone};

use super::rig::{Clips, Rig};
use super::weapon::{Ability, WeaponData};
use crate::content::context::{Feedback, LoadContext};
use crate::content::fx::Script;
use crate::content::rules::Rules;
use crate::content::{Id, Skill, Table};
use crate::physics::navmesh::Agent;
use behaviour::AiBehaviour;
use costume::Costume;
use feedback::EventFeedback;
use locomotion::Locomotion;
use moveset::{HeldWeapon, MovesetCompiler};
use stats::{Guard, Movement};

pub struct Character {
    pub title: String,
    pub role: CharacterRole,
    /// Scales the model, hooks, volumes, tracers and root motion. `body` is already scaled.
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
    /// Whether the volumes follow the pose. If not, the body's capsule is the only hurtbox.
    pub has_posed_volumes: bool,
    pub on: EventFeedback<Feedback>,
    /// The effect script named after the character, which plays on it at all times.
    pub persistent_fx: Option<Id<Script>>,
    pub costume: Costume,
    pub behaviour: AiBehaviour,
    /// There is one moveset for each weapon, or a single unarmed one.
    first_moveset: Moveset,
    other_movesets: Vec<Moveset>,
}

impl Character {
    /// A weapon that failed to load is `None`. Its error has been reported, so characters that hold
    /// it report no more.
    pub(in crate::content) fn load(
        context: &mut LoadContext,
        name: &str,
        weapons: &Table<Option<WeaponData>>,
        skills: &Table<Arc<Skill>>,
    ) -> Option<Self> {
        let data: CharacterData = context.loader.read_definition("characters", name)?;
        let on = data.on.resolve(context);
        let costume = Costume::load(&mut context.loader, &data);
        let rig = Rig::load(context, data.rig_keys())?;
        let mut clips = Clips::load(context, &rig, data.clip_keys())?;
        let scale = data.scale();
        let locomotion = data.locomotion.compile(context, &mut clips, scale);
        let zones = zones::compile_zones(context, &data.zones);
        let volumes =
            zones::compile_volumes(context, &rig.hierarchy, &data.zones, &data.volumes, &data.body);
        let has_posed_volumes =
            !data.volumes.is_empty() || volumes.iter().any(|volume| volume.zone.is_some());

        let unarmed = WeaponData::default();
        let mut held_weapons = Vec::new();
        for weapon in &data.weapons {
            let id = context.loader.resolve_in_folder("weapons", "weapon", weapon);
            held_weapons.push(id.and_then(|id| {
                Some(HeldWeapon { id: Some(id.cast()), data: weapons.get(id)?.as_ref()? })
            }));
        }
        if data.weapons.is_empty() {
            held_weapons.push(Some(HeldWeapon { id: None, data: &unarmed }));
        }
        let weapon_moves = held_weapons.iter().flatten().flat_map(|held| held.data.moves.names());
        let all_moves: BTreeSet<&str> = data.moves.names().chain(weapon_moves).collect();
        let mut compiler = MovesetCompiler {
            character: &data,
            unarmed_rig: &rig,
            clips: &mut clips,
            skills,
            all_moves: &all_moves,
        };
        let mut movesets = Vec::new();
        for &held in &held_weapons {
            let first_problem = context.loader.problems.len();
            movesets.push(held.and_then(|held| compiler.compile(context, held)));
            if let Some(weapon) = held.and_then(|held| held.id) {
                let user =
                    format!("character `{name}` holding `{}`", context.loader.names.text(weapon));
                context.loader.attribute_problems(first_problem, "", &user);
            }
        }
        let movesets: Vec<Moveset> = movesets.into_iter().collect::<Option<_>>()?;
        let behaviour = data.ai.compile(
            context,
            movesets.iter().flat_map(|moveset| moveset.moves.iter()),
            movesets.iter().filter_map(|moveset| moveset.weapon),
            scale,
        );
        let worn_fx = context.loader.names.find(&format!("characters/{name}.fx"));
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
            persistent_fx: worn_fx.filter(|&script| context.scripts.table.get(script).is_some()),
            costume,
            behaviour,
            first_moveset: movesets.next()?,
            other_movesets: movesets.collect(),
        })
    }

    pub fn movesets(&self) -> impl Iterator<Item = &Moveset> + Clone {
        std::iter::once(&self.first_moveset).chain(&self.other_movesets)
    }

    /// The moveset for a weapon. Falls back to the first if the character does not have that
    /// weapon.
    pub fn moveset(&self, weapon: Option<Id<Weapon>>) -> &Moveset {
        self.movesets().find(|moveset| moveset.weapon == weapon).unwrap_or(&self.first_moveset)
    }

    /// The moveset of the next weapon that is not locked, wrapping around.
    pub fn moveset_after(&self, weapon: Option<Id<Weapon>>, locked: &[Id<Ability>]) -> &Moveset {
        let later = self.movesets().skip_while(|moveset| moveset.weapon != weapon).skip(1);
        let is_unlocked =
            |moveset: &&Moveset| moveset.weapon.is_none_or(|id| !locked.contains(&id.cast()));
        later.chain(self.movesets()).find(is_unlocked).unwrap_or(self.moveset(weapon))
    }

    /// Its body and abilities, for navigation.
    pub fn agent(&self, moveset: &Moveset, rules: &Rules) -> Agent {
        let leaps = moveset.jump().into_iter().flat_map(|(_, jump)| &jump.timeline.entries);
        Agent {
            capsule: self.body.capsule(false),
            speed: self.movement.speed.0,
            jump_speed: leaps
                .filter_map(|entry| entry.leap)
                .find(|&speed| speed > 0.0)
                .unwrap_or(0.0),
            gravity: rules.gravity.0,
        }
    }
}
