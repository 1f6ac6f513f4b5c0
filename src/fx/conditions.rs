//! Decides which of an effect's conditions fire on a frame, and runs their events.

use super::effect::Effect;
use super::shared::{Context, Push, Topic};
use crate::content::fx::{Condition, Name, Trigger};

/// Of an effect and its children in one tick. Repeats within children would otherwise multiply.
const MAX_EVENTS_RUN: usize = 65_536;

#[derive(Clone, Copy, PartialEq)]
pub enum Arming {
    Armed,
    /// Until this frame.
    Resting(u32),
    Spent,
}

impl Effect {
    pub fn run_death_conditions(&mut self, context: &mut Context) {
        self.fire_every(|trigger| matches!(trigger, Trigger::Death), context);
    }

    pub fn run_conditions(&mut self, context: &mut Context) {
        let mut saw_bits = false;
        for (index, condition) in self.script.conditions.clone().iter().enumerate() {
            for _ in 0..self.times_met(index, &condition.trigger, context) {
                if self.is_armed(index, &condition.trigger) {
                    saw_bits |= matches!(condition.trigger, Trigger::Bits(_));
                    self.fire(index, condition, context);
                }
            }
        }
        if self.age == 0 && !saw_bits {
            self.fire_every(|trigger| matches!(trigger, Trigger::DefaultSurface), context);
        }
    }

    fn fire_every(&mut self, is_met: fn(&Trigger) -> bool, context: &mut Context) {
        for (index, condition) in self.script.conditions.clone().iter().enumerate() {
            if is_met(&condition.trigger) && self.is_armed(index, &condition.trigger) {
                self.fire(index, condition, context);
            }
        }
    }

    fn is_armed(&self, index: usize, trigger: &Trigger) -> bool {
        let is_retired = self.is_cleared && !matches!(trigger, Trigger::Cycle(_) | Trigger::Death);
        !is_retired
            && match self.armings[index] {
                Arming::Armed => true,
                Arming::Resting(until) => self.frame() >= until,
                Arming::Spent => false,
            }
    }

    fn times_met(&mut self, index: usize, trigger: &Trigger, context: &Context) -> usize {
        if !self.is_armed(index, trigger) {
            return 0;
        }
        let (frame, stage) = (self.frame(), context.stage);
        usize::from(match trigger {
            Trigger::Time(time) => frame == *time,
            Trigger::Cycle(period) => frame > 0 && frame.is_multiple_of(*period),
            Trigger::TimeOfDay { start, end } => match start <= end {
                true => (*start..*end).contains(&stage.hour()),
                false => !(*end..*start).contains(&stage.hour()),
            },
            Trigger::Hit(name) => return self.new_arrivals(index, name, false),
            Trigger::BeamHit(name) => return self.new_arrivals(index, name, true),
            Trigger::Force { threshold, .. } => {
                let is_seen =
                    |push: &&Push| push.tick < context.shared.tick && push.effect != self.serial;
                let mut powers =
                    context.shared.pushes.iter().filter(is_seen).filter_map(|push| self.felt(push));
                powers.any(|power| *threshold == 0.0 || power >= *threshold)
            }
            Trigger::Bits(test) => test.passes(|bit| self.has_bit(bit, stage)),
            Trigger::DefaultSurface | Trigger::Death => false,
        })
    }

    fn felt(&self, push: &Push) -> Option<f32> {
        let distance = push.position.distance(self.origin.translation) - self.script.force_radius;
        push.power_at(distance.max(0.0))
    }

    fn new_arrivals(&mut self, condition: usize, name: &Name, of_beams: bool) -> usize {
        let mut arrivals = 0;
        for node in self.nodes.iter_mut().filter(|node| node.is_alive()) {
            let has_arrived = match of_beams {
                true => node.motion.beam_has_hit && node.geom.is_some(),
                false => node.motion.has_arrived,
            };
            if has_arrived
                && node.event.name.as_ref() == Some(name)
                && !node.answered.contains(&condition)
            {
                node.answered.push(condition);
                arrivals += 1;
            }
        }
        arrivals
    }

    fn fire(&mut self, index: usize, condition: &Condition, context: &mut Context) {
        self.armings[index] = match condition.trigger {
            Trigger::Force { rest, .. } => Arming::Resting(self.frame().saturating_add(rest)),
            _ if condition.recurs => Arming::Armed,
            _ => Arming::Spent,
        };
        if condition.events.is_empty()
            || (condition.chance < 1.0 && self.random.f32() >= condition.chance)
        {
            return;
        }
        let jitter = self.random.i32(-condition.repeat_jitter..=condition.repeat_jitter);
        let is_death = matches!(condition.trigger, Trigger::Death);
        for _ in 0..=(condition.repeat + jitter).max(0) {
            let mut events = &condition.events[..];
            if condition.picks_one {
                events = &events[self.random.u32(..events.len() as u32) as usize..][..1];
            }
            for event in events {
                if context.events_run >= MAX_EVENTS_RUN {
                    return context.shared.warn(event, Topic::Limit("events", context.fingerprint), || {
                        format!("an effect runs at most {MAX_EVENTS_RUN} events a frame; repeat less")
                    });
                }
                context.events_run += 1;
                self.run_event(event, is_death, context);
            }
        }
    }
}
