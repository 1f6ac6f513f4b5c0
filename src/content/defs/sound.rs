//! Named sound cues, from `data/sounds.toml`.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use schemars::JsonSchema;
use serde::Deserialize;
use serde::de::{Deserializer, MapAccess, Visitor};

use crate::content::background::Background;
use crate::content::data::Name;
use crate::content::data::values::{Fraction, Named, NonNegative, Positive};
use crate::content::{Id, Loader, Samples, Table, unknown_name};

/// One of several takes is picked each time it plays.
#[derive(Clone, Debug)]
pub struct Cue {
    pub takes: Vec<Arc<Samples>>,
    /// With its bus's multiplied in.
    pub volume: f32,
    /// 2 is an octave up, and twice as fast.
    pub pitch: f32,
    /// Each play is faster or slower by up to this share.
    pub pitch_jitter: f32,
    /// Full volume within this many metres.
    pub radius: f32,
    /// Further metres over which it falls to silence.
    pub fade: f32,
    /// When there are too many sounds, the lowest give way.
    pub priority: i32,
    /// Played by an effect, it repeats for as long as its node lives.
    pub loops: bool,
    pub bus: Bus,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(title = "Cue")]
struct CueData {
    /// The takes, under `assets/`. Each play picks one at random, never the same twice running.
    files: Vec<Name>,
    /// Multiplies the file's level. Default: 1.
    volume: Option<NonNegative>,
    /// 2 is an octave up, and twice as fast. Default: 1.
    pitch: Option<Positive>,
    /// Each play is faster or slower by up to this share.
    #[serde(default)]
    pitch_jitter: Fraction,
    /// Metres from the camera within which it is at full volume. Default: 6.
    radius: Option<NonNegative>,
    /// Further metres over which it falls evenly to silence. Default: 40.
    fade: Option<Positive>,
    /// When there are too many sounds, the lowest give way.
    #[serde(default)]
    priority: i32,
    /// Played by an effect, it repeats and follows its node until the node dies.
    #[serde(default, rename = "loop")]
    loops: bool,
    /// Which of the volumes in `buses` applies. Default: `effects`.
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
    /// Multiplies the volume of every cue. Default: 1.
    master: Option<NonNegative>,
    /// Multiplies the volume of the cues on this bus. Default: 1.
    music: Option<NonNegative>,
    /// Multiplies the volume of the cues on this bus. Default: 1.
    effects: Option<NonNegative>,
    /// Multiplies the volume of the cues on this bus. Default: 1.
    interface: Option<NonNegative>,
}

impl BusVolumes {
    fn of(&self, bus: Bus) -> f32 {
        let own = match bus {
            Bus::Music => self.music,
            Bus::Effects => self.effects,
            Bus::Interface => self.interface,
        };
        [self.master, own].into_iter().flatten().map(|volume| volume.0).product()
    }
}

/// The whole file: `[buses]`, and a table for each cue.
#[derive(Default, JsonSchema)]
#[schemars(default, title = "Sounds")]
pub struct SoundsData {
    /// Volumes for whole groups of cues.
    buses: BusVolumes,
    #[schemars(flatten)]
    cues: Named<CueData>,
}

// Serde's `flatten` would lose the positions that errors need.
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

type Take = Background<Result<Arc<Samples>, String>>;

/// The cues, for other files to refer to.
#[derive(Default)]
pub struct Cues {
    pub table: Table<Cue>,
    /// `None` if the file is too broken to tell, so that its users are not blamed as well. By
    /// lower-case name.
    names: Option<BTreeMap<String, String>>,
    decoding: Vec<(Id<Cue>, Name, Arc<Take>)>,
}

impl Cues {
    pub fn load(loader: &mut Loader) -> Self {
        Self::start(loader).finish(loader)
    }

    /// The cues have no takes until [`Self::finish`]. A game need not have the file.
    pub(in crate::content) fn start(loader: &mut Loader) -> Self {
        let data = if loader.has("sounds") {
            loader.single("sounds")
        } else {
            Some(SoundsData::default())
        };
        let mut cues = Self {
            names: data.as_ref().map(|data| {
                // Of two that differ only in case, the first is found.
                let names = data.cues.0.iter().rev().map(|(name, _)| name.get_ref());
                names.map(|name| (name.to_ascii_lowercase(), name.clone())).collect()
            }),
            ..Self::default()
        };
        let SoundsData { buses, cues: Named(entries) } = data.unwrap_or_default();
        for (name, data) in entries {
            if data.files.is_empty() {
                loader.error(
                    loader.locate(name.span(), &["files"]),
                    "this sound has no files; list at least one",
                );
            }
            let id = loader.names.intern(name.get_ref());
            for file in data.files {
                let take = loader.asset(&format!("assets/{}", file.get_ref()), |_, bytes| {
                    let bytes = bytes.to_vec();
                    Ok(Take::start(move || Samples::decode(&bytes).map(Arc::new)))
                });
                cues.decoding.extend(loader.report(&file, take).map(|take| (id, file, take)));
            }
            let cue = Cue {
                takes: Vec::new(),
                volume: data.volume.map_or(1.0, |volume| volume.0) * buses.of(data.bus),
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

    pub(in crate::content) fn finish(mut self, loader: &mut Loader) -> Self {
        // From the end, since the other cores have started at the front.
        for (id, file, take) in std::mem::take(&mut self.decoding).into_iter().rev() {
            let named = |error| format!("`assets/{}`: {error}", file.get_ref());
            let samples = loader.report(&file, Result::clone(&take).map_err(named));
            if let Some((samples, mut cue)) = samples.zip(self.table.get(id).cloned()) {
                cue.takes.insert(0, samples);
                self.table.insert(id, cue);
            }
        }
        self
    }

    /// Letter case is ignored, as effect scripts ignore it.
    pub fn find(&self, loader: &mut Loader, name: &str) -> Result<Id<Cue>, String> {
        let Some(names) = &self.names else { return Ok(loader.names.intern(name)) };
        let found = names.get(&name.to_ascii_lowercase());
        found
            .map(|own| loader.names.intern(own))
            .ok_or_else(|| unknown_name("sound", name, names.values()))
    }
}
