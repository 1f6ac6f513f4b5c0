//! Named sound cues, from `data/sounds.toml`.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use schemars::JsonSchema;
use serde::Deserialize;
use serde::de::{Deserializer, MapAccess, Visitor};

use crate::content::data::Name;
use crate::content::data::values::{Fraction, NamedTable, NonNegative, Positive};
use crate::content::{Id, Loader, SoundFile, Table, unknown_name};

/// A named sound. Each time it plays, one of its variations is picked.
#[derive(Clone, Debug)]
pub struct Cue {
    pub variations: Vec<Arc<SoundFile>>,
    /// The volume, already multiplied by that of its bus.
    pub volume: f32,
    /// 2 is an octave up, and twice as fast.
    pub pitch: f32,
    /// The pitch varies randomly by up to this fraction.
    pub pitch_jitter: f32,
    /// The distance in metres within which it plays at full volume.
    pub radius: f32,
    /// The distance in metres beyond `radius` over which it fades to silence.
    pub fade: f32,
    /// When too many sounds play, those with the lowest priority are dropped.
    pub priority: i32,
    /// When an effect plays it, it loops for as long as the effect's node lives.
    pub loops: bool,
    pub bus: Bus,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(title = "Cue")]
struct CueData {
    /// The audio files, under `assets/`. Each play picks one at random, but never the same one
    /// twice in a row.
    files: Vec<Name>,
    /// A multiplier for the file's volume. Default: 1.
    volume: Option<NonNegative>,
    /// The playback rate. 2 is an octave higher and twice as fast. Default: 1.
    pitch: Option<Positive>,
    /// Each play varies the pitch and speed randomly by up to this fraction.
    #[serde(default)]
    pitch_jitter: Fraction,
    /// The distance from the camera, in metres, within which it plays at full volume. Default: 6.
    radius: Option<NonNegative>,
    /// The distance beyond `radius`, in metres, over which it fades linearly to silence.
    /// Default: 40.
    fade: Option<Positive>,
    /// When too many sounds play at once, those with the lowest priority are dropped.
    #[serde(default)]
    priority: i32,
    /// When an effect plays it, it loops and follows the effect's node until the node dies.
    #[serde(default, rename = "loop")]
    loops: bool,
    /// The mixer bus, which selects a volume in `buses`. Default: `effects`.
    #[serde(default)]
    bus: Bus,
}

#[derive(Clone, Copy, Debug, Default, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Bus {
    Music,
    #[default]
    Effects,
    Interface,
}

#[derive(Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(title = "Buses")]
struct BusVolumes {
    /// A multiplier for the volume of every cue. Default: 1.
    master: Option<NonNegative>,
    /// A multiplier for the volume of cues on the `music` bus. Default: 1.
    music: Option<NonNegative>,
    /// A multiplier for the volume of cues on the `effects` bus. Default: 1.
    effects: Option<NonNegative>,
    /// A multiplier for the volume of cues on the `interface` bus. Default: 1.
    interface: Option<NonNegative>,
}

impl BusVolumes {
    fn volume(&self, bus: Bus) -> f32 {
        let bus_volume = match bus {
            Bus::Music => self.music,
            Bus::Effects => self.effects,
            Bus::Interface => self.interface,
        };
        [self.master, bus_volume].into_iter().flatten().map(|volume| volume.0).product()
    }
}

/// The whole file: `[buses]`, and a table for each cue.
#[derive(Default, JsonSchema)]
#[schemars(default, title = "Sounds")]
pub struct SoundsData {
    /// The volumes of the mixer buses.
    buses: BusVolumes,
    #[schemars(flatten)]
    cues: NamedTable<CueData>,
}

// Serde's `flatten` would lose the source positions that error messages need.
impl<'de> Deserialize<'de> for SoundsData {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Self::default())
    }
}

impl<'de> Visitor<'de> for SoundsData {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a table")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Self, A::Error> {
        while let Some(name) = map.next_key::<Name>()? {
            if name.get_ref() == "buses" {
                self.buses = map.next_value()?;
            } else {
                self.cues.0.push((name, map.next_value()?));
            }
        }
        Ok(self)
    }
}

/// The cues of a game that is loading, which other files look up by name.
#[derive(Default)]
pub struct Cues {
    pub table: Table<Cue>,
    /// Each cue's name, keyed by its lower-case form. It is `None` if the file failed to load, so
    /// that references to cues do not cause further errors.
    names: Option<BTreeMap<String, String>>,
}

impl Cues {
    /// The file is optional.
    pub fn load(loader: &mut Loader) -> Self {
        let data = if loader.has_toml("sounds") {
            loader.read_toml("sounds")
        } else {
            Some(SoundsData::default())
        };
        let mut cues = Self {
            names: data.as_ref().map(|data| {
                // If two names differ only in case, the first one wins.
                let names = data.cues.0.iter().rev().map(|(name, _)| name.get_ref());
                names.map(|name| (name.to_ascii_lowercase(), name.clone())).collect()
            }),
            ..Self::default()
        };
        let SoundsData { buses, cues: NamedTable(entries) } = data.unwrap_or_default();
        for (name, data) in entries {
            if data.files.is_empty() {
                loader.error(
                    loader.locate(name.span(), &["files"]),
                    "this sound has no files; list at least one",
                );
            }
            let id = loader.names.intern(name.get_ref());
            let cue = Cue {
                variations: data.files.iter().filter_map(|file| loader.named_sound(file)).collect(),
                volume: data.volume.map_or(1.0, |volume| volume.0) * buses.volume(data.bus),
                pitch: data.pitch.map_or(1.0, |pitch| pitch.0),
                priority: data.priority,
                loops: data.loops,
                bus: data.bus,
                pitch_jitter: data.pitch_jitter.0,
                radius: data.radius.map_or(6.0, |radius| radius.0),
                fade: data.fade.map_or(40.0, |fade| fade.0),
            };
            cues.table.insert(id, cue);
        }
        cues
    }

    /// The lookup is case-insensitive, like the rest of an effect script.
    pub fn find(&self, loader: &mut Loader, name: &str) -> Result<Id<Cue>, String> {
        let Some(names) = &self.names else { return Ok(loader.names.intern(name)) };
        let found = names.get(&name.to_ascii_lowercase());
        found
            .map(|exact_name| loader.names.intern(exact_name))
            .ok_or_else(|| unknown_name("sound", name, names.values()))
    }
}
