//! HUD parts: the bars, pips, numbers and rows of icons that show what a fighter has.
//!
//! They are compiled after everything else, because any character or level may declare a counter.

use std::ops::Range;
use std::sync::Arc;

use super::{Item, NameKind, Resource, Status};
use crate::content::context::LoadContext;
use crate::content::data::values::OneOrMany;
use crate::content::data::{Name, Spanned};
use crate::content::interface::{Colors, HudPartData, HudPartList, PartKind, PartPlace};
use crate::content::scripting::api::is_built_in;
use crate::content::scripting::{Amount, AmountData, Expression};
use crate::content::{Character, Color, Id, Image, Level, Table, unknown_name};

/// The most parts that one level shows.
const MAX_PARTS: usize = 128;

#[derive(Clone)]
#[cfg_attr(not(feature = "client"), allow(dead_code))]
pub struct HudPart {
    name: Option<String>,
    pub kind: PartKind,
    /// Only a row of icons has more or fewer than one.
    pub of: Vec<PartSource>,
    pub max: Option<Amount>,
    pub label: Arc<str>,
    pub icon: Option<Arc<Image>>,
    pub color: Color,
    pub condition: Option<Expression>,
    /// It is shown only for a fighter that has a skill to spend mana on.
    pub needs_skill: bool,
    pub hides_empty: bool,
    pub width: Option<f32>,
    /// The fraction of its place that a bar with no `width` takes.
    pub share: Option<f32>,
    pub height: Option<f32>,
    pub place: PartPlace,
    pub order: i32,
    /// If there are any, it is shown only for a fighter that is or has one of them.
    pub owners: Vec<PartOwner>,
}

#[derive(Clone)]
#[cfg_attr(not(feature = "client"), allow(dead_code))]
pub enum PartSource {
    Resource(Id<Resource>),
    Status(Id<Status>),
    Amount(Amount),
}

/// The definition that a part is written in.
#[derive(Clone, Copy)]
#[cfg_attr(not(feature = "client"), allow(dead_code))]
pub enum PartOwner {
    Character(Id<Character>),
    Status(Id<Status>),
    Item(Id<Item>),
}

impl HudPart {
    fn new(name: Option<&str>, color: Color) -> Self {
        Self {
            name: name.map(String::from),
            kind: PartKind::Bar,
            of: Vec::new(),
            max: None,
            label: Arc::default(),
            icon: None,
            color,
            condition: None,
            needs_skill: false,
            hides_empty: false,
            width: None,
            share: None,
            height: None,
            place: PartPlace::Vitals,
            order: 100,
            owners: Vec::new(),
        }
    }
}

impl LoadContext<'_> {
    /// Keeps a file's parts for [`Self::finish_hud`].
    pub fn add_hud(&mut self, parts: HudPartList) {
        if !parts.is_empty() {
            self.rulebook.hud.push((self.rulebook.mention.level, parts));
        }
    }

    /// As [`Self::add_hud`], for parts that are shown only with their owner.
    pub fn add_owned_hud(&mut self, parts: &HudPartList, owner: PartOwner) {
        for part in parts {
            if part.get_ref().name.is_some() || part.get_ref().remove {
                let fix =
                    "remove `name` and `remove`, or move it to a rule file and give it an `if`";
                self.loader
                    .error_in(part.span(), format!("a part here cannot change another; {fix}"));
                continue;
            }
            let (file, offset) = self.loader.sources.origin(&part.span());
            let entry = self.rulebook.owned_hud.entry((file.into(), offset));
            entry.or_insert_with(|| (vec![part.clone()], Vec::new())).1.push(owner);
        }
    }

    /// Gives each level the default parts, as changed by the game's and then by its own.
    pub(in crate::content) fn finish_hud(&mut self, colors: &Colors, levels: &mut Table<Level>) {
        let lists = std::mem::take(&mut self.rulebook.hud);
        let mut shared = self.default_parts(colors);
        for (_, list) in lists.iter().filter(|(level, _)| level.is_none()) {
            self.change_parts(&mut shared, list, colors);
        }
        for (list, owners) in std::mem::take(&mut self.rulebook.owned_hud).into_values() {
            let index = shared.len();
            self.change_parts(&mut shared, &list, colors);
            if let Some(part) = shared.get_mut(index) {
                part.owners = owners;
            }
        }
        let in_order = |mut parts: Vec<HudPart>| -> Arc<[HudPart]> {
            parts.sort_by_key(|part| part.order);
            parts.into()
        };
        let sorted = in_order(shared.clone());
        let ids: Vec<Id<Level>> = levels.iter().map(|(id, _)| id).collect();
        for (id, level) in ids.into_iter().zip(levels.values_mut()) {
            level.hud = sorted.clone();
            if let Some((_, list)) = lists.iter().find(|(owner, _)| *owner == Some(id)) {
                let mut parts = shared.clone();
                self.rulebook.mention.level = Some(id);
                self.change_parts(&mut parts, list, colors);
                self.rulebook.mention.level = None;
                level.hud = in_order(parts);
            }
        }
    }

    fn default_parts(&mut self, colors: &Colors) -> Vec<HudPart> {
        let bars = [("health", 1.0, 10), ("stamina", 0.76, 20), ("mana", 0.62, 30)];
        let bars = bars.map(|(name, share, order)| HudPart {
            of: vec![PartSource::Resource(self.loader.names.intern(name))],
            share: Some(share),
            needs_skill: name == "mana",
            order,
            ..HudPart::new(Some(name), color_of(name, colors))
        });
        let rows = [
            ("statuses", PartPlace::Vitals),
            ("overhead_statuses", PartPlace::Overhead),
            ("boss_statuses", PartPlace::Boss),
        ];
        let rows = rows.map(|(name, place)| HudPart {
            kind: PartKind::Icons,
            place,
            order: 200,
            ..HudPart::new(Some(name), colors.accent)
        });
        bars.into_iter().chain(rows).collect()
    }

    fn change_parts(&mut self, parts: &mut Vec<HudPart>, list: &HudPartList, colors: &Colors) {
        for entry in list {
            let (data, span) = (entry.get_ref(), entry.span());
            let name = data.name.as_ref().map(|name| name.get_ref().as_str());
            let earlier = parts.iter().position(|it| name.is_some() && it.name.as_deref() == name);
            let is_incomplete = data.of.is_none() && data.kind != Some(PartKind::Icons);
            match (earlier, &data.name) {
                (Some(index), _) if data.remove => drop(parts.remove(index)),
                (Some(index), _) => self.change_part(&mut parts[index], data, span),
                (None, Some(name)) if data.remove || is_incomplete => {
                    let known = parts.iter().filter_map(|part| part.name.as_deref());
                    self.loader.error(name.span(), unknown_name("HUD part", name.get_ref(), known));
                }
                (None, None) if data.remove => {
                    self.loader.error(span, "add the `name` of the part to remove");
                }
                _ if parts.len() >= MAX_PARTS => {
                    let message = format!("the HUD has at most {MAX_PARTS} parts; remove some");
                    return self.loader.error(span, message);
                }
                _ => {
                    let shown = data.of.as_ref().and_then(|list| list.get_ref().0.first());
                    let mut part = HudPart::new(name, color_of(shown.map_or("", |it| it), colors));
                    self.change_part(&mut part, data, span);
                    parts.push(part);
                }
            }
        }
    }

    fn change_part(&mut self, part: &mut HudPart, data: &HudPartData, span: Range<usize>) {
        part.kind = data.kind.unwrap_or(part.kind);
        if let Some(list) = &data.of {
            part.of = self.part_sources(list, part.kind);
        }
        if let Some(label) = &data.label {
            part.label = self.text(label);
        }
        if let Some(condition) = &data.condition {
            part.condition = self.condition(condition);
        }
        part.max = data.max.as_ref().map(|max| self.amount(max)).or(part.max.take());
        let icon = data.icon.as_ref().and_then(|file| self.loader.named_image(file));
        part.icon = icon.or(part.icon.take());
        part.color = data.color.unwrap_or(part.color);
        part.needs_skill &= data.of.is_none() && data.condition.is_none();
        part.hides_empty = data.hide_empty.unwrap_or(part.hides_empty);
        part.width = data.width.map(|width| width.0).or(part.width);
        part.height = data.height.map(|height| height.0).or(part.height);
        part.place = data.place.unwrap_or(part.place);
        part.order = data.order.unwrap_or(part.order);
        let is_row = part.kind == PartKind::Icons;
        let is_listable = |source: &PartSource| match source {
            PartSource::Resource(id) => self.rulebook.items.get(id.cast()).is_some(),
            source => matches!(source, PartSource::Status(_)),
        };
        let problem = match part.of.len() {
            _ if is_row && data.of.is_none() && !part.of.iter().all(is_listable) => {
                "a row of icons shows statuses and items; list some in `of`"
            }
            _ if is_row && data.max.is_some() => "a row of icons has no `max`; remove it",
            _ if is_row => return,
            0 => "this part shows nothing; add `of`",
            1 => return,
            _ => "only a row of icons shows several things; name one in `of`",
        };
        self.loader.error_in(span, problem);
    }

    fn part_sources(
        &mut self,
        list: &Spanned<OneOrMany<String>>,
        kind: PartKind,
    ) -> Vec<PartSource> {
        let source = |name: Name| {
            let (text, vocabulary) = (name.get_ref().as_str(), &self.rulebook.vocabulary);
            let status = vocabulary.get(NameKind::Status, text).map(PartSource::Status);
            if kind == PartKind::Icons {
                return status.unwrap_or_else(|| {
                    PartSource::Resource(self.refer(NameKind::StatusOrItem, &name))
                });
            }
            let resource = vocabulary.get(NameKind::Resource, text).map(PartSource::Resource);
            // A script's constants are not known yet, and are written in capitals.
            let is_expression = !rhai::is_valid_identifier(text)
                || !text.contains(char::is_lowercase)
                || is_built_in(text)
                || vocabulary.stats().iter().any(|(stat, _)| stat == text);
            resource.or(status).unwrap_or_else(|| match is_expression {
                true => {
                    let data = AmountData::Expression(text.into());
                    PartSource::Amount(self.amount_at(name.span(), &data))
                }
                false => PartSource::Resource(self.refer(NameKind::ResourceOrStatus, &name)),
            })
        };
        OneOrMany::names(list).map(source).collect()
    }
}

fn color_of(name: &str, colors: &Colors) -> Color {
    match name {
        "health" => colors.health,
        "stamina" => colors.stamina,
        "mana" => colors.mana,
        _ => colors.accent,
    }
}
