//! `data/skills/NAME.toml`: a spell or ability, with its cost, targeting and attacks.

mod composer;
mod section;
mod targeting;

use std::sync::Arc;

use schemars::JsonSchema;
use serde::Deserialize;

pub use composer::{Composer, FlightPath, FlightTime};
pub use section::{Companion, Section};
pub use targeting::Targeting;

use crate::content::context::LoadContext;
use crate::content::data::values::{NonNegative, Positive};
use crate::content::data::{Name, Spanned};
use crate::content::fx::Script;
use crate::content::{Id, Image, Loader, Table};
use crate::math::time::ticks;

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(title = "Skill")]
pub struct SkillData {
    /// The name shown to players. Default: the file's name.
    title: Option<String>,
    /// The skill's icon: an image under `assets/`.
    icon: Option<Name>,
    /// The power level, from 0 to 10, that its effects play at. Default: 10.
    level: Option<Spanned<u8>>,
    /// What the skill is aimed at. Default: `foe`.
    #[serde(default)]
    target: Targeting,
    /// The maximum distance from the caster's feet to the target's, in metres. Default: 20.
    range: Option<NonNegative>,
    /// The mana cost, which is paid when the cast is accepted. It is not refunded if the cast is
    /// interrupted.
    #[serde(default)]
    mana: NonNegative,
    /// Makes it a channelled skill, which costs this much mana a second after release for as long
    /// as the move lasts. Give the move a `hold` input. It ends when mana runs out.
    upkeep: Option<NonNegative>,
    /// The cooldown in seconds. It starts when the cast is accepted, even if the cast is then
    /// interrupted.
    #[serde(default)]
    cooldown: NonNegative,
    /// The cast time in seconds. Meanwhile the move repeats and a cast bar is shown.
    #[serde(default)]
    cast_time: NonNegative,
    /// A telegraph that shows where the skill will land, until it lands.
    mark: Option<MarkData>,
    /// The skill's attacks. There must be at least one, and the cost is paid once for all of them.
    sections: Spanned<Vec<Spanned<section::SectionData>>>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(title = "Mark")]
struct MarkData {
    /// An effect that is authored with a radius of 1 m.
    fx: Name,
    /// The radius that the effect is scaled to, in metres.
    radius: Positive,
}

#[derive(Debug)]
pub struct Skill {
    pub id: Id<Skill>,
    pub title: String,
    pub icon: Option<Arc<Image>>,
    /// The power level, from 0 to 10, that its effects play at.
    pub level: u8,
    pub target: Targeting,
    /// Metres between the caster's feet and the target's.
    pub range: f32,
    pub mana: f32,
    /// Mana a second. A skill with upkeep is channelled for as long as its move lasts.
    pub upkeep: Option<f32>,
    /// Ticks.
    pub cooldown: u32,
    pub cast_time: u32,
    /// The effect that shows where it will land, and the radius that it is scaled to.
    pub mark: Option<(Id<Script>, f32)>,
    pub sections: Vec<Section>,
}

impl Skill {
    pub(in crate::content) fn load(context: &mut LoadContext, name: &str) -> Option<Arc<Self>> {
        let data: SkillData = context.loader.read_definition("skills", name)?;
        let section_data = data.sections.get_ref();
        if section_data.is_empty() || section_data.len() > u8::MAX.into() {
            context.loader.error(data.sections.span(), "a skill has from 1 to 255 `sections`");
        }
        if let Some(level) = data.level.as_ref().filter(|level| *level.get_ref() > 10) {
            context.loader.error(level.span(), "a level is from 0 to 10");
        }
        let sections: Vec<_> = section_data
            .iter()
            .map(|section| Section::compile(section, data.target, context))
            .collect();
        Some(Arc::new(Self {
            id: context.loader.names.intern(name),
            title: data.title.unwrap_or_else(|| name.into()),
            icon: data.icon.and_then(|file| context.loader.named_image(&file)),
            level: data.level.map_or(10, Spanned::into_inner),
            target: data.target,
            range: data.range.map_or(20.0, |range| range.0),
            mana: data.mana.0,
            upkeep: data.upkeep.map(|upkeep| upkeep.0),
            cooldown: ticks(data.cooldown.0),
            cast_time: ticks(data.cast_time.0),
            mark: data.mark.and_then(|mark| Some((context.script(&mark.fx)?, mark.radius.0))),
            sections,
        }))
    }
}

/// A companion has no body to animate and no button to hold, so its skills cannot use `move` or
/// `upkeep`.
pub(in crate::content) fn check_companions(loader: &mut Loader, skills: &Table<Arc<Skill>>) {
    let sections = skills.iter().flat_map(|(_, skill)| &skill.sections);
    let casts =
        sections.flat_map(|section| &section.companion).flat_map(|companion| &companion.casts);
    for skill in casts.filter_map(|id| skills.get(id.cast())) {
        if skill.upkeep.is_some() || skill.sections.iter().any(|section| section.action.is_some()) {
            let name = loader.names.text(skill.id).to_owned();
            let message = "a companion casts this skill, but companions cannot use `move` or `upkeep`; remove them";
            loader.warn_at_keys("skills", &name, &["upkeep", "sections.*.move"], message);
        }
    }
}
