//! Decides which of an effect's conditions fire on a frame, and runs their events.

use super::context::TickContext;
use crate::content::fx::{FxCondition, FxTrigger, NodeName};
use crate::fx::effect::{ConditionState, Effect};
use crate::fx::physics::force::AppliedForce;
use crate::fx::warnings::WarningKey;

/// The limit for an effect and its children in one tick. Without it, repeats inside child effects
/// would multiply.
const MAX_EVENTS_RUN: usize = 65_536;

impl Effect {
    pub fn run_death_conditions(&mut self, context: &mut TickContext) {
        self.fire_every(|trigger| matches!(trigger, FxTrigger::Death), context);
    }

    pub fn run_conditions(&mut self, context: &mut TickContext) {
        let mut bits_fired = false;
        for (index, condition) in self.script.conditions.clone().iter().enumerate() {
            for _ in 0..self.times_met(index, &condition.trigger, context) {
                if self.is_armed(index, &condition.trigger) {
                    bits_fired |= matches!(condition.trigger, FxTrigger::Bits(_));
                    self.fire(index, condition, context);
                }
            }
        }
        if self.age == 0 && !bits_fired {
            self.fire_every(|trigger| matches!(trigger, FxTrigger::DefaultSurface), context);
        }
    }

    fn fire_every(&mut self, is_met: fn(&FxTrigger) -> bool, context: &mut TickContext) {
        for (index, condition) in self.script.conditions.clone().iter().enumerate() {
            if is_met(&condition.trigger) && self.is_armed(index, &condition.trigger) {
                self.fire(index, condition, context);
            }
        }
    }

    fn is_armed(&self, index: usize, trigger: &FxTrigger) -> bool {
        let is_disabled =
            self.is_cleared && !matches!(trigger, FxTrigger::Cycle(_) | FxTrigger::Death);
        !is_disabled
            && match self.condition_states[index] {
                ConditionState::Armed => true,
                ConditionState::CoolingDown(until) => self.frame() >= until,
                ConditionState::Spent => false,
            }
    }

    fn times_met(&mut self, index: usize, trigger: &FxTrigger, context: &TickContext) -> usize {
        if !self.is_armed(index, trigger) {
            return 0;
        }
        let (frame, world) = (self.frame(), context.world);
        usize::from(match trigger {
            FxTrigger::Time(time) => frame == *time,
            FxTrigger::Cycle(period) => frame > 0 && frame.is_multiple_of(*period),
            FxTrigger::TimeOfDay { start, end } => match start <= end {
                true => (*start..*end).contains(&world.hour()),
                false => !(*end..*start).contains(&world.hour()),
            },
            FxTrigger::Hit(name) => return self.new_arrivals(index, name, false),
            FxTrigger::BeamHit(name) => return self.new_arrivals(index, name, true),
            FxTrigger::Force { threshold, .. } => {
                let is_from_elsewhere = |force: &&AppliedForce| {
                    force.tick < context.shared.tick && force.effect != self.serial
                };
                let forces = context.shared.forces.iter().filter(is_from_elsewhere);
                let mut powers = forces.filter_map(|force| self.power_felt_from(force));
                powers.any(|power| *threshold == 0.0 || power >= *threshold)
            }
            FxTrigger::Bits(test) => test.passes(|bit| self.has_bit(bit, world)),
            FxTrigger::DefaultSurface | FxTrigger::Death => false,
        })
    }

    fn power_felt_from(&self, force: &AppliedForce) -> Option<f32> {
        let distance = force.position.distance(self.origin.translation) - self.script.force_radius;
        force.power_at(distance.max(0.0))
    }

    fn new_arrivals(&mut self, condition: usize, name: &NodeName, of_beams: bool) -> usize {
        let mut arrivals = 0;
        for node in self.nodes.iter_mut().filter(|node| node.is_alive()) {
            let has_arrived = match of_beams {
                true => node.motion.beam_has_hit && node.geom.is_some(),
                false => node.motion.has_arrived,
            };
            if has_arrived
                && node.event.name.as_ref() == Some(name)
                && !node.notified_conditions.contains(&condition)
            {
                node.notified_conditions.push(condition);
                arrivals += 1;
            }
        }
        arrivals
    }

    fn fire(&mut self, index: usize, condition: &FxCondition, context: &mut TickContext) {
        self.condition_states[index] = match condition.trigger {
            FxTrigger::Force { rest, .. } => {
                ConditionState::CoolingDown(self.frame().saturating_add(rest))
            }
            _ if condition.is_recurring => ConditionState::Armed,
            _ => ConditionState::Spent,
        };
        if condition.events.is_empty()
            || (condition.chance < 1.0 && self.random.f32() >= condition.chance)
        {
            return;
        }
        let jitter = self.random.i32(-condition.repeat_jitter..=condition.repeat_jitter);
        let is_death = matches!(condition.trigger, FxTrigger::Death);
        for _ in 0..=(condition.repeat + jitter).max(0) {
            let mut events = &condition.events[..];
            if condition.picks_one {
                events = &events[self.random.u32(..events.len() as u32) as usize..][..1];
            }
            for event in events {
                if context.events_run >= MAX_EVENTS_RUN {
                    let key =
                        WarningKey::Limit { name: "events", fingerprint: context.fingerprint };
                    return context.shared.warnings.warn(event, key, || {
                        format!(
                            "an effect runs at most {MAX_EVENTS_RUN} events a frame; repeat less"
                        )
                    });
                }
                context.events_run += 1;
                self.run_event(event, is_death, context);
            }
        }
    }
}
