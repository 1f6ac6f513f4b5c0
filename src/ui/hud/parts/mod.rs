//! Reads the values that a game's [HUD parts](HudPart) show.

mod badge;
mod stack;

pub use stack::PartStack;

use super::health_trail::HealthTrails;
use crate::content::Image;
use crate::content::interface::{PartKind, PartPlace};
use crate::content::rulebook::{HudPart, MAX_COUNT, PartOwner, PartSource};
use crate::sim::{FighterRef, RuleContext};
use crate::ui::Wording;
use badge::Badge;

/// More pips than this could not be counted at a glance, so they are drawn as a bar.
const MAX_PIPS: f32 = 40.0;

/// A part, as it is for one fighter now.
pub struct Part<'a> {
    pub definition: &'a HudPart,
    label: String,
    icon: Option<&'a Image>,
    gauge: Gauge<'a>,
}

enum Gauge<'a> {
    /// Both are fractions. Only health has a trail.
    Bar {
        filled: f32,
        trail: Option<f32>,
    },
    Pips {
        filled: f32,
        count: usize,
    },
    Number(String),
    Icons(Vec<Badge<'a>>),
}

#[derive(Clone, Copy)]
pub struct PartReader<'a> {
    pub wording: Wording<'a>,
    pub trails: &'a HealthTrails,
}

impl<'a> PartReader<'a> {
    /// The parts of one place that have something to show for a fighter, in order.
    pub fn read(&self, place: PartPlace, fighter: &FighterRef) -> Vec<Part<'a>> {
        let parts = self.wording.sim.level().hud.iter().filter(|part| part.place == place);
        parts.filter_map(|part| self.part(part, fighter)).collect()
    }

    fn part(&self, definition: &'a HudPart, fighter: &FighterRef) -> Option<Part<'a>> {
        let Wording { sim, viewer, .. } = self.wording;
        let other = if fighter.id == viewer { fighter.lock.target } else { Some(viewer) };
        let context = RuleContext::of(fighter.id, other);
        let is_owner = |owner: &PartOwner| match *owner {
            PartOwner::Character(id) => fighter.identity.character == id,
            PartOwner::Status(id) => fighter.statuses.stacks(id) > 0,
            PartOwner::Item(id) => fighter.inventory.count(id) > 0,
        };
        if !definition.owners.is_empty() && !definition.owners.iter().any(is_owner)
            || definition.needs_skill && !has_skill(fighter)
            || !sim.holds(definition.condition.as_ref(), &context)
        {
            return None;
        }
        let (gauge, icon) = match definition.kind {
            PartKind::Icons => {
                let badges = Badge::list(&self.wording, &definition.of, fighter);
                ((!badges.is_empty()).then_some(Gauge::Icons(badges))?, None)
            }
            _ => self.gauge(definition, fighter, &context)?,
        };
        let label = Wording { viewer: fighter.id, ..self.wording }.plain(&definition.label);
        Some(Part { definition, label, icon: definition.icon.as_deref().or(icon), gauge })
    }

    /// Also returns the icon of the status or item that it shows.
    fn gauge(
        &self,
        definition: &HudPart,
        fighter: &FighterRef,
        context: &RuleContext,
    ) -> Option<(Gauge<'a>, Option<&'a Image>)> {
        let sim = self.wording.sim;
        let (book, source) = (&sim.content().rulebook, definition.of.first()?);
        let ([value, min, limit], icon) = match source {
            PartSource::Resource(id) => {
                let icon = book.items.get(id.cast()).and_then(|item| item.icon.as_deref());
                (sim.holding(Some(fighter), *id)?, icon)
            }
            PartSource::Status(id) => {
                let (status, stacks) = (book.statuses.get(*id)?, fighter.statuses.stacks(*id));
                ([stacks as f32, 0.0, status.max_stacks as f32], status.icon.as_deref())
            }
            PartSource::Amount(amount) => ([sim.amount_of(amount, context)?, 0.0, MAX_COUNT], None),
        };
        if definition.hides_empty && value == 0.0 {
            return None;
        }
        let written = definition.max.as_ref().and_then(|max| sim.amount_of(max, context));
        let max = written.or(Some(limit).filter(|&limit| limit < MAX_COUNT));
        let (whole, pips) = (|number: f32| number.floor() + 0.0, max.unwrap_or(value).ceil());
        let gauge = match (definition.kind, written) {
            (PartKind::Number, None) => Gauge::Number(whole(value).to_string()),
            (PartKind::Number, Some(max)) => {
                Gauge::Number(format!("{} / {}", whole(value), whole(max)))
            }
            (PartKind::Pips, _) if pips <= MAX_PIPS => {
                Gauge::Pips { filled: value, count: pips as usize }
            }
            _ => {
                let span = max.unwrap_or(1.0) - min;
                let fraction = |value: f32| if span > 0.0 { (value - min) / span } else { 0.0 };
                let is_health =
                    matches!(source, PartSource::Resource(id) if *id == book.ids.health);
                let trail = is_health.then(|| fraction(self.trails.health(fighter).trail * limit));
                Gauge::Bar { filled: fraction(value), trail }
            }
        };
        Some((gauge, icon))
    }
}

#[cfg(test)]
impl Part<'_> {
    pub fn describe(&self) -> String {
        match &self.gauge {
            Gauge::Bar { filled, .. } => format!("bar {}", filled.min(1.0)),
            Gauge::Pips { filled, count } => format!("pips {filled}/{count}"),
            Gauge::Number(text) => format!("number {text}"),
            Gauge::Icons(badges) => badges.iter().fold("icons".into(), |all, badge| {
                format!(
                    "{all} {} x{} {:.1}",
                    badge.title,
                    badge.count,
                    badge.time_left.unwrap_or(1.0)
                )
            }),
        }
    }
}

fn has_skill(fighter: &FighterRef) -> bool {
    let mut skills = fighter.moveset.moves.iter().filter_map(|(_, action)| action.skill.as_ref());
    skills.any(|skill| !fighter.identity.locked.contains(&skill.id.cast()))
}
