//! Floating combat text: damage, healing, blocks and parries.

use egui::{Align2, vec2};
use glam::Vec3;

use crate::content::interface::{HudText, Interface};
use crate::content::rulebook::Trigger;
use crate::sim::{Event, EventKey, EventKind, FighterId, FighterRef, Message, RuleEvent, Sim};
use crate::ui::canvas::{Canvas, TextStyle};
use crate::ui::hud::caption::Caption;
use crate::ui::hud::easing::{fade_out, pulsed_size};

const LIFETIME_TICKS: u32 = 54;
/// How long a new number is enlarged.
const POP_TICKS: f32 = 8.0;
/// Offsets on the canvas from the point of the hit.
const LANES: [(f32, f32); 5] =
    [(44.0, 0.0), (-52.0, -12.0), (70.0, 30.0), (-6.0, -40.0), (-72.0, 28.0)];
const RETRACTION_TICKS: u32 = 8;
const MAX_NUMBERS: usize = 20;
/// In metres from the viewer.
const MAX_DISTANCE: f32 = 40.0;

#[derive(Default)]
pub struct DamageNumbers(Vec<DamageNumber>);

struct DamageNumber {
    text: Caption,
    /// The name of the zone that was hit, which a practice level shows after the number.
    zone: Option<String>,
    kind: NumberKind,
    point: Vec3,
    age: u32,
    lifetime: u32,
    event: Option<EventKey>,
    /// Consecutive numbers use different lanes, so that those of a volley do not overlap.
    lane: usize,
}

#[derive(Clone, Copy)]
enum NumberKind {
    Dealt,
    Critical,
    OverTime,
    Taken,
    Healed,
    Mana,
    Blocked,
    /// A parry or a guard break, either of which leaves a fighter open to attack.
    Opening,
}

impl NumberKind {
    fn of_hit(is_on_viewer: bool, is_critical: bool) -> Self {
        match is_on_viewer {
            true => Self::Taken,
            false if is_critical => Self::Critical,
            false => Self::Dealt,
        }
    }

    fn damage_text(self, amount: i32, words: &HudText) -> Caption {
        match self {
            Self::Critical => Caption::filled(&words.critical, amount),
            _ => Caption::new(amount),
        }
    }
}

impl DamageNumber {
    fn translated(&self, interface: &Interface) -> String {
        let text = self.text.translated(interface);
        match &self.zone {
            Some(zone) => format!("{text} {}", interface.tr(zone)),
            None => text,
        }
    }
}

impl DamageNumbers {
    pub fn tick(&mut self, sim: &Sim, viewer: FighterId) {
        self.0.iter_mut().for_each(|number| number.age += 1);
        self.0.retain(|number| number.age < number.lifetime);
        let fighters = sim.fighters();
        let Some(viewer) = fighters.get(viewer) else { return };
        sim.report().retracted.iter().for_each(|&key| self.retract(key));
        for event in &sim.report().events {
            let count = self.0.len();
            self.add_event(sim, &viewer, event);
            self.0[count..].iter_mut().for_each(|number| number.event = Some(event.identity()));
        }
        self.0.drain(..self.0.len().saturating_sub(MAX_NUMBERS));
    }

    /// Fades out the number of an event that did not happen after all.
    fn retract(&mut self, key: EventKey) {
        if let Some(number) = self.0.iter_mut().rfind(|number| number.event == Some(key)) {
            (number.event, number.lifetime) =
                (None, number.lifetime.min(number.age + RETRACTION_TICKS));
        }
    }

    /// Adds the hit of a skill or a shot. Its hit report is used instead of its hit event, because a
    /// report's damage is capped at the health that the victim had left.
    fn add_reported_hit(&mut self, message: &Message, viewer: FighterId, words: &HudText) {
        match message {
            // A fighter that hits itself gets both messages, but should see one number.
            Message::HitDealt(hit) if hit.target == hit.caster => {}
            Message::HitDealt(hit) | Message::HitTaken(hit) if hit.damage > 0 => {
                let kind = NumberKind::of_hit(hit.target == viewer.serial, hit.critical);
                self.add(kind.damage_text(hit.damage, words), kind, hit.point);
            }
            _ => {}
        }
    }

    fn add_event(&mut self, sim: &Sim, viewer: &FighterRef, event: &Event) {
        let (words, is_practice) = (&sim.content().interface.words, sim.level().practice);
        let is_about_viewer = event.fighter == viewer.id;
        match &event.kind {
            // A practice level shows every hit in full, straight from the hit events.
            EventKind::Message(it) if is_about_viewer && !is_practice => {
                self.add_reported_hit(&it.message, viewer.id, words);
            }
            EventKind::Hit(hit) if hit.point.distance(viewer.chest()) > MAX_DISTANCE => {}
            EventKind::Hit(hit) => {
                let involves_viewer = is_about_viewer || hit.attacker == Some(viewer.id);
                if !is_practice && (hit.has_attack_source || !involves_viewer) || hit.amount == 0 {
                    return;
                }
                let kind = NumberKind::of_hit(is_about_viewer, hit.is_critical);
                let text = kind.damage_text(hit.amount, words);
                let is_faint = hit.is_over_time && !is_about_viewer;
                self.add(text, if is_faint { NumberKind::OverTime } else { kind }, hit.point);
                if let Some((number, zone)) =
                    self.0.last_mut().zip(hit.zone.filter(|_| is_practice))
                {
                    number.zone = Some(sim.content().name(zone).into());
                }
            }
            EventKind::Healed(amount) if is_about_viewer => {
                self.add(
                    Caption::filled(&words.healed, amount),
                    NumberKind::Healed,
                    viewer.chest(),
                );
            }
            EventKind::Rule(RuleEvent {
                trigger: Trigger::CounterChanged, name, amount, ..
            }) if is_about_viewer
                && *name == viewer.counters.mana().id.cast()
                && *amount >= 1.0 =>
            {
                self.add(
                    Caption::filled(&words.healed, amount.round()),
                    NumberKind::Mana,
                    viewer.chest(),
                );
            }
            EventKind::Block(hit) if is_practice => {
                self.add(Caption::new(&words.blocked), NumberKind::Blocked, hit.point);
            }
            EventKind::Parry(hit) if is_practice => {
                self.add(Caption::new(&words.parried), NumberKind::Opening, hit.point);
            }
            EventKind::GuardBreak(hit) if is_practice => {
                self.add(Caption::new(&words.guard_broken), NumberKind::Opening, hit.point);
            }
            _ => {}
        }
    }

    fn add(&mut self, text: Caption, kind: NumberKind, point: Vec3) {
        let lane = self.0.last().map_or(0, |last| (last.lane + 1) % LANES.len());
        let (zone, event, lifetime) = (None, None, LIFETIME_TICKS);
        self.0.push(DamageNumber { text, zone, kind, point, age: 0, lifetime, event, lane });
    }

    pub fn draw(&self, canvas: &Canvas, alpha: f32) {
        self.draw_without(canvas, alpha, &[]);
    }

    /// Leaves out those that other viewers of the same camera have `drawn` already.
    pub fn draw_without(&self, canvas: &Canvas, alpha: f32, drawn: &[&Self]) {
        let colors = canvas.colors;
        let is_new = |number: &&DamageNumber| {
            let mut others = drawn.iter().flat_map(|numbers| &numbers.0);
            others.all(|other| (other.point, other.age) != (number.point, number.age))
        };
        for number in self.0.iter().filter(is_new) {
            let Some(pos) = canvas.project(number.point) else { continue };
            let (size, color) = match number.kind {
                NumberKind::Dealt => (25.0, colors.text),
                NumberKind::Critical => (34.0, colors.accent),
                NumberKind::OverTime => (17.0, colors.text),
                NumberKind::Taken => (25.0, colors.danger),
                NumberKind::Healed => (25.0, colors.friend),
                NumberKind::Mana => (25.0, colors.mana),
                NumberKind::Blocked => (20.0, colors.muted),
                NumberKind::Opening => (20.0, colors.accent),
            };
            let age = number.age as f32 + alpha;
            let progress = age / LIFETIME_TICKS as f32;
            let pos = pos + egui::Vec2::from(LANES[number.lane]) * (1.0 + progress * 0.5)
                - vec2(0.0, 10.0 + 70.0 * progress.sqrt());
            let style = TextStyle::body(pulsed_size(size, (1.0 - age / POP_TICKS).max(0.0)), color)
                .outlined();
            let canvas = canvas.faded(fade_out(number.age, number.lifetime));
            canvas.styled_text(
                pos,
                Align2::CENTER_CENTER,
                &number.translated(&canvas.interface),
                style,
            );
        }
    }

    #[cfg(test)]
    pub fn texts(&self) -> Vec<String> {
        self.0.iter().map(|number| number.translated(&Interface::default())).collect()
    }
}
