//! Everyone's input for a run of turns, packed as the changes from each turn to the next.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::Malformed;
use crate::content::Content;
use crate::session::replay::StoredCommand;
use crate::sim::{AimOffset, ButtonEdge, Intent, MAX_PLAYERS, ViewAngles};

/// The most presses and releases in one slot's input for one turn.
const MAX_EDGES: usize = 1024;
/// The longest command, as JSON.
const MAX_COMMAND_BYTES: usize = 4096;

// The bits that say which parts of a slot's input follow.
const MOVEMENT: u8 = 1;
const YAW: u8 = 1 << 1;
const PITCH: u8 = 1 << 2;
const AIM: u8 = 1 << 3;
const SWITCHES: u8 = 1 << 4;
const EDGES: u8 = 1 << 5;
const COMMAND: u8 = 1 << 6;

/// The input of one turn: by slot from the host, and by seat from a client.
pub type Turn = [SlotInput; MAX_PLAYERS];

/// As much of an [`Intent`] as a player can give. Its command is by name.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct SlotInput {
    movement: [i8; 2],
    view: ViewAngles,
    aim: Option<AimOffset>,
    switches: u8,
    pub edges: SmallVec<[ButtonEdge; 2]>,
    pub command: Option<Box<StoredCommand>>,
}

impl SlotInput {
    pub fn of(intent: &Intent, content: &Content) -> Self {
        let Intent { movement, view, aim, strafe, double_taps, assist, avoids_ladders, .. } =
            *intent;
        let switches = [strafe, double_taps, assist, avoids_ladders];
        let command = intent.command.as_deref().and_then(|it| StoredCommand::of(it, content));
        Self {
            movement,
            view,
            aim,
            switches: switches.iter().rev().fold(0, |bits, &is_on| bits << 1 | u8::from(is_on)),
            edges: intent.edges.clone(),
            command: command.map(Box::new),
        }
    }

    /// A button or a command that the game lacks is left out. An edit may have removed it.
    pub fn intent(&self, content: &Content) -> Intent {
        let is_on = |bit: u8| self.switches >> bit & 1 == 1;
        let is_known = |edge: &ButtonEdge| match *edge {
            ButtonEdge::Down(it) | ButtonEdge::Up(it) => content.bindings.names.is_one(it),
            ButtonEdge::ReleaseAll => true,
        };
        Intent {
            edges: self.edges.iter().copied().filter(is_known).collect(),
            movement: self.movement.map(|axis| axis.max(-i8::MAX)),
            view: self.view,
            aim: self.aim,
            strafe: is_on(0),
            double_taps: is_on(1),
            assist: is_on(2),
            avoids_ladders: is_on(3),
            command: self.command.as_ref().and_then(|it| it.resolve(content).ok()).map(Box::new),
            ..Intent::default()
        }
    }

    /// The input of someone who goes on as they are.
    pub fn held(&self) -> Self {
        Self { edges: SmallVec::new(), command: None, ..*self }
    }

    /// The input of someone who has let go of everything.
    pub fn released(&self) -> Self {
        let edges = [ButtonEdge::ReleaseAll].into_iter().collect();
        Self { movement: [0; 2], edges, ..self.held() }
    }

    /// With its command made out for this fighter, or left out if no player may give it.
    pub fn for_player(self, fighter: u32) -> Self {
        let command = self.command.as_ref().and_then(|it| it.for_player(fighter)).map(Box::new);
        Self { command, ..self }
    }

    /// Whether anything would be lost if it never arrived.
    pub fn has_actions(&self) -> bool {
        !self.edges.is_empty() || self.command.is_some()
    }

    fn write(&self, last: &Self, bytes: &mut Vec<u8>) {
        let (start, mut parts) = (bytes.len(), 0);
        bytes.push(0);
        let mut part = |bit: u8, is_present: bool| {
            parts |= bit * u8::from(is_present);
            is_present
        };
        if part(MOVEMENT, self.movement != last.movement) {
            put(&self.movement, bytes);
        }
        for (bit, change) in [YAW, PITCH].into_iter().zip(difference(self.view.0, last.view.0)) {
            if part(bit, change != 0) {
                put(&change, bytes);
            }
        }
        if part(AIM, self.aim != last.aim) {
            put(&self.aim.map(|aim| difference(aim.0, last.aim.unwrap_or_default().0)), bytes);
        }
        if part(SWITCHES, self.switches != last.switches) {
            bytes.push(self.switches);
        }
        if part(EDGES, !self.edges.is_empty()) {
            put(&self.edges, bytes);
        }
        // A stored command omits its empty fields, which only a self-describing format can read.
        if part(COMMAND, self.command.is_some()) {
            put(&serde_json::to_string(&self.command).unwrap_or_default(), bytes);
        }
        bytes[start] = parts;
    }

    /// `self` is what was held on the turn before.
    fn read(&mut self, bytes: &mut &[u8]) -> Result<(), Malformed> {
        let parts: u8 = take(bytes)?;
        let has = |bit: u8| parts & bit != 0;
        if has(MOVEMENT) {
            self.movement = take(bytes)?;
        }
        for (bit, angle) in [YAW, PITCH].into_iter().zip(&mut self.view.0) {
            if has(bit) {
                *angle = angle.wrapping_add(take(bytes)?);
            }
        }
        if has(AIM) {
            let (change, last): (Option<[i16; 3]>, _) =
                (take(bytes)?, self.aim.unwrap_or_default());
            let add = |change: [i16; 3]| difference(last.0, change.map(i16::wrapping_neg));
            self.aim = change.map(add).map(AimOffset);
        }
        if has(SWITCHES) {
            self.switches = take(bytes)?;
        }
        if has(EDGES) {
            let count =
                Some(take::<usize>(bytes)?).filter(|&it| it <= MAX_EDGES).ok_or(Malformed)?;
            self.edges = (0..count).map(|_| take(bytes)).collect::<Result<_, _>>()?;
        }
        if has(COMMAND) {
            let text = Some(take::<String>(bytes)?).filter(|it| it.len() <= MAX_COMMAND_BYTES);
            self.command = serde_json::from_str(&text.ok_or(Malformed)?).map_err(|_| Malformed)?;
        }
        Ok(())
    }
}

/// Consecutive turns. Each starts with a bit for every slot that does not merely go on as it was.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct TurnRun {
    pub first: u32,
    bytes: Vec<u8>,
}

impl TurnRun {
    /// Packs as many of `turns` as fit in `max_bytes`, and at least one. Returns how many.
    pub fn pack<'a>(
        first: u32,
        turns: impl IntoIterator<Item = &'a Turn>,
        max_bytes: usize,
    ) -> (Self, u32) {
        let (mut bytes, mut last, mut count) = (Vec::new(), Turn::default(), 0);
        for turn in turns {
            let start = bytes.len();
            bytes.push(0);
            for (slot, (input, last)) in turn.iter().zip(&mut last).enumerate() {
                if input != last {
                    bytes[start] |= 1 << slot;
                    input.write(last, &mut bytes);
                    *last = input.held();
                }
            }
            if bytes.len() > max_bytes && count > 0 {
                bytes.truncate(start);
                break;
            }
            count += 1;
        }
        (Self { first, bytes }, count)
    }

    /// Each turn with its number. There may be at most `max_turns`.
    pub fn unpack(&self, max_turns: u32) -> Result<Vec<(u32, Turn)>, Malformed> {
        let (mut turns, mut bytes): (Vec<(u32, Turn)>, _) = (Vec::new(), &self.bytes[..]);
        // Half of the range is over a year of play, and leaves room to add to any turn's number.
        let mut numbers = (self.first..u32::MAX / 2).take(max_turns as usize);
        while let Some(&changed) = bytes.split_off_first() {
            let held = |(_, last): &(u32, Turn)| last.each_ref().map(SlotInput::held);
            let mut turn = turns.last().map_or_else(Turn::default, held);
            for (slot, input) in turn.iter_mut().enumerate() {
                if changed >> slot & 1 == 1 {
                    input.read(&mut bytes)?;
                }
            }
            turns.push((numbers.next().ok_or(Malformed)?, turn));
        }
        Ok(turns)
    }
}

fn difference<const N: usize>(value: [i16; N], from: [i16; N]) -> [i16; N] {
    std::array::from_fn(|axis| value[axis].wrapping_sub(from[axis]))
}

fn put(value: &impl Serialize, bytes: &mut Vec<u8>) {
    *bytes = postcard::to_extend(value, std::mem::take(bytes)).unwrap_or_default();
}

fn take<T: DeserializeOwned>(bytes: &mut &[u8]) -> Result<T, Malformed> {
    let (value, rest) = postcard::take_from_bytes(bytes)?;
    *bytes = rest;
    Ok(value)
}
