//! `data/characters/NAME.toml`: the definition of a fighter, whether a player or the AI controls
//! it.

mod awareness;
mod behaviour;
mod costume;
mod data;
mod feedback;
mod lints;
mod locomotion;
mod modes;
mod moveset;
mod phase;
mod reactions;
mod stats;
mod zones;

use std::collections::{BTreeSet, HashSet};
use std::sync::Arc;

pub use super::rig::{Motion, SpringBone};
pub use super::weapon::Weapon;
pub use awareness::{AlertState, Awareness, Hearing};
pub use data::{CharacterData, CharacterRole, DEFAULT_FPS};
pub use locomotion::Posture;
pub use modes::{Flying, ModeClip, ModeKind, ModeRequirements};
pub use moveset::Moveset;
pub use phase::{AiAttack, AiDefence, AiPhase};
pub use reactions::{Flinch, HitSide, ReactionKind, reaction_names};
pub use stats::{BodyCapsule, Guard, PainRules, Resist};
pub use zones::{Volume, Zone};

use super::rig::{Clips, Rig};
use super::weapon::{Ability, WeaponData};
use crate::content::context::{Feedback, LoadContext};
use crate::content::fx::Script;
use crate::content::rulebook::{
    Counter, Item, NameKind, PartOwner, RuleSet, Scope, Stat, Status, Tag, Thing, Variable,
};
use crate::content::rules::Rules;
use crate::content::{Id, Skill, Table};
use crate::physics::navmesh::Agent;
use behaviour::AiBehaviour;
use costume::Costume;
use feedback::EventFeedback;
use locomotion::Locomotion;
use modes::Modes;
use moveset::{HeldWeapon, MovesetCompiler};
use stats::Movement;

pub struct Character {
    pub title: String,
    pub role: CharacterRole,
    /// Scales the model, hooks, volumes, tracers and root motion. `body` is already scaled.
    pub scale: f32,
    pub health: i32,
    pub body: BodyCapsule,
    pub movement: Movement,
    pub locomotion: Locomotion,
    pub modes: Modes,
    /// Stamina, mana and then the rest.
    pub counters: Vec<Counter>,
    pub variables: Vec<(Id<Variable>, Variable)>,
    /// The base values that are not the usual ones. Of two for one stat, the first counts.
    pub stats: Vec<(Stat, f32)>,
    /// Those that it lists, its name and its role.
    pub tags: Vec<Id<Tag>>,
    pub statuses: Vec<Id<Status>>,
    pub immune: Vec<Id<Tag>>,
    pub items: Vec<(Id<Item>, u32)>,
    pub thing: Option<Thing>,
    pub rules: RuleSet,
    /// Its moves, weapons and skills that are locked unless a status grants them.
    pub granted_only: Vec<Id<Ability>>,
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
        let modes = Modes::compile(context, &data, &mut clips);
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
        if data.body.fixed {
            lints::check_fixed(&mut context.loader, name, &modes, behaviour.follow.is_enabled);
        }
        let variables = context.character_variables(&data.variables);
        let mut statuses = context.refer_to_all(NameKind::Status, &data.statuses);
        statuses.extend(data.status.as_ref().map(|status| context.character_status(name, status)));
        let owner = PartOwner::Character(context.loader.names.intern(name));
        context.add_owned_hud(&data.hud, owner);
        let mut movesets = movesets.into_iter();
        let mut rules = context.rule_set(&data.rules, Scope::Fighter);
        rules.extend(data.loot.as_ref().map(|loot| context.loot(loot)).unwrap_or_default());
        let role = match data.role {
            CharacterRole::Fighter => "fighter",
            CharacterRole::Boss => "boss",
            CharacterRole::Prop => "prop",
        };
        let tags = data.tags.iter().map(String::as_str).chain([name, role]);
        Some(Self {
            tags: tags.map(|tag| context.declare(NameKind::Tag, tag)).collect(),
            counters: data.counters(context),
            stats: context.base_stats(&data.stats),
            variables,
            statuses,
            immune: context.refer_to_all(NameKind::StatusOrTag, &data.immune),
            items: data
                .items
                .0
                .iter()
                .map(|(item, count)| (context.refer(NameKind::Item, item), *count))
                .collect(),
            thing: data
                .thing
                .as_ref()
                .map(|thing| context.usable_character(name, thing.span(), thing.get_ref())),
            rules,
            granted_only: Vec::new(),
            title: data.title.unwrap_or_else(|| name.into()),
            role: data.role,
            scale,
            health: data.health.map_or(100, |health| health.0.ceil() as i32),
            body: data.body.scaled(scale),
            movement: data.movement,
            locomotion: locomotion?,
            modes,
            resist: data.resist.map(|resist| Resist::compile(&resist, context)).unwrap_or_default(),
            guard: data.guard,
            pain: data.pain,
            zones,
            has_posed_volumes,
            volumes,
            on,
            persistent_fx: persistent_fx(context, name),
            costume,
            behaviour,
            first_moveset: movesets.next()?,
            other_movesets: movesets.collect(),
        })
    }

    /// Notes which of these it has. Its first weapon is always its own.
    pub(in crate::content) fn lock_until_granted(&mut self, granted: &[Id<Ability>]) {
        let moves = self.movesets().flat_map(|moveset| moveset.moves.iter());
        let names = moves.flat_map(|(id, action)| {
            [
                Some(id.cast()),
                action.group.map(Id::cast),
                action.skill.as_ref().map(|skill| skill.id.cast()),
            ]
        });
        let weapons = self.other_movesets.iter().map(|moveset| moveset.weapon.map(Id::cast));
        let mut owned: HashSet<Id<Ability>> = names.chain(weapons).flatten().collect();
        self.granted_only =
            granted.iter().copied().filter(|ability| owned.remove(ability)).collect();
    }

    pub fn movesets(&self) -> impl Iterator<Item = &Moveset> + Clone {
        std::iter::once(&self.first_moveset).chain(&self.other_movesets)
    }

    pub(in crate::content) fn rigs_mut(&mut self) -> impl Iterator<Item = &mut Rig> {
        let movesets = std::iter::once(&mut self.first_moveset).chain(&mut self.other_movesets);
        movesets.map(|moveset| &mut moveset.rig)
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
            reach: if self.modes.has_ledge { self.modes.mantle.reach } else { 0.0 },
            climbs_ladders: self.modes.ladder.is_some(),
        }
    }
}

/// The effect named after a character or, failing that, after the nearest one that it extends. An
/// empty effect is none.
fn persistent_fx(context: &LoadContext, name: &str) -> Option<Id<Script>> {
    let (id, script) = context.loader.ancestry("characters", name).iter().find_map(|name| {
        let id = context.loader.names.find(&format!("characters/{name}.fx"))?;
        Some((id, context.scripts.table.get(id)?))
    })?;
    (!script.conditions.is_empty()).then_some(id)
}
