//! The numbers that rise from a hit.

use egui::{Align2, Color32, vec2};
use glam::Vec3;

use super::Canvas;
use super::canvas::{BLOOD, GOLD, MUTED, PARCHMENT, VERDIGRIS};
use crate::sim::{Event, Message, Sim, What};

/// Ticks for which a number shows.
const LIFE: f32 = 60.0;
const LANES: [(f32, f32); 5] =
    [(30.0, 0.0), (-70.0, -12.0), (55.0, 30.0), (-20.0, -40.0), (-85.0, 28.0)];
const MOST: usize = 48;
/// Metres from the player.
const FARTHEST: f32 = 40.0;

#[derive(Default)]
pub struct Numbers(Vec<Number>);

struct Number {
    text: String,
    color: Color32,
    size: f32,
    point: Vec3,
    tick: u32,
    /// Each takes the next, so that the numbers of a volley can be read.
    lane: usize,
}

impl Numbers {
    /// Attacks are heard of through the player's messages. Blades have none, and come as events.
    pub fn tick(&mut self, sim: &Sim) {
        self.0.retain(|number| ((sim.tick() - number.tick) as f32) < LIFE);
        let (roster, is_practice) = (sim.roster(), sim.level().practice);
        let Some(me) = roster.get(sim.player()) else { return };
        let wound = |amount: i32, is_own: bool, is_critical: bool| match is_own {
            true => (amount.to_string(), BLOOD, 24.0),
            false if is_critical => (format!("{amount}!"), GOLD, 34.0),
            false => (amount.to_string(), PARCHMENT, 24.0),
        };
        let mut add = |(text, color, size), point: Vec3| {
            let lane = self.0.last().map_or(0, |last| (last.lane + 1) % LANES.len());
            self.0.push(Number { text, color, size, point, tick: sim.tick(), lane });
        };
        for message in sim.inbox(me.who).filter(|_| !is_practice) {
            // Whoever hits itself hears of it twice.
            match message {
                Message::HitDealt(own) if own.target == own.caster => {}
                Message::HitDealt(own) | Message::HitTaken(own) if own.damage > 0 => {
                    add(wound(own.damage, own.target == me.who.serial, own.critical), own.point)
                }
                _ => {}
            }
        }
        for Event { who, what } in &sim.report().events {
            let word = |word: &str, color| (word.to_owned(), color, 24.0);
            let (number, point) = match what {
                What::Hit(impact) if impact.point.distance(me.chest()) > FARTHEST => continue,
                What::Hit(impact) => {
                    let is_mine = *who == me.who || impact.attacker == Some(me.who);
                    if !is_practice && (impact.is_routed || !is_mine) || impact.amount == 0 {
                        continue;
                    }
                    let (text, color, size) =
                        wound(impact.amount, *who == me.who, impact.is_critical);
                    let zone = impact
                        .zone
                        .filter(|_| is_practice)
                        .map_or("", |zone| sim.content().name(zone));
                    (
                        (
                            format!("{text} {zone}"),
                            color,
                            if impact.is_lingering { 17.0 } else { size },
                        ),
                        impact.point,
                    )
                }
                What::Healed(amount) if *who == me.who => {
                    ((format!("+{amount}"), VERDIGRIS, 22.0), me.chest())
                }
                What::Block(impact) if is_practice => (word("blocked", MUTED), impact.point),
                What::Parry(impact) if is_practice => (word("parried", GOLD), impact.point),
                What::GuardBreak(impact) if is_practice => {
                    (word("guard broken", GOLD), impact.point)
                }
                _ => continue,
            };
            add(number, point);
        }
        self.0.drain(..self.0.len().saturating_sub(MOST));
    }

    pub fn draw(&self, canvas: &Canvas, sim: &Sim, alpha: f32) {
        for number in &self.0 {
            let Some(at) = canvas.project(number.point) else { continue };
            let age = ((sim.tick() - number.tick) as f32 + alpha) / LIFE;
            let at = at + egui::Vec2::from(LANES[number.lane]) * (1.0 + age * 0.5)
                - vec2(0.0, 20.0 + 90.0 * age.sqrt());
            let color = number.color.gamma_multiply((3.0 - 3.0 * age).clamp(0.0, 1.0));
            canvas.text(at, Align2::LEFT_CENTER, &number.text, number.size, color);
        }
    }

    #[cfg(test)]
    pub fn texts(&self) -> Vec<&str> {
        self.0.iter().map(|number| number.text.trim()).collect()
    }
}
