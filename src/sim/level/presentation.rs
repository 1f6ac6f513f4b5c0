//! What the level is showing and playing: prompts, banners, cutscenes, fades and music.

use super::outcome::FADE_TICKS;
use super::progress::{Activation, Progress};
use crate::content::level::{Banner, Cutscene, PlotStep, Timed};
use crate::content::{Cue, Id, Phrase};
use crate::math::FloatOps;
use crate::sim::Sim;

/// A prompt, a banner or a cutscene that the level is showing.
#[derive(Clone, Copy)]
pub struct Showing<'a, T> {
    pub item: &'a T,
    /// The ticks that it has been shown for, and its total duration.
    pub age: u32,
    pub duration: u32,
}

impl Sim {
    pub fn prompt(&self) -> Option<Showing<'_, Phrase>> {
        self.showing(self.progress().prompt, |plot_step| &plot_step.prompt)
    }

    pub fn banner(&self) -> Option<Showing<'_, Banner>> {
        self.showing(self.progress().banner, |plot_step| &plot_step.banner)
    }

    /// During a cutscene the AI is paused, players cannot be hurt, and the run's clock is stopped.
    pub fn cutscene(&self) -> Option<Showing<'_, Cutscene>> {
        self.showing(self.progress().cutscene, |plot_step| &plot_step.cutscene)
    }

    /// How far the screen has faded out between levels, from 0 to 1.
    pub fn fade(&self) -> f32 {
        let fraction = |since: u32| ((self.tick() - since) as f32 / FADE_TICKS as f32).at_most(1.0);
        let Progress { arrived, leaving, .. } = *self.progress();
        leaving.map(fraction).or(arrived.map(|since| 1.0 - fraction(since))).unwrap_or(0.0)
    }

    /// Whether the last tick was the first of a level that follows another.
    pub fn has_just_arrived(&self) -> bool {
        self.progress().arrived == Some(self.tick())
    }

    /// The music that the plot has chosen in place of the level's own.
    pub fn music(&self) -> Option<Id<Cue>> {
        self.level().plot.get(self.progress().music?)?.music?
    }

    fn showing<T>(
        &self,
        since: Option<Activation>,
        part: fn(&PlotStep) -> &Option<Timed<T>>,
    ) -> Option<Showing<'_, T>> {
        let Timed { value: what, life } =
            part(self.level().plot.get(since?.plot_step)?).as_ref()?;
        let age = self.tick() - since?.tick;
        (age < *life).then_some(Showing { item: what, age, duration: *life })
    }
}
