//! Which shut gates would keep a restored player from something that the plot waits for.

use glam::Vec3;

use super::restore::RestoreContext;
use crate::content::level::{Gate, PlotCondition};
use crate::sim::level::Progress;

pub struct Barriers<'a> {
    context: &'a RestoreContext<'a>,
    gates: Vec<&'a Gate>,
}

impl<'a> Barriers<'a> {
    /// The gates that will still be shut when the plot next has a condition that `needs` accepts.
    /// With `is_needed_to_win`, the level's end counts as one. An unchanged level has no barriers.
    pub fn new(
        context: &'a RestoreContext<'a>,
        progress: &Progress,
        is_needed_to_win: bool,
        needs: impl Fn(&PlotCondition) -> bool,
    ) -> Self {
        let RestoreContext { level, step, is_exact, .. } = *context;
        let later = &level.plot[step + 1..level.step_count];
        let wait = later.iter().position(|plot_step| needs(&plot_step.when));
        let triggers = level.plot.iter().zip(&progress.waits).skip(level.step_count);
        let (waiting, free): (Vec<_>, Vec<_>) = triggers
            .filter(|(trigger, wait_state)| trigger.can_still_run(step + 1, wait_state.runs))
            .map(|(trigger, _)| trigger)
            .partition(|trigger| needs(&trigger.when));
        if is_exact || wait.is_none() && waiting.is_empty() && !is_needed_to_win {
            return Self { context, gates: Vec::new() };
        }
        let openers = later[..wait.unwrap_or(later.len())].iter().chain(free);
        let opened = openers.flat_map(|plot_step| &plot_step.gates).filter(|(_, is_shut)| !is_shut);
        let mut is_shut: Vec<bool> =
            progress.gates.iter().map(|gate_state| gate_state.is_shut).collect();
        for &(gate, shuts) in level.plot[step].gates.iter().chain(opened) {
            is_shut[gate] = shuts;
        }
        let gates = level.gates.iter().zip(is_shut).filter(|&(_, is_shut)| is_shut);
        Self { context, gates: gates.map(|(gate, _)| gate).collect() }
    }

    /// Whether the route from the checkpoint to a position passes through one of the gates.
    pub fn cut_off(&self, target: Vec3) -> bool {
        let RestoreContext { level, position, .. } = *self.context;
        !self.gates.is_empty()
            && level.terrain.route_crosses(
                position,
                target,
                self.gates.iter().map(|gate| &*gate.wall),
            )
    }
}
