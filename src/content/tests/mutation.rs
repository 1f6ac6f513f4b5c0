//! Seeded random mutations that corrupt a file.

use fastrand::Rng;
use serde_json::{Value, json};

/// Replaces one value somewhere in the tree.
pub fn corrupt_json(value: &mut Value, random: &mut Rng) {
    let inner = match value {
        _ if random.u8(..25) == 0 => None,
        Value::Array(items) if !items.is_empty() => random.choice(items.iter_mut()),
        Value::Object(entries) => random.choice(entries.values_mut()),
        _ => None,
    };
    if let Some(inner) = inner {
        return corrupt_json(inner, random);
    }
    let near = value.as_i64().map_or(0, |number| number.saturating_add(random.i64(-2..=2)));
    let numbers = json!([0, 1, 3, near, near, near, 5121, 5125, u32::MAX, 1e-30, -3e38, 1e99]);
    let others = json!([null, [], {}, "", "VEC2", "MAT3", "SCALAR", "weights", "CUBICSPLINE"]);
    let choices = if value.is_number() { numbers } else { others };
    *value = random.choice(choices.as_array().unwrap()).unwrap().clone();
}

/// Truncates the bytes, or overwrites a few.
pub fn corrupt_bytes(bytes: &mut Vec<u8>, random: &mut Rng) {
    if random.u8(..4) == 0 {
        return bytes.truncate(random.usize(..bytes.len()));
    }
    let range_end = if random.bool() { bytes.len() } else { bytes.len().min(24) };
    for _ in 0..random.usize(1..20) {
        bytes[random.usize(..range_end)] = [0, 0x7f, 0xff, random.u8(..)][random.usize(..4)];
    }
}

/// Replaces a number, a word or a line, or corrupts the bytes.
pub fn corrupt_text(text: &str, random: &mut Rng) -> Vec<u8> {
    const NUMBERS: [&str; 10] =
        ["0", "-1", "0.0001", "1e-40", "255", "1000000", "4294967295", "1e39", "nan", "-inf"];
    const WORDS: [&str; 10] = ["", "[", "{", "\"", "é", "true", "''", "[]", "{}", "_base"];
    let is_separator = |c: char| !c.is_alphanumeric() && !"._-".contains(c);
    let (words, lines) = (text.split(is_separator).filter(|word| !word.is_empty()), text.lines());
    let numbers = words.clone().filter(|word| word.parse::<f32>().is_ok());
    let [words, numbers, lines]: [Vec<_>; 3] =
        [words.collect(), numbers.collect(), lines.collect()];
    let (choices, others) = match random.u8(..8) {
        0 => {
            let mut bytes = text.into();
            corrupt_bytes(&mut bytes, random);
            return bytes;
        }
        1 => (&lines, &lines[..]),
        2 => (&words, &words[..]),
        3..7 if !numbers.is_empty() => (&numbers, &NUMBERS[..]),
        _ => (&words, &WORDS[..]),
    };
    let old = random.choice(choices).unwrap();
    let start = old.as_ptr().addr() - text.as_ptr().addr();
    [&text[..start], random.choice(others).unwrap(), &text[start + old.len()..]].concat().into()
}
