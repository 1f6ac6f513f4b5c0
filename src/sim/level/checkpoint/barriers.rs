//! Which shut gates would keep a restored player from something that the plot waits for.

use glam::Vec3;

use super::restore::RestoreContext;
use crate::content::level::PlotCondition;
use crate::physics::navmesh::{Layout, SearchLimit};
use crate::sim::Sim;
use crate::sim::level::Progress;

pub struct Barriers<'a> {
    context: &'a RestoreContext<'a>,
    /// `None` if no gate will be shut.
    layout: Option<Layout>,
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
        let RestoreContext { level, step, met, is_exact, .. } = *context;
        let later = &level.plot[met..level.step_count];
        let wait = later.iter().position(|plot_step| needs(&plot_step.when));
        let triggers = level.plot.iter().zip(&progress.waits).skip(level.step_count);
        let (waiting, free): (Vec<_>, Vec<_>) = triggers
            .filter(|(trigger, wait_state)| trigger.can_still_run(met, wait_state.runs))
            .map(|(trigger, _)| trigger)
            .partition(|trigger| needs(&trigger.when));
        if is_exact || wait.is_none() && waiting.is_empty() && !is_needed_to_win {
            return Self { context, layout: None };
        }
        let openers = later[..wait.unwrap_or(later.len())].iter().chain(free);
        let opened =
            openers.flat_map(|plot_step| &plot_step.movers).filter(|(_, is_shut)| !is_shut);
        let mut is_shut: Vec<bool> = progress
            .movers
            .iter()
            .zip(&level.movers)
            .map(|(state, gate)| state.is_shut && !gate.is_worked_by_rule)
            .collect();
        for &(gate, shuts) in level.plot[step..met].iter().flat_map(|own| &own.movers).chain(opened)
        {
            is_shut[gate] = shuts;
        }
        let layout = || level.layout(|index| is_shut[index].then_some(true));
        Self { context, layout: is_shut.contains(&true).then(layout) }
    }

    /// Whether the gates leave no way from the checkpoint to a position, although there is one without them.
    pub fn cut_off(&self, sim: &Sim, target: Vec3) -> bool {
        let RestoreContext { level, position, .. } = *self.context;
        let Some((layout, agent)) = self.layout.as_ref().zip(sim.player_agent()) else {
            return false;
        };
        let nearest = |layout: &Layout| {
            let path = level.terrain.navigate(agent, layout).find_path_to_point(
                position,
                target,
                SearchLimit::PLAY,
            );
            path.waypoints.last().map_or(position, |end| end.position).distance(target)
        };
        nearest(layout) > nearest(&level.layout(|_| None)) + agent.capsule.radius
    }
}
