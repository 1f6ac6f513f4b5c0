//! A replay's `input`: one player's intents, with buttons and characters by name.

use std::fmt;

use serde::de::value::SeqAccessDeserializer;
use serde::de::{self, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::command::StoredCommand;
use super::packed;
use crate::content::Content;
use crate::sim::{AimOffset, ButtonEdge, Intent, ViewAngles};

/// A day of play.
pub const MAX_TICKS: u64 = 24 * 60 * 60 * 60;
/// The maximum number of presses, releases and commands. Each tick holds a copy of its run's.
const MAX_ACTIONS: u64 = 5_000_000;
/// A longer list is packed. A short one stays as it is, for people to read and edit.
const MAX_LISTED: usize = 1000;
const RELEASE_ALL: &str = "forget";

pub struct ReplayInput(Vec<InputRun>);

/// Consecutive ticks with the same intent.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct InputRun {
    pub ticks: u32,
    /// `+name` for a press and `-name` for a release.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub buttons: Vec<String>,
    pub movement: [i8; 2],
    pub view: ViewAngles,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub aim: Option<AimOffset>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub strafe: bool,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub double_taps: bool,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub assist: bool,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub avoids_ladders: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub command: Option<StoredCommand>,
}

impl ReplayInput {
    pub fn of(intents: &[Intent], content: &Content) -> Self {
        Self(intents.chunk_by(|a, b| a == b).map(|same| InputRun::of(same, content)).collect())
    }

    /// The limits are for all of a replay's players together.
    pub fn check_sizes(inputs: &[&Self]) -> Result<(), String> {
        let length = |input: &&Self| input.0.iter().map(|item| u64::from(item.ticks)).sum::<u64>();
        if inputs.windows(2).any(|pair| length(&pair[0]) != length(&pair[1])) {
            return Err("the players' inputs in this replay differ in length".into());
        }
        let total = |each_tick: fn(&InputRun) -> usize| {
            let items = inputs.iter().flat_map(|input| &input.0);
            let counts = items.map(|item| u64::from(item.ticks) * each_tick(item) as u64);
            counts.fold(0, u64::saturating_add)
        };
        if total(|_| 1) > MAX_TICKS {
            return Err("this replay is longer than a day, with its players' times added up".into());
        }
        match total(|item| item.buttons.len() + usize::from(item.command.is_some())) > MAX_ACTIONS {
            true => Err(format!("this replay has more than {MAX_ACTIONS} presses and commands")),
            false => Ok(()),
        }
    }

    /// One for each tick.
    pub fn intents(&self, content: &Content) -> Result<Vec<Intent>, String> {
        let mut intents = Vec::new();
        for run in &self.0 {
            intents.extend(std::iter::repeat_n(run.intent(content)?, run.ticks as usize));
        }
        Ok(intents)
    }
}

impl Serialize for ReplayInput {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0.len() > MAX_LISTED {
            true => packed::pack(&self.0).serialize(serializer),
            false => self.0.serialize(serializer),
        }
    }
}

/// An untagged enum would copy the whole list first, and hide what is wrong with it.
impl<'de> Deserialize<'de> for ReplayInput {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct ListOrPacked;

        impl<'de> Visitor<'de> for ListOrPacked {
            type Value = Vec<InputRun>;

            fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
                formatter.write_str("a list of input, or packed input")
            }

            fn visit_str<E: de::Error>(self, text: &str) -> Result<Self::Value, E> {
                packed::unpack(text).map_err(E::custom)
            }

            fn visit_seq<A: SeqAccess<'de>>(self, items: A) -> Result<Self::Value, A::Error> {
                Vec::deserialize(SeqAccessDeserializer::new(items))
            }
        }

        deserializer.deserialize_any(ListOrPacked).map(Self)
    }
}

impl InputRun {
    fn of(same: &[Intent], content: &Content) -> Self {
        let names = &content.bindings.names;
        let Intent { ref edges, movement, view, aim, strafe, double_taps, assist, .. } = same[0];
        let word = |edge: &ButtonEdge| match *edge {
            ButtonEdge::Down(button) => format!("+{}", names.describe(button)),
            ButtonEdge::Up(button) => format!("-{}", names.describe(button)),
            ButtonEdge::ReleaseAll => RELEASE_ALL.into(),
        };
        Self {
            ticks: same.len() as u32,
            buttons: edges.iter().map(word).collect(),
            movement,
            view,
            aim,
            strafe,
            double_taps,
            assist,
            avoids_ladders: same[0].avoids_ladders,
            command: same[0]
                .command
                .as_deref()
                .and_then(|command| StoredCommand::of(command, content)),
        }
    }

    fn intent(&self, content: &Content) -> Result<Intent, String> {
        let names = &content.bindings.names;
        let edge = |word: &String| match word.split_at_checked(1) {
            Some(("+", name)) => names.find(name).map(ButtonEdge::Down),
            Some(("-", name)) => names.find(name).map(ButtonEdge::Up),
            _ if word == RELEASE_ALL => Ok(ButtonEdge::ReleaseAll),
            _ => Err(format!("`{word}` is neither a press nor a release")),
        };
        let Self { movement, view, aim, strafe, double_taps, assist, .. } = *self;
        let edges = self.buttons.iter().map(edge).collect::<Result<_, _>>()?;
        let command = self.command.as_ref().map(|command| command.resolve(content).map(Box::new));
        let command = command.transpose()?;
        Ok(Intent {
            edges,
            movement,
            view,
            aim,
            strafe,
            double_taps,
            assist,
            request: None,
            sprint: false,
            avoids_ladders: self.avoids_ladders,
            command,
        })
    }
}
