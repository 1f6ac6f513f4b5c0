//! The numbers that rise from a hit.

use egui::{Align2, vec2};
use glam::Vec3;

use super::flair::swollen;
use crate::sim::{Event, EventKind, Message, Sim};
use crate::ui::canvas::{Canvas, Pen};

/// Ticks for which a number shows, and for which it is swollen.
const LIFE: u32 = 54;
const POP: f32 = 8.0;
const LANES: [(f32, f32); 5] =
    [(44.0, 0.0), (-52.0, -12.0), (70.0, 30.0), (-6.0, -40.0), (-72.0, 28.0)];
const MOST: usize = 20;
/// Metres from the player.
const FARTHEST: f32 = 40.0;

#[derive(Default)]
pub struct Numbers(Vec<Number>);

struct Number {
    text: String,
    kind: Kind,
    point: Vec3,
    age: u32,
    /// Each takes the next, so that the numbers of a volley can be read.
    lane: usize,
}

#[derive(Clone, Copy)]
enum Kind {
    Dealt,
    Critical,
    Lingering,
    Taken,
    Healed,
    Mana,
    Blocked,
    Opening,
}

impl Numbers {
    /// Attacks are heard of through the player's messages. Blades have none, and come as events.
    pub fn tick(&mut self, sim: &Sim) {
        self.0.iter_mut().for_each(|number| number.age += 1);
        self.0.retain(|number| number.age < LIFE);
        let (fighters, is_practice) = (sim.fighters(), sim.level().practice);
        let Some(me) = fighters.get(sim.player()) else { return };
        let words = &sim.content().interface.words;
        let wound = |amount: i32, is_own: bool, is_critical: bool| match is_own {
            true => (amount.to_string(), Kind::Taken),
            false if is_critical => (words.critical.with(amount), Kind::Critical),
            false => (amount.to_string(), Kind::Dealt),
        };
        let mut add = |(text, kind), point: Vec3| {
            let lane = self.0.last().map_or(0, |last| (last.lane + 1) % LANES.len());
            self.0.push(Number { text, kind, point, age: 0, lane });
        };
        for message in sim.inbox(me.id).filter(|_| !is_practice) {
            // Whoever hits itself hears of it twice.
            match message {
                Message::HitDealt(own) if own.target == own.caster => {}
                Message::HitDealt(own) | Message::HitTaken(own) if own.damage > 0 => {
                    add(wound(own.damage, own.target == me.id.serial, own.critical), own.point)
                }
                _ => {}
            }
        }
        for Event { fighter: who, kind: what } in &sim.report().events {
            let (number, point) = match what {
                EventKind::Hit(impact) if impact.point.distance(me.chest()) > FARTHEST => continue,
                EventKind::Hit(impact) => {
                    let is_mine = *who == me.id || impact.attacker == Some(me.id);
                    if !is_practice && (impact.is_routed || !is_mine) || impact.amount == 0 {
                        continue;
                    }
                    let (text, kind) = wound(impact.amount, *who == me.id, impact.is_critical);
                    let text = match impact.zone.filter(|_| is_practice) {
                        Some(zone) => format!("{text} {}", sim.content().name(zone)),
                        None => text,
                    };
                    let is_faint = impact.is_over_time && *who != me.id;
                    ((text, if is_faint { Kind::Lingering } else { kind }), impact.point)
                }
                EventKind::Healed(amount) if *who == me.id => {
                    ((words.healed.with(amount), Kind::Healed), me.chest())
                }
                EventKind::Pickup { kind, .. } => match sim.content().pickups.get(*kind) {
                    Some(own) if own.health > 0 => {
                        ((words.healed.with(own.health), Kind::Healed), me.chest())
                    }
                    Some(own) if own.mana > 0.0 => {
                        ((words.healed.with(own.mana.ceil()), Kind::Mana), me.chest())
                    }
                    _ => continue,
                },
                EventKind::Block(at) if is_practice => {
                    ((words.blocked.clone(), Kind::Blocked), at.point)
                }
                EventKind::Parry(at) if is_practice => {
                    ((words.parried.clone(), Kind::Opening), at.point)
                }
                EventKind::GuardBreak(at) if is_practice => {
                    ((words.guard_broken.clone(), Kind::Opening), at.point)
                }
                _ => continue,
            };
            add(number, point);
        }
        self.0.drain(..self.0.len().saturating_sub(MOST));
    }

    pub fn draw(&self, canvas: &Canvas, alpha: f32) {
        let colors = canvas.colors;
        for number in &self.0 {
            let Some(at) = canvas.project(number.point) else { continue };
            let (size, color) = match number.kind {
                Kind::Dealt => (25.0, colors.text),
                Kind::Critical => (34.0, colors.accent),
                Kind::Lingering => (17.0, colors.text),
                Kind::Taken => (25.0, colors.danger),
                Kind::Healed => (25.0, colors.friend),
                Kind::Mana => (25.0, colors.mana),
                Kind::Blocked => (20.0, colors.muted),
                Kind::Opening => (20.0, colors.accent),
            };
            let age = number.age as f32 + alpha;
            let spent = age / LIFE as f32;
            let at = at + egui::Vec2::from(LANES[number.lane]) * (1.0 + spent * 0.5)
                - vec2(0.0, 10.0 + 70.0 * spent.sqrt());
            let pen = Pen::body(swollen(size, (1.0 - age / POP).max(0.0)), color).outlined();
            let canvas = canvas.faded(super::fade_out(number.age, LIFE));
            canvas.write(at, Align2::CENTER_CENTER, &number.text, pen);
        }
    }

    #[cfg(test)]
    pub fn texts(&self) -> Vec<&str> {
        self.0.iter().map(|number| number.text.as_str()).collect()
    }
}
