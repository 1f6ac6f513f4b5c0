//! What the level is showing and playing: notices, cutscenes, fades and music.

use super::outcome::FADE_TICKS;
use super::progress::Progress;
use crate::content::level::{Cutscene, PlotStep};
use crate::content::rulebook::{Action, Notice, NoticeKind};
use crate::content::{Cue, Id, Level};
use crate::math::FloatOps;
use crate::sim::{Event, EventKind, FighterId, Sim};

/// A notice or a cutscene that the level is showing.
#[derive(Clone, Copy)]
pub struct Showing<'a, T> {
    pub item: &'a T,
    /// The ticks that it has been shown for, and its total duration.
    pub age: u32,
    pub duration: u32,
}

impl Sim {
    /// The prompt, the banner or the line of speech that is showing.
    pub fn notice(&self, kind: NoticeKind) -> Option<Showing<'_, Notice>> {
        let (notice, since) =
            self.progress().notices.iter().find(|(notice, _)| notice.kind == kind)?;
        self.showing(notice, *since, notice.life)
    }

    pub(in crate::sim) fn show(&mut self, notice: Notice) {
        if notice.life > 0 {
            // The event has the numbers as they are now. What is on screen follows them.
            let [text, detail] =
                [&notice.text, &notice.detail].map(|text| self.fill_in(text, self.first_player()));
            let kind = EventKind::Notice(Notice { text, detail, ..notice }.into());
            self.report.events.push(Event { fighter: FighterId::NOBODY, kind });
        }
        let notices = &mut self.state.progress.notices;
        notices.retain(|(other, _)| other.kind != notice.kind);
        notices.push((notice, self.state.tick));
    }

    /// Gives the notices that steps are showing their words as a reload has left them.
    pub(in crate::sim) fn reword_notices(&mut self, before: &Level) {
        fn shown(step: &PlotStep) -> impl Iterator<Item = &Notice> {
            step.block.actions.iter().filter_map(|action| {
                if let Action::Show(notice) = action { Some(notice) } else { None }
            })
        }
        let level = self.content.level(self.state.setup.level);
        self.state.progress.notices.retain_mut(|(notice, _)| {
            let Some(index) =
                before.plot.iter().position(|step| shown(step).any(|old| old == notice))
            else {
                return true;
            };
            let new = level
                .plot
                .get(index)
                .and_then(|step| shown(step).find(|new| new.kind == notice.kind));
            new.map(|new| notice.clone_from(new)).is_some()
        });
    }

    /// During a cutscene the AI is paused, players cannot be hurt, and the run's clock is stopped.
    pub fn cutscene(&self) -> Option<Showing<'_, Cutscene>> {
        let since = self.progress().cutscene?;
        let cutscene = self.level().plot.get(since.plot_step)?.cutscene.as_ref()?;
        self.showing(&cutscene.value, since.tick, cutscene.life)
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
        self.progress().music?
    }

    fn showing<'a, T>(&self, item: &'a T, since: u32, duration: u32) -> Option<Showing<'a, T>> {
        let age = self.tick() - since;
        (age < duration).then_some(Showing { item, age, duration })
    }
}
