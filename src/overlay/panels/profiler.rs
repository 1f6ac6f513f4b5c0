//! The Profile panel, which shows the time taken by each system and each GPU pass.

use std::collections::VecDeque;
use std::time::Duration;

use egui::{Color32, Ui};

use super::Panel;
use crate::overlay::context::{PanelContext, TickContext};
use crate::overlay::widgets::{gauge, section};
use crate::render::RenderStats;

/// The number of ticks or frames over which times are averaged.
const SAMPLES: usize = 60;

#[derive(Default)]
pub struct ProfilePanel {
    systems: TimingHistory,
    passes: TimingHistory,
    frame: TimingHistory,
}

/// The recent samples of each named timer in milliseconds, with the timers in running order.
#[derive(Default)]
struct TimingHistory(Vec<(&'static str, VecDeque<f32>)>);

impl Panel for ProfilePanel {
    fn tick(&mut self, tick: &TickContext) {
        match tick.is_visible {
            true => self.systems.add(&tick.sim.report().timings),
            false => *self = Self::default(),
        }
    }

    fn ui(&mut self, ui: &mut Ui, context: &mut PanelContext) {
        let RenderStats {
            adapter,
            quality,
            draws,
            triangles,
            effect_draws,
            dispatches,
            models,
            lights,
            ..
        } = context.stats;
        // The panel may have been opened while the game is paused.
        if self.systems.0.is_empty() {
            self.systems.add(&context.sim().report().timings);
        }
        self.passes.add(&context.stats.pass_times);
        self.frame.add(&[("posing", context.scene.pose_time)]);
        ui.weak(format!(
            "The last frame took {:.1} ms. Each bar shows the mean time, then the worst.",
            ui.input(|input| input.unstable_dt) * 1e3
        ));
        section(ui, "Systems", |ui| self.systems.show(ui, "per tick"));
        section(ui, "GPU passes", |ui| match context.stats.pass_times.is_empty() {
            true => drop(ui.weak("This GPU has no timers")),
            false => self.passes.show(ui, "per frame"),
        });
        section(ui, "Frame", |ui| {
            self.frame.show(ui, "per frame");
            ui.label(format!("{adapter}, at {quality} quality"));
            ui.label(format!(
                "{draws} draws of {triangles} triangles; {models} models, {lights} lights"
            ));
            ui.label(format!("Effects: {effect_draws} draws, {dispatches} dispatches"));
        });
    }
}

impl TimingHistory {
    fn add(&mut self, timings: &[(&'static str, Duration)]) {
        // A pass that is skipped in a frame counts as zero for that frame.
        for (_, samples) in &mut self.0 {
            samples.truncate(SAMPLES - 1);
            samples.push_front(0.0);
        }
        for &(name, time) in timings {
            let milliseconds = time.as_secs_f32() * 1e3;
            match self.0.iter_mut().find(|(timer, _)| *timer == name) {
                Some((_, samples)) => samples[0] += milliseconds,
                None => self.0.push((name, [milliseconds].into())),
            }
        }
    }

    fn show(&self, ui: &mut Ui, unit: &str) {
        let mean = |samples: &VecDeque<f32>| samples.iter().sum::<f32>() / samples.len() as f32;
        let total = self.0.iter().fold(0.0, |total, (_, samples)| total + mean(samples));
        ui.strong(format!("{total:.3} ms {unit}"));
        for (name, samples) in &self.0 {
            let (mean, worst) = (mean(samples), samples.iter().copied().fold(0.0, f32::max));
            gauge(ui, mean / total, Color32::ORANGE, format!("{name}  {mean:.3} ms, {worst:.3}"));
        }
    }
}
