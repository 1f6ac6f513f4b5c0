//! Where the time goes, by system and by GPU pass.

use std::collections::VecDeque;
use std::time::Duration;

use egui::{Color32, Ui};

use super::panel::{Bench, Panel, Tick};
use super::widgets::{gauge, section};
use crate::render::Stats;

/// Ticks or pictures over which times are averaged.
const SAMPLES: usize = 60;

#[derive(Default)]
pub struct Profile {
    systems: Times,
    passes: Times,
    picture: Times,
}

/// The latest milliseconds of each, in the order in which they run.
#[derive(Default)]
struct Times(Vec<(&'static str, VecDeque<f32>)>);

impl Panel for Profile {
    fn tick(&mut self, tick: &Tick) {
        match tick.is_shown {
            true => self.systems.add(&tick.sim.report().timings),
            false => *self = Self::default(),
        }
    }

    fn ui(&mut self, ui: &mut Ui, bench: &mut Bench) {
        let Stats { adapter, draws, triangles, effect_draws, dispatches, models, lights, .. } =
            bench.stats;
        // It may have been opened in a pause.
        if self.systems.0.is_empty() {
            self.systems.add(&bench.sim().report().timings);
        }
        self.passes.add(&bench.stats.timings);
        self.picture.add(&[("posing", bench.scene.pose_time)]);
        ui.weak(format!(
            "The last picture took {:.1} ms. Below: the mean, and the worst.",
            ui.input(|input| input.unstable_dt) * 1e3
        ));
        section(ui, "Systems", |ui| self.systems.show(ui, "a tick"));
        section(ui, "GPU passes", |ui| match bench.stats.timings.is_empty() {
            true => drop(ui.weak("This GPU has no timers")),
            false => self.passes.show(ui, "a picture"),
        });
        section(ui, "Picture", |ui| {
            self.picture.show(ui, "a picture");
            ui.label(adapter);
            ui.label(format!(
                "{draws} draws of {triangles} triangles; {models} models, {lights} lights"
            ));
            ui.label(format!("Effects: {effect_draws} draws, {dispatches} dispatches"));
        });
    }
}

impl Times {
    fn add(&mut self, timings: &[(&'static str, Duration)]) {
        // A pass that is skipped in some pictures counts as nothing in those.
        for (_, samples) in &mut self.0 {
            samples.truncate(SAMPLES - 1);
            samples.push_front(0.0);
        }
        for &(name, time) in timings {
            let milliseconds = time.as_secs_f32() * 1e3;
            match self.0.iter_mut().find(|(own, _)| *own == name) {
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
