//! Reads a block's keys as typed values. A key that is never queried is reported as unknown.

use std::cell::RefCell;
use std::ops::RangeInclusive;

use glam::Vec3;

use super::syntax::{ScriptLine, Token};
use crate::content::{Color, Severity, unknown_name};

/// Small enough that products of a script's numbers stay finite.
pub const MAX_MAGNITUDE: f32 = 1e9;
pub const NON_NEGATIVE: RangeInclusive<f32> = 0.0..=MAX_MAGNITUDE;

pub struct KeyReader<'a> {
    lines: &'a [ScriptLine],
    /// Metres per script unit of length.
    pub unit: f32,
    queried: RefCell<Vec<&'static str>>,
    flag_names: RefCell<Vec<&'static str>>,
}

/// A value at power 0 and at power 10.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct ByPower<T>(pub T, pub T);

impl ByPower<f32> {
    pub fn at(self, power: f32) -> f32 {
        self.0 + (self.1 - self.0) * power / 10.0
    }
}

impl ScriptLine {
    pub fn number(&self, token: &Token) -> Option<f32> {
        let Some(number) = token.text.parse().ok().filter(|number: &f32| number.is_finite()) else {
            let message = format!("`{}` is not a finite number; write one like -1.5", token.text);
            self.report(Severity::Error, token, message);
            return None;
        };
        Some(self.clamp_with_warning(number, -MAX_MAGNITUDE..=MAX_MAGNITUDE))
    }

    /// The line's numbers. `counts` lists how many are allowed, in ascending order.
    pub fn numbers(&self, counts: &[usize]) -> Option<Vec<f32>> {
        if let Some(written) = self.decimal_comma() {
            let [as_one, as_two] = [".", " "].map(|separator| written.replace(',', separator));
            let message =
                format!("`{written}` may have a decimal comma; write {as_one} or {as_two}");
            if !counts.contains(&self.values.len()) {
                self.error(message);
                return None;
            }
            self.warn(message);
        }
        let max = counts.last().copied().unwrap_or(0);
        let words = self.values_up_to(max);
        let numbers: Vec<f32> =
            words.iter().map(|token| self.number(token)).collect::<Option<_>>()?;
        if !counts.contains(&numbers.len()) {
            let counts: Vec<_> = counts.iter().map(usize::to_string).collect();
            self.error(format!("a number is missing; give it {}", counts.join(" or ")));
            return None;
        }
        Some(numbers)
    }

    /// The first `max` values. Warns if there are more.
    pub fn values_up_to(&self, max: usize) -> &[Token] {
        if let Some(extra) = self.values.get(max) {
            let message = "the rest of this line is ignored; put each key on a line of its own";
            self.report(Severity::Warning, extra, message);
        }
        &self.values[..max.min(self.values.len())]
    }

    /// The line's values. Reports an error if there are none.
    pub fn names(&self) -> &[Token] {
        if self.values.is_empty() {
            self.error("the value is missing; write it after the key");
        }
        &self.values
    }

    pub fn name(&self) -> Option<&str> {
        self.values_up_to(1);
        self.names().first().map(|token| token.text.as_str())
    }

    pub fn choose<T: Copy>(&self, token: &Token, choices: &[(&str, T)]) -> Option<T> {
        let choice = choices.iter().find(|(name, _)| token.is(name));
        if choice.is_none() {
            let names = choices.iter().map(|(name, _)| name);
            self.report(Severity::Error, token, unknown_name("choice", &token.text, names));
        }
        choice.map(|(_, value)| *value)
    }

    pub fn clamp_with_warning(&self, number: f32, range: RangeInclusive<f32>) -> f32 {
        let clamped = number.clamp(*range.start(), *range.end());
        if clamped != number {
            self.warn(format!("{number} is out of range; {clamped} is used"));
        }
        clamped
    }

    /// Converts sRGB channels from 0 to 255 to a linear colour.
    pub fn color(&self, channels: &[f32]) -> Vec3 {
        Color::from_srgb(
            [0, 1, 2].map(|channel| self.clamp_with_warning(channels[channel], 0.0..=255.0)),
        )
        .0
    }
}

impl<'a> KeyReader<'a> {
    pub fn new(lines: &'a [ScriptLine], unit: f32) -> Self {
        Self { lines, unit, queried: RefCell::default(), flag_names: RefCell::default() }
    }

    /// Every line that starts with one of `spellings`, in file order.
    pub fn all(&self, spellings: &[&'static str]) -> Vec<&'a ScriptLine> {
        self.queried.borrow_mut().extend(spellings);
        self.lines.iter().filter(|line| spellings.iter().any(|key| line.key.is(key))).collect()
    }

    pub fn line(&self, key: &'static str) -> Option<&'a ScriptLine> {
        self.all(&[key]).pop()
    }

    /// Reads every line with this key, so that all are validated, and returns the last value.
    pub fn read<T>(
        &self,
        key: &'static str,
        read: impl FnMut(&'a ScriptLine) -> Option<T>,
    ) -> Option<T> {
        self.all(&[key]).into_iter().filter_map(read).fold(None, |_, value| Some(value))
    }

    pub fn number(&self, key: &'static str) -> Option<f32> {
        self.within(key, -MAX_MAGNITUDE..=MAX_MAGNITUDE)
    }

    pub fn within(&self, key: &'static str, range: RangeInclusive<f32>) -> Option<f32> {
        self.read(key, |line| Some(line.clamp_with_warning(line.numbers(&[1])?[0], range.clone())))
    }

    /// A number that cannot be negative. It is zero if absent.
    pub fn amount(&self, key: &'static str) -> f32 {
        self.within(key, NON_NEGATIVE).unwrap_or(0.0)
    }

    /// A length, speed or acceleration, in metres.
    pub fn length(&self, key: &'static str) -> Option<f32> {
        self.number(key).map(|length| length * self.unit)
    }

    /// A length that cannot be negative.
    pub fn size(&self, key: &'static str) -> Option<f32> {
        self.within(key, NON_NEGATIVE).map(|size| size * self.unit)
    }

    /// Three numbers. They are zero if absent.
    pub fn vector(&self, key: &'static str) -> Vec3 {
        self.read(key, |line| Some(Vec3::from_slice(&line.numbers(&[3])?))).unwrap_or_default()
    }

    /// One number fills all three axes.
    pub fn scale(&self, key: &'static str) -> Option<Vec3> {
        self.read(key, |line| match line.numbers(&[1, 3])?[..] {
            [all] => Some(Vec3::splat(all)),
            ref each => Some(Vec3::from_slice(each)),
        })
    }

    pub fn color(&self, key: &'static str) -> Vec3 {
        self.read(key, |line| Some(line.color(&line.numbers(&[3])?))).unwrap_or(Vec3::ONE)
    }

    /// One or two numbers, each clamped from 0 to `max` and then multiplied by `factor`.
    pub fn by_power(&self, key: &'static str, max: f32, factor: f32) -> Option<ByPower<f32>> {
        self.read(key, |line| {
            let numbers = line.numbers(&[1, 2])?;
            let end = |index: usize| line.clamp_with_warning(numbers[index], 0.0..=max) * factor;
            Some(ByPower(end(0), end(numbers.len() - 1)))
        })
    }

    /// One or two vectors, in metres. They are zero if absent.
    pub fn vector_by_power(&self, key: &'static str) -> ByPower<Vec3> {
        let read = |line: &ScriptLine| {
            let numbers = line.numbers(&[3, 6])?;
            let end = |first: usize| Vec3::from_slice(&numbers[first..]) * self.unit;
            Some(ByPower(end(0), end(numbers.len() - 3)))
        };
        self.read(key, read).unwrap_or_default()
    }

    pub fn choice<T: Copy>(&self, key: &'static str, choices: &[(&str, T)]) -> Option<T> {
        self.read(key, |line| line.name().and_then(|_| line.choose(&line.values[0], choices)))
    }

    /// Whether a flag is set: by its key alone, by a value other than 0, or by its name after
    /// `Flag`.
    pub fn flag(&self, name: &'static str) -> bool {
        self.flag_line(name).is_some()
    }

    /// The line that sets a flag, if the flag ends up set.
    pub fn flag_line(&self, name: &'static str) -> Option<&'a ScriptLine> {
        self.flag_names.borrow_mut().push(name);
        self.all(&[name, "Flag", "Flags"]).into_iter().fold(None, |on, line| {
            if line.key.is(name) {
                let is_on = line.numbers(&[0, 1]).is_some_and(|numbers| numbers != [0.0]);
                return is_on.then_some(line);
            }
            line.values.iter().any(|flag| flag.is(name)).then_some(line).or(on)
        })
    }

    /// Warns about the keys and flags that were never queried.
    pub fn finish(self) {
        /// Limits the time spent on suggestions for a file that is not a script.
        const MAX_LINES: usize = 100;
        let (queried, flag_names) = (self.queried.borrow(), self.flag_names.borrow());
        #[cfg(test)]
        ALL_QUERIED.with_borrow_mut(|all| all.extend(queried.iter()));
        let is_known = |token: &Token, known: &[&str]| known.iter().any(|name| token.is(name));
        for line in self.lines.iter().filter(|line| !is_known(&line.key, &queried)).take(MAX_LINES)
        {
            line.warn_at_key(unknown_name("key", &line.key.text, queried.iter()));
        }
        let flagged = self.lines.iter().filter(|line| is_known(&line.key, &["Flag", "Flags"]));
        let flags = flagged.flat_map(|line| line.values.iter().map(move |flag| (line, flag)));
        for (line, flag) in flags.filter(|(_, flag)| !is_known(flag, &flag_names)).take(MAX_LINES) {
            line.report(
                Severity::Warning,
                flag,
                unknown_name("flag", &flag.text, flag_names.iter()),
            );
        }
    }
}

#[cfg(test)]
thread_local!(static ALL_QUERIED: RefCell<std::collections::BTreeSet<&'static str>> = RefCell::default());

/// Takes every key that this thread has queried, so that tests can check that they cover them all.
#[cfg(test)]
pub fn take_queried_keys() -> std::collections::BTreeSet<&'static str> {
    ALL_QUERIED.take()
}
