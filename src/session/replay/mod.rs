//! The replay file: a fight's set-up, each player's intent on every tick, and hashes of what came of it.

mod command;
mod hash_check;
mod input;
mod packed;

use std::collections::BTreeMap;

use serde::de::{DeserializeOwned, IgnoredAny};
use serde::{Deserialize, Serialize};

pub use command::StoredCommand;
use command::StoredSeat;
pub use hash_check::{ExpectedHashes, HashCheck};
use input::ReplayInput;

use super::Session;
use crate::content::Content;
use crate::sim::{Intent, MAX_PLAYERS, SavePoint, Seat, Setup};

/// Format 1 has no `world`, `state_hashes`, `edited`, `other_inputs` or packed `input`, and format 2 has
/// no holdings in its `world` and fewer commands. Format 3 has no `roster`, and nobody joins or leaves.
/// All are read the same way.
const FORMAT: u32 = 4;
const MAX_BYTES: usize = 100_000_000;

/// Each part is read from the whole text. Serde would first copy all that `flatten` might want.
#[derive(Serialize)]
pub struct Replay {
    #[serde(flatten)]
    version: Version,
    #[serde(flatten)]
    start: SavePoint,
    #[serde(flatten)]
    play: RecordedPlay,
}

#[derive(Serialize, Deserialize)]
struct Version {
    format: u32,
}

/// Read first, because each input may be large once it is unpacked.
#[derive(Deserialize)]
struct OtherSlots {
    #[serde(default)]
    other_inputs: Vec<IgnoredAny>,
}

#[derive(Serialize, Deserialize)]
struct RecordedPlay {
    /// None leaves the choice to each level.
    player: Option<String>,
    /// By slot, who is there at the start. With none, every slot is, and has chosen nothing.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    roster: Option<Vec<Option<StoredSeat>>>,
    seed: u64,
    content_hash: String,
    /// The game's files changed while it was being recorded.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    edited: bool,
    /// By the number of ticks that had run.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    state_hashes: BTreeMap<u32, String>,
    input: ReplayInput,
    /// For the second slot and on.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    other_inputs: Vec<ReplayInput>,
}

impl Replay {
    /// The last wave that a replay or a save may start in, so that the count cannot overflow.
    pub const LAST_WAVE: u32 = 1_000_000;

    pub fn of(session: &Session) -> Self {
        let (content, setup) = (session.sim.content(), session.first());
        let hashes = session.hash_check.hashes(&session.sim, session.recorded().len() as u32);
        let others = session.controllers[1..].iter();
        let mut start = setup.save_point(content);
        start.world.systems = session.sim.extensions().at_start(&start.world.systems);
        let seats = setup.seats();
        let is_plain = seats == vec![Some(Seat::default()); session.controllers.len()];
        let stored = seats.iter().map(|seat| seat.map(|seat| StoredSeat::of(seat, content)));
        Self {
            version: Version { format: FORMAT },
            start,
            play: RecordedPlay {
                player: setup.player.map(|id| content.name(id).into()),
                roster: (!is_plain).then(|| stored.collect()),
                seed: setup.seed,
                content_hash: hex(content.hash()),
                edited: session.hash_check.was_edited(content),
                state_hashes: hashes.map(|(tick, hash)| (tick, hex(hash))).collect(),
                input: ReplayInput::of(session.recorded(), content),
                other_inputs: others
                    .map(|controller| ReplayInput::of(&controller.recorded, content))
                    .collect(),
            },
        }
    }

    pub fn parse(text: &str) -> Result<Self, String> {
        if text.len() > MAX_BYTES {
            return Err(format!("this replay is over the limit of {} MB", MAX_BYTES / 1_000_000));
        }
        let version @ Version { format } = part(text)?;
        if !(1..=FORMAT).contains(&format) {
            return Err(format!(
                "this replay has format {format}, and this Quillon reads 1 to {FORMAT}; use a newer one"
            ));
        }
        if part::<OtherSlots>(text)?.other_inputs.len() >= MAX_PLAYERS {
            return Err(format!("this replay has more than {MAX_PLAYERS} players"));
        }
        Ok(Self { version, start: part(text)?, play: part(text)? })
    }

    pub fn to_json(&self) -> String {
        serde_json::to_string(self).unwrap_or_default().replace("{\"ticks\"", "\n{\"ticks\"") + "\n"
    }

    pub fn was_made_with(&self, content: &Content) -> bool {
        self.play.content_hash == hex(content.hash())
    }

    /// Its setup, and the intents of each slot.
    pub fn resolve(&self, content: &Content) -> Result<(Setup, Vec<Vec<Intent>>), String> {
        ReplayInput::check_sizes(&self.inputs())?;
        if self.start.score.wave > Self::LAST_WAVE {
            return Err(format!("this replay starts after wave {}", Self::LAST_WAVE));
        }
        let remark = match self.was_made_with(content) {
            true => "",
            false => " (this replay was made with other game files)",
        };
        self.bind(content).map_err(|error| error + remark)
    }

    /// What playing it under `content` should give.
    pub fn expectation(&self, content: &Content) -> Result<ExpectedHashes, String> {
        let read = |(&tick, text): (&u32, &String)| match u64::from_str_radix(text, 16) {
            Ok(hash) => Ok((tick, hash)),
            Err(_) => Err(format!("the state hash for tick {tick} is not a hexadecimal number")),
        };
        let cause = if self.play.edited {
            "the game's files were edited while it was being recorded"
        } else if !self.was_made_with(content) {
            "the game's files have changed since it was made"
        } else {
            "it was edited, or made by another version of the program"
        };
        let hashes = self.play.state_hashes.iter().map(read).collect::<Result<_, _>>()?;
        Ok(ExpectedHashes { hashes, cause })
    }

    fn inputs(&self) -> Vec<&ReplayInput> {
        [&self.play.input].into_iter().chain(&self.play.other_inputs).collect()
    }

    fn bind(&self, content: &Content) -> Result<(Setup, Vec<Vec<Intent>>), String> {
        let (RecordedPlay { player, seed, .. }, inputs) = (&self.play, self.inputs());
        let player =
            player.as_ref().map(|name| content.find("character", &content.characters, name));
        let mut setup = Setup {
            player: player.transpose()?,
            seed: *seed,
            player_count: inputs.len(),
            ..self.start.setup(content)?
        };
        if let Some(roster) = &self.play.roster {
            if roster.len() > inputs.len() {
                return Err("this replay's `roster` has more slots than it has inputs".into());
            }
            let seats =
                roster.iter().map(|seat| seat.as_ref().map(|it| it.resolve(content)).transpose());
            setup = setup.with_roster(&seats.collect::<Result<Vec<_>, _>>()?);
        }
        Ok((setup, inputs.iter().map(|input| input.intents(content)).collect::<Result<_, _>>()?))
    }
}

fn hex(hash: u64) -> String {
    format!("{hash:016x}")
}

fn part<T: DeserializeOwned>(text: &str) -> Result<T, String> {
    serde_json::from_str(text)
        .map_err(|error| format!("this is not a whole Quillon replay: {error}"))
}
