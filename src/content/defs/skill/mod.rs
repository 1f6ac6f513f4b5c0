//! `data/skills/NAME.toml`: what a cast costs, whom it is aimed at, and what it releases.

mod composer;
mod section;

use std::sync::Arc;

use schemars::JsonSchema;
use serde::Deserialize;

pub use composer::{Composer, FlightTime, Path};
pub use section::{Companion, Section};

use crate::content::context::Library;
use crate::content::data::values::{NonNegative, Positive};
use crate::content::data::{Name, Spanned};
use crate::content::fx::Script;
use crate::content::{Id, Image, Loader, Table};
use crate::math::time::ticks;

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(title = "Skill")]
pub struct SkillData {
    /// What players read. Default: the name.
    title: Option<String>,
    /// A picture under `assets/`.
    icon: Option<Name>,
    /// The power, from 0 to 10, that its effects play at. Default: 10.
    level: Option<Spanned<u8>>,
    /// What it is aimed at. Default: `foe`.
    #[serde(default)]
    target: Targeting,
    /// Metres from the caster's feet to the target's. Default: 20.
    range: Option<NonNegative>,
    /// Paid as the cast is accepted. An interruption refunds nothing.
    #[serde(default)]
    mana: NonNegative,
    /// Mana a second after release, for as long as the move lasts. Give the move a `hold` input. It
    /// ends when the mana does.
    upkeep: Option<NonNegative>,
    /// Seconds from when the cast is accepted, even if it is then interrupted.
    #[serde(default)]
    cooldown: NonNegative,
    /// Seconds for which the move repeats, under a cast bar.
    #[serde(default)]
    cast_time: NonNegative,
    /// It lies where the skill will land, until it has.
    mark: Option<MarkData>,
    /// One or more attacks, paid for once.
    sections: Spanned<Vec<Spanned<section::SectionData>>>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(title = "Mark")]
struct MarkData {
    /// An effect, made with a radius of 1 m.
    fx: Name,
    /// Metres that it is scaled to.
    radius: Positive,
}

#[derive(Debug)]
pub struct Skill {
    pub id: Id<Skill>,
    pub title: String,
    pub icon: Option<Arc<Image>>,
    /// From 0 to 10: the power that its effects play at.
    pub level: u8,
    pub target: Targeting,
    /// Metres between the caster's feet and the target's.
    pub range: f32,
    pub mana: f32,
    /// Mana a second. A skill that has any is kept up for as long as its move lasts.
    pub upkeep: Option<f32>,
    /// Ticks.
    pub cooldown: u32,
    pub cast_time: u32,
    /// The effect that shows where it will land, and the radius that it is scaled to.
    pub mark: Option<(Id<Script>, f32)>,
    pub sections: Vec<Section>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Targeting {
    /// It needs one.
    #[default]
    Foe,
    /// A foe if there is one, and otherwise whatever the caster is looking at.
    Aim,
    /// A point of the ground.
    Ground,
    /// The caster.
    #[serde(rename = "self")]
    Caster,
}

impl Skill {
    pub(in crate::content) fn load(library: &mut Library, name: &str) -> Option<Arc<Self>> {
        let data: SkillData = library.loader.thing("skills", name)?;
        let written = data.sections.get_ref();
        if written.is_empty() || written.len() > u8::MAX.into() {
            library.loader.error(data.sections.span(), "a skill has from 1 to 255 `sections`");
        }
        if let Some(level) = data.level.as_ref().filter(|level| *level.get_ref() > 10) {
            library.loader.error(level.span(), "a level is from 0 to 10");
        }
        let sections: Vec<_> =
            written.iter().map(|own| Section::compile(own, data.target, library)).collect();
        Some(Arc::new(Self {
            id: library.loader.names.intern(name),
            title: data.title.unwrap_or_else(|| name.into()),
            icon: data.icon.and_then(|file| library.loader.named_image(&file)),
            level: data.level.map_or(10, Spanned::into_inner),
            target: data.target,
            range: data.range.map_or(20.0, |range| range.0),
            mana: data.mana.0,
            upkeep: data.upkeep.map(|upkeep| upkeep.0),
            cooldown: ticks(data.cooldown.0),
            cast_time: ticks(data.cast_time.0),
            mark: data.mark.and_then(|mark| Some((library.script(&mark.fx)?, mark.radius.0))),
            sections,
        }))
    }
}

/// A companion has no body to animate, and no button to hold.
pub(in crate::content) fn check_companions(loader: &mut Loader, skills: &Table<Arc<Skill>>) {
    let sections = skills.iter().flat_map(|(_, skill)| &skill.sections);
    let casts = sections.flat_map(|section| &section.companion).flat_map(|own| &own.casts);
    for skill in casts.filter_map(|id| skills.get(id.cast())) {
        if skill.upkeep.is_some() || skill.sections.iter().any(|section| section.action.is_some()) {
            let name = loader.names.text(skill.id).to_owned();
            let message = "a companion casts this skill, and does so with no `move` and no `upkeep`; remove them";
            loader.warn_of_keys("skills", &name, &["upkeep", "sections.*.move"], message);
        }
    }
}
