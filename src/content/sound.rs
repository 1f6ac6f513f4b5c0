//! Named sound cues, from `data/sounds.toml`.

use std::sync::Arc;

use serde::Deserialize;

use super::data::Name;
use super::data::values::{Fraction, Named, NonNegative, Positive};
use super::{Id, Loader, Samples, Table, unknown_name};

/// One of several takes is picked each time it plays.
#[derive(Debug)]
pub struct Cue {
    pub takes: Vec<Arc<Samples>>,
    pub volume: f32,
    /// Each play is faster or slower by up to this share.
    pub pitch_jitter: f32,
    /// Full volume within this many metres.
    pub radius: f32,
    /// Further metres over which it falls to silence.
    pub fade: f32,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct CueData {
    files: Vec<Name>,
    volume: Option<NonNegative>,
    #[serde(default)]
    pitch_jitter: Fraction,
    radius: Option<NonNegative>,
    fade: Option<Positive>,
}

/// The cues, for other files to refer to.
#[derive(Default)]
pub struct Cues {
    pub table: Table<Cue>,
    /// `None` if the file is too broken to tell, so that its users are not blamed as well.
    names: Option<Vec<String>>,
}

impl Cues {
    /// A game need not have the file.
    pub fn load(loader: &mut Loader) -> Self {
        let exists = loader.things_in("").iter().any(|name| name.eq_ignore_ascii_case("sounds"));
        let data =
            if exists { loader.single::<Named<CueData>>("sounds") } else { Some(Named::default()) };
        let mut cues = Self {
            names: data.as_ref().map(|data| data.names().map(str::to_owned).collect()),
            ..Self::default()
        };
        for (name, data) in data.unwrap_or_default().0 {
            if data.files.is_empty() {
                loader.error(name.span(), "this sound has no files; list at least one");
            }
            let take = |file: &Name| {
                let samples = loader.asset(&format!("assets/{}", file.get_ref()), |_, bytes| {
                    Samples::decode(bytes)
                });
                loader.report(file, samples)
            };
            let cue = Cue {
                takes: data.files.iter().filter_map(take).collect(),
                volume: data.volume.map_or(1.0, |volume| volume.0),
                pitch_jitter: data.pitch_jitter.0,
                radius: data.radius.map_or(6.0, |radius| radius.0),
                fade: data.fade.map_or(40.0, |fade| fade.0),
            };
            cues.table.insert(loader.names.intern(name.get_ref()), cue);
        }
        cues
    }

    /// Letter case is ignored, as effect scripts ignore it.
    pub fn find(&self, loader: &mut Loader, name: &str) -> Result<Id<Cue>, String> {
        let Some(names) = &self.names else { return Ok(loader.names.intern(name)) };
        let found = names.iter().find(|own| own.eq_ignore_ascii_case(name));
        found.map(|own| loader.names.intern(own)).ok_or_else(|| unknown_name("sound", name, names))
    }
}
