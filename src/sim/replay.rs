//! The replay file: a fight's set-up and the player's intent on every tick, as JSON.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::{Bookmark, Bout, Command, Edge, Intent, Setup, View};
use crate::content::Content;

const FORMAT: u32 = 1;
/// A day of play.
const MOST_TICKS: u64 = 24 * 60 * 60 * 60;
const LARGEST_FILE: usize = 100_000_000;
/// Presses, releases and commands. Each tick holds its own copy of its stretch's.
const MOST_ACTIONS: u64 = 5_000_000;
const FORGET: &str = "forget";

/// Each part is read from the whole text. Serde would first copy all that `flatten` might want.
#[derive(Serialize)]
pub struct Replay {
    #[serde(flatten)]
    version: Version,
    #[serde(flatten)]
    start: Bookmark,
    #[serde(flatten)]
    play: Play,
}

#[derive(Serialize, Deserialize)]
struct Version {
    format: u32,
}

#[derive(Serialize, Deserialize)]
struct Play {
    /// None leaves the choice to each level.
    player: Option<String>,
    seed: u64,
    content_hash: String,
    input: Vec<Stretch>,
}

/// Ticks in a row with the same intent.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Stretch {
    ticks: u32,
    /// `+name` for a press and `-name` for a release.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    buttons: Vec<String>,
    movement: [i8; 2],
    view: View,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    strafe: bool,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    double_taps: bool,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    assist: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    command: Option<Command<String>>,
}

impl Replay {
    /// The latest that a replay or a save may start in, which leaves room to count on.
    pub const LAST_WAVE: u32 = 1_000_000;

    pub fn of(bout: &Bout) -> Self {
        let (content, setup) = (bout.sim.content(), bout.first());
        let stretches = bout.recorded().chunk_by(|a, b| a == b);
        Self {
            version: Version { format: FORMAT },
            start: setup.bookmark(content),
            play: Play {
                player: setup.player.map(|id| content.name(id).into()),
                seed: setup.seed,
                content_hash: format!("{:016x}", content.hash()),
                input: stretches.map(|same| Stretch::of(same, content)).collect(),
            },
        }
    }

    pub fn parse(text: &str) -> Result<Self, String> {
        if text.len() > LARGEST_FILE {
            return Err(format!(
                "this replay is over the limit of {} MB",
                LARGEST_FILE / 1_000_000
            ));
        }
        let version @ Version { format } = part(text)?;
        if format != FORMAT {
            return Err(format!(
                "this replay has format {format}, and this Quillon reads {FORMAT}; use a newer one"
            ));
        }
        Ok(Self { version, start: part(text)?, play: part(text)? })
    }

    pub fn to_json(&self) -> String {
        serde_json::to_string(self).unwrap_or_default().replace("{\"ticks\"", "\n{\"ticks\"") + "\n"
    }

    pub fn was_made_with(&self, content: &Content) -> bool {
        self.play.content_hash == format!("{:016x}", content.hash())
    }

    pub fn resolve(&self, content: &Content) -> Result<(Setup, Vec<Intent>), String> {
        self.play.check_size()?;
        if self.start.score.wave > Self::LAST_WAVE {
            return Err(format!("this replay starts after wave {}", Self::LAST_WAVE));
        }
        let remark = match self.was_made_with(content) {
            true => "",
            false => " (this replay was made with other game files)",
        };
        self.bind(content).map_err(|error| error + remark)
    }

    fn bind(&self, content: &Content) -> Result<(Setup, Vec<Intent>), String> {
        let Play { player, seed, input, .. } = &self.play;
        let player =
            player.as_ref().map(|name| content.find("character", &content.characters, name));
        let setup =
            Setup { player: player.transpose()?, seed: *seed, ..self.start.setup(content)? };
        let mut intents = Vec::new();
        for stretch in input {
            let intent = stretch.intent(content)?;
            intents.extend(std::iter::repeat_n(intent, stretch.ticks as usize));
        }
        Ok((setup, intents))
    }
}

fn part<T: DeserializeOwned>(text: &str) -> Result<T, String> {
    serde_json::from_str(text)
        .map_err(|error| format!("this is not a whole Quillon replay: {error}"))
}

impl Play {
    fn check_size(&self) -> Result<(), String> {
        let total = |each_tick: fn(&Stretch) -> usize| {
            let counts = self.input.iter().map(|own| u64::from(own.ticks) * each_tick(own) as u64);
            counts.fold(0, u64::saturating_add)
        };
        if total(|_| 1) > MOST_TICKS {
            return Err("this replay is longer than a day".into());
        }
        match total(|own| own.buttons.len() + usize::from(own.command.is_some())) > MOST_ACTIONS {
            true => Err(format!("this replay has more than {MOST_ACTIONS} presses and commands")),
            false => Ok(()),
        }
    }
}

impl Stretch {
    fn of(same: &[Intent], content: &Content) -> Self {
        let names = &content.bindings.names;
        let named =
            |command: &Command| command.renamed(|&id| Ok::<_, ()>(content.name(id).into())).ok();
        let Intent { ref edges, movement, view, strafe, double_taps, assist, .. } = same[0];
        let word = |edge: &Edge| match *edge {
            Edge::Down(button) => format!("+{}", names.describe(button)),
            Edge::Up(button) => format!("-{}", names.describe(button)),
            Edge::Forget => FORGET.into(),
        };
        Self {
            ticks: same.len() as u32,
            buttons: edges.iter().map(word).collect(),
            movement,
            view,
            strafe,
            double_taps,
            assist,
            command: same[0].command.as_deref().and_then(named),
        }
    }

    fn intent(&self, content: &Content) -> Result<Intent, String> {
        let names = &content.bindings.names;
        let edge = |word: &String| match word.split_at_checked(1) {
            Some(("+", name)) => names.find(name).map(Edge::Down),
            Some(("-", name)) => names.find(name).map(Edge::Up),
            _ if word == FORGET => Ok(Edge::Forget),
            _ => Err(format!("`{word}` is neither a press nor a release")),
        };
        let Self { movement, view, strafe, double_taps, assist, .. } = *self;
        let edges = self.buttons.iter().map(edge).collect::<Result<_, _>>()?;
        let find = |name: &String| content.find("character", &content.characters, name);
        let command = self.command.as_ref().map(|own| own.renamed(find)).transpose()?.map(Box::new);
        Ok(Intent { edges, movement, view, strafe, double_taps, assist, request: None, command })
    }
}
