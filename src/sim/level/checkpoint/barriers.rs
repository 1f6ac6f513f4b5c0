//! Which shut gates would keep a restored player from something that the plot waits for.

use glam::Vec3;

use super::restore::Resumption;
use crate::content::level::{Condition, Gate};
use crate::sim::level::Progress;

pub struct Barriers<'a> {
    resumption: &'a Resumption<'a>,
    gates: Vec<&'a Gate>,
}

impl<'a> Barriers<'a> {
    /// The gates that will still be shut when the plot next has a condition that `needs` accepts.
    /// With `is_needed_to_win`, the level's end counts as one. An unchanged level has no barriers.
    pub fn new(
        resumption: &'a Resumption<'a>,
        progress: &Progress,
        is_needed_to_win: bool,
        needs: impl Fn(&Condition) -> bool,
    ) -> Self {
        let Resumption { level, step, is_exact, .. } = *resumption;
        let later = &level.plot[step + 1..level.step_count];
        let wait = later.iter().position(|beat| needs(&beat.when));
        let triggers = level.plot.iter().zip(&progress.waits).skip(level.step_count);
        let (waiting, free): (Vec<_>, Vec<_>) = triggers
            .filter(|(trigger, watch)| trigger.can_still_run(step + 1, watch.runs))
            .map(|(trigger, _)| trigger)
            .partition(|trigger| needs(&trigger.when));
        if is_exact || wait.is_none() && waiting.is_empty() && !is_needed_to_win {
            return Self { resumption, gates: Vec::new() };
        }
        let openers = later[..wait.unwrap_or(later.len())].iter().chain(free);
        let opened = openers.flat_map(|beat| &beat.gates).filter(|(_, is_shut)| !is_shut);
        let mut is_shut: Vec<bool> =
            progress.gates.iter().map(|gate_state| gate_state.is_shut).collect();
        for &(gate, shuts) in level.plot[step].gates.iter().chain(opened) {
            is_shut[gate] = shuts;
        }
        let gates = level.gates.iter().zip(is_shut).filter(|&(_, is_shut)| is_shut);
        Self { resumption, gates: gates.map(|(gate, _)| gate).collect() }
    }

    /// Whether the route from the checkpoint to a position passes through one of the gates.
    pub fn cut_off(&self, place: Vec3) -> bool {
        let Resumption { level, position, .. } = *self.resumption;
        !self.gates.is_empty()
            && level.terrain.route_crosses(
                position,
                place,
                self.gates.iter().map(|gate| &*gate.wall),
            )
    }
}
