//! A level's `[[steps]]`, which run in order, and its `[[triggers]]`, which all wait at the same
//! time.

use std::ops::Range;
use std::sync::Arc;

use glam::{Affine3A, Vec3};
use schemars::JsonSchema;
use serde::Deserialize;

use super::compiler::{LevelCompiler, ResolvedPlacement};
use super::condition::{ConditionData, PlotCondition};
use super::cutscene::{Cutscene, CutsceneData, Timed};
use super::decor::EffectData;
use super::pickup::Pickup;
use super::spawn::{SpawnData, SpawnGroup};
use crate::content::data::values::{OneOrMany, vector};
use crate::content::data::{Name, Spanned};
use crate::content::defs::faction::Faction;
use crate::content::fx::Script;
use crate::content::rulebook::{Action, Block, RuleSet, WithActions};
use crate::content::weapon::Ability;
use crate::content::{Cue, Id, Projectile};

type NameList = Option<Spanned<OneOrMany<String>>>;

#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(title = "Step")]
pub struct PlotStepData {
    /// Steps only: a name for triggers to refer to. It also identifies the step's checkpoint in
    /// saves.
    name: Option<Name>,
    /// Triggers only: the trigger becomes active once the step with this name has run.
    from: Option<Name>,
    /// Triggers only: the trigger stops being active once the step with this name has run.
    until: Option<Name>,
    /// Triggers only: whether it waits again after each time that it runs. Give it an `after`, or
    /// it may run on every tick.
    repeat: bool,
    /// The conditions that it waits for. All of them must hold. Default: it runs immediately.
    when: ConditionData,
    /// A condition that it also waits for. It must be true of a living player, who is `self`.
    #[serde(rename = "if")]
    condition: Option<Name>,
    /// Whether to increase the wave number by one. This happens before `spawn`.
    wave: bool,
    /// Fighters to spawn. They start out already targeting the player.
    spawn: Vec<Spanned<SpawnData>>,
    /// Gates and movers to open.
    open: NameList,
    /// Gates and movers to shut.
    shut: NameList,
    /// Pickups to place.
    pickups: Vec<Spanned<PlacedPickupData>>,
    /// Projectiles to launch.
    launch: Vec<HazardData>,
    /// Effects to play, written like a level's `effects`. An endless effect keeps playing.
    effects: Vec<EffectData>,
    /// A cutscene, in which the camera moves between two points. During it the AI is paused, the
    /// player is invulnerable, and the steps and the clock wait. A button skips it.
    shot: Option<CutsceneData>,
    /// Steps only: where the player restarts after dying. Saves identify it by the step's `name`.
    checkpoint: Option<Spanned<CheckpointData>>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(title = "Laid pickup")]
struct PlacedPickupData {
    /// The name of a pickup in `data/pickups/`.
    pickup: Name,
    /// The name of a marker, which gives the position.
    marker: Option<Name>,
    /// The position in metres, relative to the marker, or to the origin if there is no marker.
    #[serde(default, deserialize_with = "vector")]
    #[schemars(with = "[f32; 3]")]
    position: Vec3,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(title = "Hazard")]
struct HazardData {
    /// The name of a projectile in `data/projectiles/`.
    projectile: Name,
    /// The name of a marker, which gives the position.
    marker: Option<Name>,
    /// The position in metres, relative to the marker, or to the origin if there is no marker.
    #[serde(default, deserialize_with = "vector")]
    #[schemars(with = "[f32; 3]")]
    position: Vec3,
    /// The yaw in degrees, which overrides the marker's.
    yaw: Option<f32>,
    /// The launch angle, in degrees upwards.
    #[serde(default)]
    pitch: f32,
    /// The faction that the projectile belongs to. The default one damages both sides.
    /// Default: `hazard`.
    faction: Option<String>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(title = "Checkpoint")]
struct CheckpointData {
    /// The name of a marker, which gives the position.
    marker: Option<Name>,
    /// The position in metres, relative to the marker, or to the origin if there is no marker.
    #[serde(default, deserialize_with = "vector")]
    #[schemars(with = "[f32; 3]")]
    position: Vec3,
    /// The yaw in degrees, which overrides the marker's.
    yaw: Option<f32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, serde::Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum LevelEnding {
    Won,
    Lost,
}

/// A step or a trigger: a condition, and the actions to perform when it holds.
#[derive(Clone)]
pub struct PlotStep {
    pub name: Option<Id<PlotStep>>,
    /// It is active while the number of steps that have run is in this range.
    pub active_range: Range<usize>,
    pub repeats: bool,
    pub when: PlotCondition,
    pub is_wave: bool,
    pub spawns: Vec<SpawnGroup>,
    /// Indices into the level's movers, and whether to shut each one.
    pub movers: Vec<(usize, bool)>,
    pub pickups: Vec<(Id<Pickup>, Vec3)>,
    pub hazards: Vec<Hazard>,
    pub effects: Vec<(Id<Script>, Affine3A)>,
    pub cutscene: Option<Timed<Cutscene>>,
    /// The position and yaw at which the player restarts.
    pub checkpoint: Option<(Vec3, f32)>,
    /// The actions that any rule could have. They come after all of the above.
    pub block: Arc<Block>,
    // The rest is what `block` is sure to do, for the lints and for restoring a checkpoint.
    /// `Some(None)` restores the level's music.
    pub music: Option<Option<Id<Cue>>>,
    pub unlock: Vec<Id<Ability>>,
    pub end: Option<LevelEnding>,
}

#[derive(Clone, Copy)]
pub struct Hazard {
    pub projectile: Id<Projectile>,
    pub from: Vec3,
    pub yaw: f32,
    pub pitch: f32,
    pub faction: Faction,
}

impl PlotStep {
    pub fn is_active(&self, steps_run: usize, runs: u32) -> bool {
        self.active_range.contains(&steps_run) && (runs == 0 || self.repeats)
    }

    /// Whether it can run now or after later steps.
    pub fn can_still_run(&self, steps_run: usize, runs: u32) -> bool {
        steps_run < self.active_range.end && (runs == 0 || self.repeats)
    }
}

impl LevelCompiler<'_, '_> {
    /// Compiles the steps, followed by the triggers, and the rules that count their events.
    pub fn plot(
        &mut self,
        steps: &[Spanned<WithActions<PlotStepData>>],
        triggers: &[Spanned<WithActions<PlotStepData>>],
        movers: &[&str],
    ) -> (Vec<PlotStep>, RuleSet) {
        let mut plot = Vec::new();
        let mut named: Vec<(&str, usize)> = Vec::new();
        for (index, entry) in steps.iter().enumerate() {
            let (data, loader) = (&entry.get_ref().keys, &mut self.context.loader);
            if data.repeat || data.from.is_some() || data.until.is_some() {
                let fix = "`repeat`, `from` and `until` are for [[triggers]]";
                loader.error(entry.span(), format!("a step runs only once, in order; {fix}"));
            }
            match (&data.name, &data.checkpoint) {
                (Some(name), _) if named.iter().any(|(used, _)| used == name.get_ref()) => {
                    loader.error(name.span(), "an earlier step has this name; choose another");
                }
                (Some(name), _) => named.push((name.get_ref(), index + 1)),
                (None, Some(checkpoint)) => loader.error(
                    checkpoint.span(),
                    "saves identify a checkpoint by its step's name; give this step a `name`",
                ),
                (None, None) => {}
            }
            plot.push(self.step(entry.get_ref(), index..index + 1, movers));
        }
        let (names, steps_run): (Vec<&str>, Vec<usize>) = named.into_iter().unzip();
        for trigger in triggers {
            let (data, loader) = (&trigger.get_ref().keys, &mut self.context.loader);
            if data.name.is_some() || data.checkpoint.is_some() {
                loader.error(trigger.span(), "`name` and `checkpoint` are for [[steps]]");
            }
            let [from, until] = [&data.from, &data.until]
                .map(|name| Some(steps_run[loader.index_of("step", name.as_ref()?, &names)?]));
            let watches = from.unwrap_or(0)..until.unwrap_or(usize::MAX);
            if watches.is_empty() {
                let message = "this can never run; `until` must be a later step than `from`";
                loader.error(trigger.span(), message);
            }
            plot.push(self.step(trigger.get_ref(), watches, movers));
        }
        let mut rules = RuleSet::default();
        for (index, entry) in steps.iter().chain(triggers).enumerate() {
            let PlotStepData { when, condition, .. } = &entry.get_ref().keys;
            rules.extend(self.context.counting_rule(
                [&when.on, &when.of],
                condition.as_ref(),
                index,
            ));
        }
        (plot, rules)
    }

    fn step(
        &mut self,
        table: &WithActions<PlotStepData>,
        watches: Range<usize>,
        movers: &[&str],
    ) -> PlotStep {
        let (data, block) = (&table.keys, self.context.plot_block(Vec::new(), &table.actions));
        let mut changes = Vec::new();
        for (names, is_shut) in [(&data.open, false), (&data.shut, true)] {
            let find = |name: Name| self.context.loader.index_of("gate or mover", &name, movers);
            let found = names.iter().flat_map(OneOrMany::names).filter_map(find);
            changes.extend(found.map(|gate| (gate, is_shut)));
        }
        PlotStep {
            name: data.name.as_ref().map(|name| self.context.loader.names.intern(name.get_ref())),
            active_range: watches,
            repeats: data.repeat,
            when: self.condition(&data.when, data.condition.as_ref()),
            is_wave: data.wave,
            spawns: data.spawn.iter().filter_map(|group| self.plot_spawn_group(group)).collect(),
            movers: changes,
            pickups: data.pickups.iter().filter_map(|pickup| self.placed_pickup(pickup)).collect(),
            hazards: data.launch.iter().filter_map(|hazard| self.hazard(hazard)).collect(),
            effects: super::decor::effects(self.context, self.markers, &data.effects),
            cutscene: data.shot.as_ref().and_then(|shot| self.cutscene(shot)),
            checkpoint: data.checkpoint.as_ref().and_then(|place| self.checkpoint(place)),
            music: block
                .actions
                .iter()
                .find_map(|action| if let Action::Music(cue) = action { Some(*cue) } else { None }),
            unlock: block.unlocks(),
            end: block.actions.iter().find_map(|action| match action {
                Action::End(ending) => Some(*ending),
                Action::GoTo(_) => Some(LevelEnding::Won),
                _ => None,
            }),
            block,
        }
    }

    fn placed_pickup(&mut self, spanned: &Spanned<PlacedPickupData>) -> Option<(Id<Pickup>, Vec3)> {
        let data = spanned.get_ref();
        let position = self.point(&data.marker, data.position)?;
        self.require_ground(spanned.span(), position, Default::default());
        Some((self.pickup(&data.pickup)?, position))
    }

    fn checkpoint(&mut self, spanned: &Spanned<CheckpointData>) -> Option<(Vec3, f32)> {
        let data = spanned.get_ref();
        let ResolvedPlacement { position, yaw } =
            self.placement(&data.marker, data.position, data.yaw)?;
        self.require_ground(spanned.span(), position, Default::default());
        Some((position, yaw))
    }

    fn hazard(&mut self, data: &HazardData) -> Option<Hazard> {
        let ResolvedPlacement { position: from, yaw } =
            self.placement(&data.marker, data.position, data.yaw)?;
        let context = &mut *self.context;
        Some(Hazard {
            projectile: context.loader.resolve_in_folder(
                "projectiles",
                "projectile",
                &data.projectile,
            )?,
            from,
            yaw,
            pitch: data.pitch.to_radians(),
            faction: Faction::named(context, data.faction.as_deref().unwrap_or("hazard")),
        })
    }
}
