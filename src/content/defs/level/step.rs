//! A level's `[[steps]]`, which run in order, and its `[[triggers]]`, which all watch at once.

use std::ops::Range;

use glam::{Affine3A, Vec3};
use schemars::JsonSchema;
use serde::Deserialize;

use super::condition::{Condition, ConditionData};
use super::dressing::EffectData;
use super::pickup::{Ability, Pickup, abilities};
use super::site::Site;
use super::spawn::{Faction, SpawnData, SpawnGroup};
use super::telling::{Banner, BannerData, Cutscene, CutsceneData, PromptData, Timed};
use crate::content::data::values::{Fraction, OneOrMany, vector};
use crate::content::data::{Name, Spanned};
use crate::content::fx::Script;
use crate::content::{Cue, Id, Phrase, Projectile};

type Words = Option<Spanned<OneOrMany<String>>>;

#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(title = "Step")]
pub struct PlotStepData {
    /// For a step: what saves know its checkpoint by, and what triggers call it.
    name: Option<Name>,
    /// For a trigger: it watches only once the step of this name has run.
    from: Option<Name>,
    /// For a trigger: it watches only until the step of this name has run.
    until: Option<Name>,
    /// For a trigger: it waits again each time that it has run. Give it an `after`, or it may run
    /// on every tick.
    repeat: bool,
    /// What it waits for. All that is given must hold. Default: at once.
    when: ConditionData,
    /// Adds one to the wave, before `spawn`.
    wave: bool,
    /// Fighters that arrive, already after the player.
    spawn: Vec<Spanned<SpawnData>>,
    /// Gates to open.
    open: Words,
    /// Gates to shut.
    shut: Words,
    /// Pickups to lay down.
    pickups: Vec<Spanned<LyingData>>,
    /// Projectiles to launch.
    launch: Vec<HazardData>,
    /// Effects to play, as in a level. An endless effect stays.
    effects: Vec<EffectData>,
    /// A cue to play.
    sound: Option<Name>,
    /// A cue in place of the level's own music, until `music = ""`.
    music: Option<Name>,
    /// A line that stays for 8 s, or for a `time`. `{primary}` is drawn as the player's own key or
    /// pad button, as is any button, `{move}` and `{look}`. `""` takes the last away.
    prompt: Option<PromptData>,
    /// Large words at the top of the screen.
    banner: Option<BannerData>,
    /// The camera glides between two points. Meanwhile nobody thinks, the player cannot be hurt,
    /// and steps and the clock wait. A button skips it.
    shot: Option<CutsceneData>,
    /// For a step: where to start again from. Saves know it by the step's `name`.
    checkpoint: Option<Spanned<CheckpointData>>,
    /// Frees weapons or skills that are `locked`, in this level and in those that follow.
    unlock: Words,
    /// Gives the player this share of full health.
    heal: Fraction,
    /// Ends the level.
    end: Option<Ending>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(title = "Laid pickup")]
struct LyingData {
    /// A file of `data/pickups/`.
    pickup: Name,
    /// A node of the level's model.
    marker: Option<Name>,
    /// Metres from the marker, or with none from the origin.
    #[serde(default, deserialize_with = "vector")]
    #[schemars(with = "[f32; 3]")]
    position: Vec3,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(title = "Hazard")]
struct HazardData {
    /// A file of `data/projectiles/`.
    projectile: Name,
    /// A node of the level's model.
    marker: Option<Name>,
    /// Metres from the marker, or with none from the origin.
    #[serde(default, deserialize_with = "vector")]
    #[schemars(with = "[f32; 3]")]
    position: Vec3,
    /// Degrees, in place of the marker's.
    yaw: Option<f32>,
    /// Degrees upwards.
    #[serde(default)]
    pitch: f32,
    /// Whose it is. The default hurts both sides. Default: `hazard`.
    faction: Option<String>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(title = "Checkpoint")]
struct CheckpointData {
    /// A node of the level's model.
    marker: Option<Name>,
    /// Metres from the marker, or with none from the origin.
    #[serde(default, deserialize_with = "vector")]
    #[schemars(with = "[f32; 3]")]
    position: Vec3,
    /// Degrees, in place of the marker's.
    yaw: Option<f32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, serde::Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Ending {
    Won,
    Lost,
}

/// A step or a trigger: what it waits for, and all that it then does.
#[derive(Clone)]
pub struct PlotStep {
    pub name: Option<Id<PlotStep>>,
    /// It watches while the number of steps that have run is in this range.
    pub watches: Range<usize>,
    pub repeats: bool,
    pub when: Condition,
    pub is_wave: bool,
    pub spawns: Vec<SpawnGroup>,
    /// In the level's gates, and whether each is to be shut.
    pub gates: Vec<(usize, bool)>,
    pub pickups: Vec<(Id<Pickup>, Vec3)>,
    pub hazards: Vec<Hazard>,
    pub effects: Vec<(Id<Script>, Affine3A)>,
    pub sound: Option<Id<Cue>>,
    /// `Some(None)` goes back to the level's own.
    pub music: Option<Option<Id<Cue>>>,
    pub prompt: Option<Timed<Phrase>>,
    pub banner: Option<Timed<Banner>>,
    pub cutscene: Option<Timed<Cutscene>>,
    /// Where the player starts again, and the yaw.
    pub checkpoint: Option<(Vec3, f32)>,
    pub unlock: Vec<Id<Ability>>,
    /// A share of the player's full health.
    pub heal: f32,
    pub end: Option<Ending>,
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
    pub fn is_watching(&self, steps_run: usize, own_runs: u32) -> bool {
        self.watches.contains(&steps_run) && (own_runs == 0 || self.repeats)
    }

    /// Now, or after later steps.
    pub fn can_still_run(&self, steps_run: usize, runs: u32) -> bool {
        steps_run < self.watches.end && (runs == 0 || self.repeats)
    }
}

impl Site<'_, '_> {
    /// The steps, and then the triggers.
    pub fn beats(
        &mut self,
        steps: &[Spanned<PlotStepData>],
        triggers: &[Spanned<PlotStepData>],
        gates: &[&str],
    ) -> Vec<PlotStep> {
        let mut beats = Vec::new();
        let mut named: Vec<(&str, usize)> = Vec::new();
        for (index, step) in steps.iter().enumerate() {
            let (data, loader) = (step.get_ref(), &mut self.library.loader);
            if data.repeat || data.from.is_some() || data.until.is_some() {
                let remedy = "`repeat`, `from` and `until` are for [[triggers]]";
                loader.error(step.span(), format!("a step runs once, in its turn; {remedy}"));
            }
            match (&data.name, &data.checkpoint) {
                (Some(name), _) if named.iter().any(|(used, _)| used == name.get_ref()) => {
                    loader.error(name.span(), "an earlier step has this name; choose another");
                }
                (Some(name), _) => named.push((name.get_ref(), index + 1)),
                (None, Some(checkpoint)) => loader.error(
                    checkpoint.span(),
                    "saves know a checkpoint by its step's name; give this step a `name`",
                ),
                (None, None) => {}
            }
            beats.push(self.beat(data, index..index + 1, gates));
        }
        let (names, steps_run): (Vec<&str>, Vec<usize>) = named.into_iter().unzip();
        for trigger in triggers {
            let (data, loader) = (trigger.get_ref(), &mut self.library.loader);
            if data.name.is_some() || data.checkpoint.is_some() {
                loader.error(trigger.span(), "`name` and `checkpoint` are for [[steps]]");
            }
            let [from, until] = [&data.from, &data.until]
                .map(|name| Some(steps_run[loader.choose("step", name.as_ref()?, &names)?]));
            let watches = from.unwrap_or(0)..until.unwrap_or(usize::MAX);
            if watches.is_empty() {
                let message = "this can never run; `until` must be a later step than `from`";
                loader.error(trigger.span(), message);
            }
            beats.push(self.beat(data, watches, gates));
        }
        beats
    }

    fn beat(&mut self, data: &PlotStepData, watches: Range<usize>, gates: &[&str]) -> PlotStep {
        let mut moved = Vec::new();
        for (names, is_shut) in [(&data.open, false), (&data.shut, true)] {
            let find = |name: Name| self.library.loader.choose("gate", &name, gates);
            let found = names.iter().flat_map(OneOrMany::names).filter_map(find);
            moved.extend(found.map(|gate| (gate, is_shut)));
        }
        let music = data.music.as_ref();
        PlotStep {
            name: data.name.as_ref().map(|name| self.library.loader.names.intern(name.get_ref())),
            watches,
            repeats: data.repeat,
            when: self.condition(&data.when),
            is_wave: data.wave,
            spawns: data.spawn.iter().filter_map(|band| self.band(band)).collect(),
            gates: moved,
            pickups: data.pickups.iter().filter_map(|lying| self.lying(lying)).collect(),
            hazards: data.launch.iter().filter_map(|hazard| self.hazard(hazard)).collect(),
            effects: self.effects(&data.effects),
            sound: data.sound.as_ref().and_then(|name| self.library.sound(name)),
            music: music
                .map(|name| (!name.get_ref().is_empty()).then(|| self.library.sound(name))?),
            prompt: data.prompt.as_ref().and_then(|prompt| self.prompt(prompt)),
            banner: data.banner.as_ref().map(BannerData::compile),
            cutscene: data.shot.as_ref().and_then(|shot| self.shot(shot)),
            checkpoint: data.checkpoint.as_ref().and_then(|place| self.checkpoint(place)),
            unlock: abilities(self.library, &data.unlock),
            heal: data.heal.0,
            end: data.end,
        }
    }

    fn lying(&mut self, written: &Spanned<LyingData>) -> Option<(Id<Pickup>, Vec3)> {
        let data = written.get_ref();
        let position = self.point(&data.marker, data.position)?;
        self.need_ground(written.span(), position, Default::default());
        Some((self.pickup(&data.pickup)?, position))
    }

    fn checkpoint(&mut self, written: &Spanned<CheckpointData>) -> Option<(Vec3, f32)> {
        let data = written.get_ref();
        let stand = self.stand(&data.marker, data.position, data.yaw)?;
        self.need_ground(written.span(), stand.0, Default::default());
        Some(stand)
    }

    fn hazard(&mut self, data: &HazardData) -> Option<Hazard> {
        let (from, yaw) = self.stand(&data.marker, data.position, data.yaw)?;
        let library = &mut *self.library;
        Some(Hazard {
            projectile: library.loader.refer_in("projectiles", "projectile", &data.projectile)?,
            from,
            yaw,
            pitch: data.pitch.to_radians(),
            faction: Faction::named(library, data.faction.as_deref().unwrap_or("hazard")),
        })
    }
}
