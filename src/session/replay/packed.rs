//! Long input, packed: JSON with a list for each field, compressed with zlib, in Base64.
//!
//! Sticks and the view change a little on nearly every tick, so their lists hold the changes.

use std::collections::BTreeMap;

use base64::prelude::{BASE64_STANDARD, Engine};
use miniz_oxide::deflate::compress_to_vec_zlib;
use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_zlib_with_limit};
use serde::{Deserialize, Serialize};

use super::MAX_BYTES;
use super::command::StoredCommand;
use super::input::{InputRun, MAX_TICKS};
use crate::sim::{AimOffset, ViewAngles};

const COMPRESSION_LEVEL: u8 = 7;

#[derive(Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Columns {
    ticks: Vec<u32>,
    right: Vec<i8>,
    forward: Vec<i8>,
    yaw: Vec<i16>,
    pitch: Vec<i16>,
    /// 1 for `strafe`, 2 for `double_taps`, 4 for `assist`, 8 if there is an `aim`, and 16 for
    /// `avoids_ladders`.
    switches: Vec<u8>,
    /// One for each item that has an aim.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    aim: Vec<[i16; 3]>,
    buttons: Vec<Vec<String>>,
    /// By the index of the item.
    commands: BTreeMap<usize, StoredCommand>,
}

pub fn pack(runs: &[InputRun]) -> String {
    let (mut columns, mut last) = (Columns::default(), &InputRun::default());
    let mut last_aim = [0; 3];
    for (index, item) in runs.iter().enumerate() {
        columns.ticks.push(item.ticks);
        columns.right.push(item.movement[0].wrapping_sub(last.movement[0]));
        columns.forward.push(item.movement[1].wrapping_sub(last.movement[1]));
        columns.yaw.push(item.view.0[0].wrapping_sub(last.view.0[0]));
        columns.pitch.push(item.view.0[1].wrapping_sub(last.view.0[1]));
        let switches =
            [item.strafe, item.double_taps, item.assist, item.aim.is_some(), item.avoids_ladders];
        columns
            .switches
            .push(switches.iter().rev().fold(0, |bits, &is_on| bits << 1 | u8::from(is_on)));
        if let Some(AimOffset(aim)) = item.aim {
            columns.aim.push(std::array::from_fn(|axis| aim[axis].wrapping_sub(last_aim[axis])));
            last_aim = aim;
        }
        columns.buttons.push(item.buttons.clone());
        columns.commands.extend(item.command.clone().map(|command| (index, command)));
        last = item;
    }
    let json = serde_json::to_vec(&columns).unwrap_or_default();
    BASE64_STANDARD.encode(compress_to_vec_zlib(&json, COMPRESSION_LEVEL))
}

pub fn unpack(text: &str) -> Result<Vec<InputRun>, String> {
    let damaged = |cause: &dyn std::fmt::Display| format!("its packed input is damaged ({cause})");
    let compressed = BASE64_STANDARD.decode(text).map_err(|error| damaged(&error))?;
    let json = decompress_to_vec_zlib_with_limit(&compressed, MAX_BYTES).map_err(|error| {
        match error.status {
            TINFLStatus::HasMoreOutput => {
                format!("its input unpacks to over {} MB", MAX_BYTES / 1_000_000)
            }
            _ => damaged(&error),
        }
    })?;
    let Columns { ticks, right, forward, yaw, pitch, switches, aim, mut buttons, mut commands } =
        serde_json::from_slice(&json).map_err(|error| damaged(&error))?;
    let lengths =
        [right.len(), forward.len(), yaw.len(), pitch.len(), switches.len(), buttons.len()];
    let aimed = switches.iter().filter(|&&bits| bits & 8 != 0).count();
    if lengths != [ticks.len(); 6] || aim.len() != aimed {
        return Err(damaged(&"its lists differ in length"));
    }
    if ticks.len() as u64 > MAX_TICKS {
        return Err("it is longer than a day".into());
    }
    let (mut movement, mut view) = ([0i8; 2], [0i16; 2]);
    let mut aims = aim.into_iter().scan([0i16; 3], |aim, change| {
        *aim = std::array::from_fn(|axis| aim[axis].wrapping_add(change[axis]));
        Some(AimOffset(*aim))
    });
    let item = |index: usize| {
        movement =
            [movement[0].wrapping_add(right[index]), movement[1].wrapping_add(forward[index])];
        view = [view[0].wrapping_add(yaw[index]), view[1].wrapping_add(pitch[index])];
        let [strafe, double_taps, assist, avoids_ladders] =
            [1, 2, 4, 16].map(|bit| switches[index] & bit != 0);
        InputRun {
            ticks: ticks[index],
            buttons: std::mem::take(&mut buttons[index]),
            movement,
            view: ViewAngles(view),
            aim: (switches[index] & 8 != 0).then(|| aims.next()).flatten(),
            strafe,
            double_taps,
            assist,
            avoids_ladders,
            command: commands.remove(&index),
        }
    };
    Ok((0..ticks.len()).map(item).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_input_comes_back_as_it_was() {
        let mut random = fastrand::Rng::with_seed(3);
        let any = |_| InputRun {
            ticks: random.u32(..),
            buttons: (0..random.u8(..3)).map(|index| format!("+skill_{index}")).collect(),
            movement: [random.i8(..), random.i8(..)],
            view: ViewAngles([random.i16(..), random.i16(..)]),
            aim: random.bool().then(|| AimOffset([(); 3].map(|()| random.i16(..)))),
            strafe: random.bool(),
            double_taps: random.bool(),
            assist: random.bool(),
            avoids_ladders: random.bool(),
            command: random.bool().then(|| StoredCommand::Remove(random.u32(..))),
        };
        let runs: Vec<InputRun> = (0..300).map(any).collect();
        assert_eq!(unpack(&pack(&runs)), Ok(runs));
    }

    #[test]
    fn damaged_and_oversized_input_is_refused() {
        let refusal = |json: &[u8]| {
            unpack(&BASE64_STANDARD.encode(compress_to_vec_zlib(json, 1))).unwrap_err()
        };
        let uneven = serde_json::to_vec(&Columns { ticks: vec![1], ..Columns::default() }).unwrap();
        assert!(refusal(&uneven).contains("differ in length"));
        assert!(refusal(&vec![b' '; MAX_BYTES + 1]).contains("over 100 MB"));
        let valid = pack(&[InputRun::default()]);
        assert!(unpack(&valid[..valid.len() - 8]).unwrap_err().contains("damaged"));
    }
}
