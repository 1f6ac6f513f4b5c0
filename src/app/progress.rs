//! How far the player has got, and their best scores.

use serde::{Deserialize, Serialize};

use crate::content::Content;
use crate::sim::{Bookmark, Replay, Score, Setup, Sim, Verdict, What};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Progress {
    pub checkpoint: Option<Checkpoint>,
    pub best: Vec<Best>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Checkpoint {
    /// The level that the run began in.
    pub began: String,
    pub place: Bookmark,
}

/// The most style earned from one level on, at one difficulty.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Best {
    pub level: String,
    pub difficulty: Option<String>,
    pub grade: Option<String>,
    pub score: Score,
}

/// One go at the game, through all its levels and retries.
#[derive(Clone, Copy)]
pub struct Run {
    /// What playing it again would start from.
    pub first: Setup,
    /// The saved checkpoint is this run's, so a duel on the side leaves the story's alone.
    pub owns_checkpoint: bool,
    pub set_record: bool,
    /// The command line began it, so it takes nothing away from what is saved.
    pub is_trial: bool,
    /// It began at a checkpoint that was never reached, so its score is no record.
    is_partial: bool,
}

impl Run {
    pub fn from(setup: Setup) -> Self {
        let first = Setup { checkpoint: None, triggered: 0, score: Score::default(), ..setup };
        Self {
            first,
            owns_checkpoint: false,
            set_record: false,
            is_trial: false,
            is_partial: false,
        }
    }

    pub fn trial(setup: Setup) -> Self {
        Self { is_trial: true, is_partial: setup.checkpoint.is_some(), ..Self::from(setup) }
    }
}

impl Checkpoint {
    /// Where to go on from, in the game as it is now: the level's start if the checkpoint has gone,
    /// and the usual difficulty if its own has.
    pub fn resume(&self, content: &Content) -> Option<(Setup, Run)> {
        let mut place = self.place.clone();
        place.score.wave = place.score.wave.min(Replay::LAST_WAVE);
        place.difficulty.take_if(|name| content.find("", &content.difficulties, name).is_err());
        let plain = || Bookmark { checkpoint: None, ..place.clone() }.setup(content);
        let setup = place.setup(content).or_else(|_| plain()).ok()?;
        let level = content.find("level", &content.levels, &self.began).unwrap_or(setup.level);
        Some((setup, Run { owns_checkpoint: true, ..Run::from(Setup { level, ..setup }) }))
    }
}

impl Progress {
    /// Call it after every tick of a run that counts.
    pub fn follow(&mut self, run: &mut Run, sim: &Sim) {
        let is_endless = sim.level().endless;
        for event in sim.report().events.iter().filter(|_| !sim.level().practice) {
            match event.what {
                What::Checkpoint(_) | What::LevelStarted(_) if !is_endless => self.mark(run, sim),
                What::Lost if is_endless => self.finish(run, sim),
                // So that quitting does not wipe a death from the score.
                What::Lost if run.owns_checkpoint => self.mark(run, sim),
                What::Won => self.finish(run, sim),
                _ => {}
            }
        }
    }

    /// An endless level's score counts although the player walks away from it.
    pub fn abandon(&mut self, run: &mut Run, sim: &Sim) {
        if sim.level().endless && !sim.level().practice && sim.verdict() == Verdict::Running {
            self.finish(run, sim);
        }
    }

    /// At one difficulty, or at any.
    pub fn best_of(&self, level: &str, difficulty: Option<&str>) -> Option<&Best> {
        let fits = |best: &&Best| {
            best.level == level
                && (difficulty.is_none() || best.difficulty.as_deref() == difficulty)
        };
        self.best.iter().filter(fits).max_by_key(|best| best.score.style)
    }

    fn mark(&mut self, run: &mut Run, sim: &Sim) {
        if run.is_trial && !run.owns_checkpoint && self.checkpoint.is_some() {
            return;
        }
        let began = sim.content().name(run.first.level).into();
        self.checkpoint = Some(Checkpoint { began, place: sim.bookmark() });
        run.owns_checkpoint = true;
    }

    fn finish(&mut self, run: &mut Run, sim: &Sim) {
        if std::mem::take(&mut run.owns_checkpoint) {
            self.checkpoint = None;
        }
        let (Bookmark { level, difficulty, .. }, score) =
            (run.first.bookmark(sim.content()), sim.score());
        let is_rival = |best: &Best| best.level == level && best.difficulty == difficulty;
        let to_beat = self.best.iter().find(|best| is_rival(best)).map(|best| best.score.style);
        run.set_record = !run.is_partial && score.style > to_beat.unwrap_or(0);
        if run.set_record {
            self.best.retain(|best| !is_rival(best));
            let grade = sim.grades().map(|grades| grades.overall.into());
            self.best.push(Best { level, difficulty, grade, score });
        }
    }
}
