//! Reads a weapon's parts from its cross-sections: which end is held, and where its blade or its
//! head starts. Sections are counted from the end that is held.

use std::ops::Range;

use super::class::WeaponClass;
use super::profile::{Profile, SECTIONS, Section};
use crate::import::{max_by, quantile};
use crate::math::FloatOps;

/// A section at least this many times as wide as it is thick is flat.
const FLAT: f32 = 1.7;
const HALF: usize = SECTIONS / 2;
/// The number of sections over which a handle is measured.
const NECK: usize = 3;

/// A handle, with a blade beyond it.
pub struct Hilt {
    pub handle: Range<usize>,
    /// The first section beyond the guard.
    pub blade: usize,
    flatness: f32,
}

impl Hilt {
    pub fn find(Profile { sections, length, .. }: &Profile) -> Option<Self> {
        // A rapier's blade is thinner than its handle, so the search stops at a clear guard.
        let guard = max_by(2 + NECK..HALF, |&index| sections[index].width())?;
        let guard_width = sections[guard].width();
        let has_guard = guard_width > 1.5 * median(&sections[..HALF], Section::width);
        let end = if has_guard { guard } else { HALF };
        let bulk = |start: &usize| {
            largest(&sections[*start..start + NECK], |it| it.width() * it.flatness())
        };
        let start = max_by(2..=end - NECK, |start| -bulk(start))?;
        let neck = &sections[start..start + NECK];
        let (width, flatness) = (largest(neck, Section::width), median(neck, Section::flatness));
        let is_handle = |index: &usize| {
            sections[*index].width() < 1.4 * width && sections[*index].flatness() < 1.4 * flatness
        };
        let first = (0..start).rev().take_while(is_handle).last().unwrap_or(start);
        let last = (start..SECTIONS).take_while(is_handle).last().unwrap_or(start);
        let is_a_point = largest(&sections[..start], Section::width) < 0.75 * width;
        if is_a_point || first > SECTIONS / 4 || last >= HALF {
            return None;
        }

        let blade = &sections[last + (SECTIONS - last) / 4..SECTIONS - 4];
        let blade_flatness = median(blade, Section::flatness);
        let is_flat = blade_flatness >= FLAT
            && (blade_flatness > 1.3 * flatness || median(blade, Section::width) > 1.4 * width);
        let is_a_needle = guard_width > 2.0 * width
            && median(blade, Section::thickness) < median(neck, Section::thickness)
            && pointedness(sections.iter().rev()) > 0.2;
        let blade_width = largest(blade, Section::width);
        let guard_end =
            (last..last + SECTIONS / 5).rfind(|&at| sections[at].width() > 1.3 * blade_width);
        // What is nearly as wide as it is long, or broad and all to one side, is the head of an axe.
        let is_lopsided = median(blade, |it| it.centre().length()) > 0.25 * blade_width;
        let blade_length = length * (SECTIONS - last) as f32 / SECTIONS as f32;
        let is_long = blade_width < blade_length * if is_lopsided { 0.4 } else { 0.6 };
        (is_long && (is_flat || is_a_needle)).then_some(Self {
            handle: first..last + 1,
            blade: guard_end.unwrap_or(last) + 1,
            flatness,
        })
    }

    /// Whether this is more likely to be the handle than one found at the other end.
    pub fn is_rounder_than(&self, other: &Self) -> bool {
        self.flatness <= other.flatness
    }

    pub fn class(&self) -> WeaponClass {
        match self.handle.end as f32 / SECTIONS as f32 > 0.3 {
            true => WeaponClass::Dagger,
            false => WeaponClass::Sword,
        }
    }
}

/// A shaft, which may have a head.
pub struct Haft {
    /// As a fraction of the length.
    pub width: f32,
    /// The first section of the head. It is [`SECTIONS`] if there is none.
    pub head: usize,
}

impl Haft {
    pub fn find(profile: &Profile) -> Self {
        let (sections, lower) = (&profile.sections, &profile.sections[3..SECTIONS / 3]);
        let (width, flatness) = (median(lower, Section::width), median(lower, Section::flatness));
        let is_head = |it: &&Section| it.width() > 1.4 * width || it.flatness() > 1.5 * flatness;
        let fit = |split: &usize| {
            let heads = sections[*split..].iter().filter(is_head).count();
            (4 * heads + split) as f32
        };
        let head = max_by(SECTIONS / 3..=SECTIONS, fit).unwrap_or(SECTIONS);
        Self { width: width / profile.length, head }
    }

    pub fn class(&self, profile: &Profile) -> WeaponClass {
        let head = &profile.sections[self.head..];
        let head_width = largest(head, Section::width) / profile.length;
        let is_flat = |limit: f32| median(head, Section::flatness) > limit;
        let is_pole = self.width < 0.024 || (head_width < 0.12 && head.len() < SECTIONS / 3);
        match is_pole {
            true if is_flat(FLAT) || pointedness(profile.sections.iter().rev()) > 0.6 => {
                WeaponClass::Spear
            }
            true => WeaponClass::Staff,
            false if is_flat(2.7) => WeaponClass::Axe,
            false => WeaponClass::Hammer,
        }
    }
}

/// Positive if the last sections are more like the end that strikes than the first are: bulkier,
/// flatter or more pointed.
pub fn head_heaviness(sections: &[Section; SECTIONS]) -> f32 {
    let moment = |value: fn(&Section) -> f32| -> f32 {
        let lever = |index: usize| (2 * index + 1) as f32 / SECTIONS as f32 - 1.0;
        sections.iter().enumerate().map(|(index, section)| lever(index) * value(section)).sum()
    };
    let bulk = moment(Section::width) / sections.iter().map(Section::width).sum::<f32>();
    let flatness = moment(|it| f32::from(it.flatness() >= FLAT)) / SECTIONS as f32;
    let point = pointedness(sections.iter().rev()) - pointedness(sections.iter());
    bulk + 0.8 * flatness + 0.07 * point
}

/// From 0 if the first of these sections is a blunt end, to 1 if it is a sharp point.
fn pointedness<'a>(sections: impl Iterator<Item = &'a Section>) -> f32 {
    let end: Vec<Section> = sections.take(6).copied().collect();
    1.0 - largest(&end[..1], Section::width) / largest(&end, Section::width)
}

pub fn median(sections: &[Section], value: fn(&Section) -> f32) -> f32 {
    quantile(sections.iter().map(value), 0.5).unwrap_or_default()
}

pub fn largest(sections: &[Section], value: fn(&Section) -> f32) -> f32 {
    sections.iter().map(value).fold(0.0, f32::at_least)
}
