//! Reads a block's keys as typed values. A key that nobody asks for is reported as unknown.

use std::cell::RefCell;
use std::ops::RangeInclusive;

use glam::Vec3;

use super::syntax::{Line, Word};
use crate::content::{Color, Severity, unknown_name};

/// Products of written numbers must stay finite.
pub const LARGEST: f32 = 1e9;
pub const NOT_NEGATIVE: RangeInclusive<f32> = 0.0..=LARGEST;

pub struct Keys<'a> {
    lines: &'a [Line],
    /// Metres in one written length.
    pub unit: f32,
    asked: RefCell<Vec<&'static str>>,
    switches: RefCell<Vec<&'static str>>,
}

/// A value at power 0 and at power 10.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct ByPower<T>(pub T, pub T);

impl ByPower<f32> {
    pub fn at(self, power: f32) -> f32 {
        self.0 + (self.1 - self.0) * power / 10.0
    }
}

impl Line {
    pub fn number(&self, word: &Word) -> Option<f32> {
        let Some(number) = word.text.parse().ok().filter(|number: &f32| number.is_finite()) else {
            let message = format!("`{}` is not a finite number; write one like -1.5", word.text);
            self.report(Severity::Error, word, message);
            return None;
        };
        Some(self.limit(number, -LARGEST..=LARGEST))
    }

    /// As many numbers as one of `counts`, which rise.
    pub fn numbers(&self, counts: &[usize]) -> Option<Vec<f32>> {
        if let Some(written) = self.decimal_comma() {
            let [one, two] = [".", " "].map(|sign| written.replace(',', sign));
            let message = format!("`{written}` may have a decimal comma; write {one} or {two}");
            if !counts.contains(&self.values.len()) {
                self.error(message);
                return None;
            }
            self.warn(message);
        }
        let most = counts.last().copied().unwrap_or(0);
        let words = self.up_to(most);
        let numbers: Vec<f32> =
            words.iter().map(|word| self.number(word)).collect::<Option<_>>()?;
        if !counts.contains(&numbers.len()) {
            let counts: Vec<_> = counts.iter().map(usize::to_string).collect();
            self.error(format!("a number is missing; give it {}", counts.join(" or ")));
            return None;
        }
        Some(numbers)
    }

    pub fn up_to(&self, most: usize) -> &[Word] {
        if let Some(extra) = self.values.get(most) {
            let message = "the rest of this line is ignored; put each key on a line of its own";
            self.report(Severity::Warning, extra, message);
        }
        &self.values[..most.min(self.values.len())]
    }

    /// Its values, of which there must be at least one.
    pub fn names(&self) -> &[Word] {
        if self.values.is_empty() {
            self.error("the value is missing; write it after the key");
        }
        &self.values
    }

    pub fn name(&self) -> Option<&str> {
        self.up_to(1);
        self.names().first().map(|word| word.text.as_str())
    }

    pub fn choose<T: Copy>(&self, word: &Word, choices: &[(&str, T)]) -> Option<T> {
        let choice = choices.iter().find(|(name, _)| word.is(name));
        if choice.is_none() {
            let names = choices.iter().map(|(name, _)| name);
            self.report(Severity::Error, word, unknown_name("choice", &word.text, names));
        }
        choice.map(|(_, value)| *value)
    }

    pub fn limit(&self, number: f32, range: RangeInclusive<f32>) -> f32 {
        let limited = number.clamp(*range.start(), *range.end());
        if limited != number {
            self.warn(format!("{number} is out of range; {limited} is used"));
        }
        limited
    }

    /// Linear, from sRGB in 0..255.
    pub fn color(&self, channels: &[f32]) -> Vec3 {
        Color::from_srgb([0, 1, 2].map(|channel| self.limit(channels[channel], 0.0..=255.0))).0
    }
}

impl<'a> Keys<'a> {
    pub fn new(lines: &'a [Line], unit: f32) -> Self {
        Self { lines, unit, asked: RefCell::default(), switches: RefCell::default() }
    }

    /// Every line that starts with one of `spellings`, in file order.
    pub fn all(&self, spellings: &[&'static str]) -> Vec<&'a Line> {
        self.asked.borrow_mut().extend(spellings);
        self.lines.iter().filter(|line| spellings.iter().any(|key| line.key.is(key))).collect()
    }

    pub fn line(&self, key: &'static str) -> Option<&'a Line> {
        self.all(&[key]).pop()
    }

    /// Checks every line of the key, and keeps the last.
    pub fn read<T>(&self, key: &'static str, read: impl FnMut(&'a Line) -> Option<T>) -> Option<T> {
        self.all(&[key]).into_iter().filter_map(read).fold(None, |_, value| Some(value))
    }

    pub fn number(&self, key: &'static str) -> Option<f32> {
        self.within(key, -LARGEST..=LARGEST)
    }

    pub fn within(&self, key: &'static str, range: RangeInclusive<f32>) -> Option<f32> {
        self.read(key, |line| Some(line.limit(line.numbers(&[1])?[0], range.clone())))
    }

    /// Zero if absent.
    pub fn amount(&self, key: &'static str) -> f32 {
        self.within(key, NOT_NEGATIVE).unwrap_or(0.0)
    }

    /// A length, speed or acceleration, in metres.
    pub fn length(&self, key: &'static str) -> Option<f32> {
        self.number(key).map(|length| length * self.unit)
    }

    /// A length that cannot be negative.
    pub fn size(&self, key: &'static str) -> Option<f32> {
        self.within(key, NOT_NEGATIVE).map(|size| size * self.unit)
    }

    /// Zero if absent.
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

    /// From 0 to `most`, and then times `factor`.
    pub fn by_power(&self, key: &'static str, most: f32, factor: f32) -> Option<ByPower<f32>> {
        self.read(key, |line| {
            let numbers = line.numbers(&[1, 2])?;
            let end = |index: usize| line.limit(numbers[index], 0.0..=most) * factor;
            Some(ByPower(end(0), end(numbers.len() - 1)))
        })
    }

    /// In metres. Zero if absent.
    pub fn vector_by_power(&self, key: &'static str) -> ByPower<Vec3> {
        let read = |line: &Line| {
            let numbers = line.numbers(&[3, 6])?;
            let end = |first: usize| Vec3::from_slice(&numbers[first..]) * self.unit;
            Some(ByPower(end(0), end(numbers.len() - 3)))
        };
        self.read(key, read).unwrap_or_default()
    }

    pub fn choice<T: Copy>(&self, key: &'static str, choices: &[(&str, T)]) -> Option<T> {
        self.read(key, |line| line.name().and_then(|_| line.choose(&line.values[0], choices)))
    }

    /// On if it stands bare, has a value other than 0, or is named after `Flag`.
    pub fn switch(&self, name: &'static str) -> bool {
        self.switched_on(name).is_some()
    }

    /// The line that leaves a switch on.
    pub fn switched_on(&self, name: &'static str) -> Option<&'a Line> {
        self.switches.borrow_mut().push(name);
        self.all(&[name, "Flag", "Flags"]).into_iter().fold(None, |on, line| {
            if line.key.is(name) {
                let is_on = line.numbers(&[0, 1]).is_some_and(|numbers| numbers != [0.0]);
                return is_on.then_some(line);
            }
            line.values.iter().any(|flag| flag.is(name)).then_some(line).or(on)
        })
    }

    /// Warns of the keys and flags that were never asked for.
    pub fn finish(self) {
        /// Finding the nearest name is slow for a file of nonsense.
        const MAX_LINES: usize = 100;
        let (asked, switches) = (self.asked.borrow(), self.switches.borrow());
        #[cfg(test)]
        ALL_ASKED.with_borrow_mut(|all| all.extend(asked.iter()));
        let is_known = |word: &Word, known: &[&str]| known.iter().any(|name| word.is(name));
        for line in self.lines.iter().filter(|line| !is_known(&line.key, &asked)).take(MAX_LINES) {
            line.warn_of_key(unknown_name("key", &line.key.text, asked.iter()));
        }
        let flagged = self.lines.iter().filter(|line| is_known(&line.key, &["Flag", "Flags"]));
        let flags = flagged.flat_map(|line| line.values.iter().map(move |flag| (line, flag)));
        for (line, flag) in flags.filter(|(_, flag)| !is_known(flag, &switches)).take(MAX_LINES) {
            line.report(Severity::Warning, flag, unknown_name("flag", &flag.text, switches.iter()));
        }
    }
}

#[cfg(test)]
thread_local!(static ALL_ASKED: RefCell<std::collections::BTreeSet<&'static str>> = RefCell::default());

/// Every key that this thread has looked for, so that tests can tell that they miss none.
#[cfg(test)]
pub fn keys_asked() -> std::collections::BTreeSet<&'static str> {
    ALL_ASKED.take()
}
