//! A character as it is written in its file.

use glam::{Affine3A, Vec3};
use schemars::JsonSchema;
use serde::Deserialize;

use super::behaviour::BehaviourData;
use super::feedback::EventFeedback;
use super::locomotion::LocomotionData;
use super::modes::ModesData;
use super::stats::{BodyCapsule, Guard, Mana, Movement, PainRules, Resist, Stamina};
use super::zones::{VolumeData, ZoneData};
use crate::content::context::{FeedbackData, LoadContext};
use crate::content::data::values::{NamedTable, OneOrMany, Positive, Rotation};
use crate::content::data::{Name, Spanned};
use crate::content::defs::rig::{ClipKeys, HangerData, HookData, RigKeys, SpringData};
use crate::content::interface::HudPartList;
use crate::content::moves::{MoveData, TracerData};
use crate::content::rulebook::{
    Branch, Counter, CounterTable, Pause, RuleList, StatusData, ThingData, VariableData,
};
use crate::math::time::ticks;

/// The `fps` of a character that does not set one.
pub const DEFAULT_FPS: f32 = 24.0;

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(title = "Character")]
pub struct CharacterData {
    /// The name shown to players. Default: the file's name.
    pub(super) title: Option<String>,
    /// How the HUD and other fighters treat it. Default: `fighter`.
    #[serde(default)]
    pub(super) role: CharacterRole,
    /// The character's model: a glTF file under `assets/`.
    pub(super) model: Name,
    /// A multiplier that converts the model's units to metres. Default: 1.
    pub(super) model_scale: Option<Positive>,
    /// A rotation that makes the model face +Z, as `[pitch, yaw, roll]` in degrees.
    #[serde(default)]
    pub(super) model_rotation: Rotation,
    /// An offset that puts the model's feet at the origin, in metres.
    #[serde(default, deserialize_with = "crate::content::data::values::vector")]
    #[schemars(with = "[f32; 3]")]
    pub(super) model_offset: Vec3,
    /// Scales the whole fighter: its model, collision capsule, hurtboxes, weapon and root motion,
    /// the `distance`, `stretch` and `stop` of its aim, and its AI's distances for melee.
    /// Default: 1.
    pub(super) scale: Option<Positive>,
    /// Nodes of the model to hide, along with their children.
    #[serde(default)]
    pub(super) hide: Vec<Name>,
    /// Additional glTF files with animation clips, which are bound by joint name or retargeted. The
    /// model's own clips take priority.
    #[serde(default)]
    pub(super) clips: Vec<Name>,
    /// The frame rate that timelines' frame numbers use. Default: 24.
    pub(super) fps: Option<Positive>,
    /// The root motion joint: its horizontal movement and its turning move the fighter. Without it,
    /// clips play unchanged and do not move the fighter.
    pub(super) root_joint: Option<Name>,
    /// The joint where the upper body starts, for upper-body moves. They keep their own orientation
    /// however the hips turn.
    pub(super) upper_body: Option<Name>,
    /// The foot joints that foot IK plants on the ground.
    #[serde(default)]
    pub(super) feet: Vec<Name>,
    /// The look-at joints, which together turn towards the target.
    #[serde(default)]
    pub(super) look: Vec<Name>,
    /// Spring bones, by joint. The joint and all its descendants trail behind their animation.
    #[serde(default)]
    pub(super) springs: NamedTable<SpringData>,
    /// Hooks (sockets) that models and effects attach to, by name.
    #[serde(default)]
    pub(super) hooks: NamedTable<HookData>,
    /// Hangers (attachments): child models on hooks, by name.
    #[serde(default)]
    pub(super) hangers: NamedTable<HangerData>,
    /// An image for `body`, `weapon` or any hanger. An effect's `Geom` uses it as its texture when
    /// the effect plays on that piece.
    #[serde(default)]
    pub(super) costume: NamedTable<Name>,
    /// The maximum health. Default: 100.
    pub(super) health: Option<Positive>,
    /// The names of its weapons in `data/weapons/`. It starts with the first.
    #[serde(default)]
    pub(super) weapons: Vec<Name>,
    /// The capsule that collides with the level and with other fighters.
    #[serde(default)]
    pub(super) body: BodyCapsule,
    /// How fast it walks and turns.
    #[serde(default)]
    pub(super) movement: Movement,
    /// Its clips for standing, walking, crouching and falling.
    #[serde(default)]
    pub(super) locomotion: LocomotionData,
    /// Its ways of getting about besides walking: sprinting, ladders, ledges and flight.
    pub(super) modes: Option<Spanned<ModesData>>,
    /// The resource that skills spend.
    #[serde(default)]
    pub(super) mana: Mana,
    /// Its resistances: the fraction by which each kind of damage is reduced.
    pub(super) resist: Option<Spanned<Resist>>,
    /// The resource that moves and blocking spend.
    #[serde(default)]
    pub(super) stamina: Stamina,
    /// The arc, chip damage and stamina cost of blocking.
    #[serde(default)]
    pub(super) guard: Guard,
    /// When hits cause a flinch (hitstun).
    #[serde(default)]
    pub(super) pain: PainRules,
    /// Volumes (hurtboxes) that belong to no zone. If the character has no volumes at all, its
    /// `body` capsule is the hurtbox.
    #[serde(default)]
    pub(super) volumes: Vec<VolumeData>,
    /// Body parts, by name. Each has its own hurtboxes, damage multiplier and stagger gauge.
    #[serde(default)]
    pub(super) zones: NamedTable<ZoneData>,
    /// Tracers (hitboxes) that it has with every weapon, by name.
    #[serde(default)]
    pub(super) tracers: NamedTable<TracerData>,
    /// Sounds and effects for events such as footsteps, hits and death.
    #[serde(default)]
    pub(super) on: EventFeedback<FeedbackData>,
    /// How it fights when the AI controls it.
    #[serde(default)]
    pub(super) ai: BehaviourData,
    /// Moves that it has with every weapon, by name.
    #[serde(default)]
    pub(super) moves: NamedTable<MoveData>,
    /// Its own counters, by name. A plain number is the start value. It can also change `stamina`,
    /// `mana`, or a counter that every fighter has.
    #[serde(default)]
    pub(super) counters: CounterTable,
    /// Its own variables, by name. Each holds text, a point or a fighter.
    #[serde(default)]
    pub(super) variables: NamedTable<VariableData>,
    /// The base values of its stats, by name.
    #[serde(default)]
    pub(super) stats: NamedTable<f32>,
    /// Any words, which `for` and `has_tag` can ask about.
    #[serde(default)]
    pub(super) tags: Vec<String>,
    /// A status of its own that it starts with, as in `status.invulnerable = true`. Its `keep` defaults
    /// to `life`.
    pub(super) status: Option<StatusData>,
    /// The statuses that it starts with.
    pub(super) statuses: Option<Spanned<OneOrMany<String>>>,
    /// Statuses, or tags of statuses, that it cannot get.
    pub(super) immune: Option<Spanned<OneOrMany<String>>>,
    /// The items that it starts with, each with a count.
    #[serde(default)]
    pub(super) items: NamedTable<u32>,
    /// What it leaves when it dies: tables of actions, such as `drop`, of which one is drawn by
    /// `weight`.
    pub(super) loot: Option<Spanned<Vec<Branch>>>,
    /// Lets a player use it, as in talking to it. It is then `other`.
    #[serde(rename = "use")]
    pub(super) thing: Option<Spanned<ThingData>>,
    /// Rules that hold for each fighter of this character.
    #[serde(default)]
    pub(super) rules: RuleList,
    /// HUD parts that are shown only for fighters of this character.
    #[serde(default)]
    pub(super) hud: HudPartList,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum CharacterRole {
    #[default]
    Fighter,
    /// Its health bar is shown across the screen.
    Boss,
    /// It can be hit, but is nobody's enemy. It has no health bar, cannot be locked on to, and is
    /// not counted as a foe.
    Prop,
}

impl CharacterData {
    pub(super) fn scale(&self) -> f32 {
        self.scale.map_or(1.0, |scale| scale.0)
    }

    /// Stamina and mana are counters, with keys of their own.
    pub(super) fn counters(&self, context: &mut LoadContext) -> Vec<Counter> {
        let stamina =
            Counter::built_in(context, "stamina", self.stamina.max.0, self.stamina.regen.0);
        let mana = Counter::built_in(context, "mana", self.mana.max.0, self.mana.regen.0);
        let stamina = Counter { delay: ticks(self.stamina.delay.0), ..stamina };
        let mut built_in = vec![stamina, Counter { pause: Pause::WhileCasting, ..mana }];
        built_in.extend(super::zones::counters(context, &self.zones));
        self.counters.of_character(context, built_in)
    }

    pub(super) fn rig_keys(&self) -> RigKeys<'_> {
        let unit = Vec3::splat(self.model_scale.map_or(1.0, |scale| scale.0));
        let (rotation, offset) = (self.model_rotation.0, self.model_offset);
        RigKeys {
            model: &self.model,
            correction: Affine3A::from_scale_rotation_translation(unit, rotation, offset),
            hide: &self.hide,
            upper_body: self.upper_body.as_ref(),
            feet: &self.feet,
            look: &self.look,
            springs: &self.springs,
            hooks: &self.hooks,
            hangers: &self.hangers,
        }
    }

    pub(super) fn clip_keys(&self) -> ClipKeys<'_> {
        ClipKeys {
            shared_files: &self.clips,
            root_joint: self.root_joint.as_ref(),
            idle: self.locomotion.idle.as_ref(),
            model_rotation: self.model_rotation.0,
            scale: self.scale(),
        }
    }
}
