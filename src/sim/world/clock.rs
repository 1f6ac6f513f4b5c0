//! The time of each fighter and of the world, which hit-stop and time scales change.

use serde::{Deserialize, Serialize};

use crate::content::rulebook::Pause;
use crate::math::FloatOps;
use crate::math::time::{ScaledTime, TICK_SECONDS};
use crate::sim::Sim;
use crate::sim::moves::animation::Animation;
use crate::sim::moves::state::MoveState;
use crate::sim::rules::holdings::Traits;

/// A fighter's own time. Moves, buffers and input history run on it.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Clock {
    pub now: u32,
    /// Ticks of hit-stop still to come.
    pub hit_stop: u32,
    /// No time passes for it on this tick, because of hit-stop or a time scale of 0.
    pub is_stopped: bool,
    pub time: ScaledTime,
    /// The ticks that time scales have put it ahead of the fight, or behind it.
    drift: i32,
}

impl Clock {
    /// The seconds that this tick lasts for the fighter, unless it is stopped.
    #[inline]
    pub fn seconds(&self) -> f32 {
        TICK_SECONDS * self.time.scale()
    }

    /// The fight's tick as the fighter counts it, for waits that hit-stop does not pause.
    pub fn scaled_tick(&self, tick: u32) -> u32 {
        tick.saturating_add_signed(self.drift)
    }
}

impl Sim {
    /// How fast time passes for projectiles, movers, effects and most fighters.
    pub fn world_time(&self) -> ScaledTime {
        self.state.time
    }
}

/// Of several fighters that change the world's time, the slowest scale wins.
fn world_scale(sim: &mut Sim) -> f32 {
    if !sim.content.rulebook.needs.world_time {
        return 1.0;
    }
    let identities = sim.state.world.query_mut::<&super::fighter::Identity>().into_iter();
    let scales = identities.map(|identity| identity.traits.world_time_scale);
    scales.filter(|&scale| scale != 1.0).reduce(f32::at_most).unwrap_or(1.0)
}

/// Whoever changes the world's time stands outside it.
fn fighter_scale(traits: &Traits, world: f32) -> f32 {
    traits.time_scale * if traits.world_time_scale == 1.0 { world } else { 1.0 }
}

/// Starts the tick: keeps the current state as the last tick's, and advances timers and
/// regeneration.
pub(in crate::sim) fn advance(sim: &mut Sim) {
    let (is_choosing, world) = (sim.is_choosing(), world_scale(sim));
    sim.state.time.advance(world);
    sim.state.par_for_each::<(Animation, MoveState)>(
        &sim.content,
        &mut sim.report.events,
        |fighter, events| {
            fighter.body.last = fighter.body.now;
            fighter.animation.start_tick();
            let clock = &mut *fighter.clock;
            clock.time.advance(fighter_scale(&fighter.identity.traits, world));
            let ticks = clock.time.ticks();
            clock.drift = clock.drift.saturating_add(ticks as i32 - 1);
            clock.is_stopped = clock.hit_stop > 0 || clock.time.scale() == 0.0;
            clock.hit_stop = clock.hit_stop.saturating_sub(1);
            for _ in 0..ticks {
                fighter.pain.drain(&fighter.character.zones);
                if let Some(caster) = fighter.caster.get_mut() {
                    caster.advance();
                }
                let is_paused = |pause| match pause {
                    _ if is_choosing || !fighter.vitals.is_alive() => true,
                    Pause::InHitStop => clock.is_stopped,
                    Pause::WhileCasting => fighter.caster.cast.is_some(),
                };
                fighter.counters.advance(is_paused, fighter.id, events);
            }
            if clock.is_stopped {
                return;
            }
            clock.now += ticks;
            if !fighter.move_state.is_in_hitstun() {
                fighter.pain.recovery = fighter.pain.recovery.saturating_sub(ticks);
            }
        },
    );
}
