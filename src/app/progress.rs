//! How far the player has got, and their best scores.

use serde::{Deserialize, Serialize};

use super::store::Stored;
use crate::content::Content;
use crate::session::Replay;
use crate::sim::{EventKind, Outcome, SavePoint, Score, Setup, Sim};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Progress {
    /// The latest.
    pub checkpoint: Option<Checkpoint>,
    /// Those of other runs, which the player never agreed to give up. The latest is first.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    older: Vec<Checkpoint>,
    pub best: Vec<Best>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Checkpoint {
    /// The level that the run began in.
    pub began: String,
    pub place: SavePoint,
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
#[derive(Clone)]
pub struct Run {
    /// What playing it again would start from.
    pub first: Setup,
    /// The only one that its next checkpoint may replace: its own, or one that the player gave up.
    pub replaces: Option<Checkpoint>,
    /// That one is its own, and goes when the run is won.
    owns_checkpoint: bool,
    pub set_record: bool,
    /// The command line began it, so it takes nothing away from what is saved.
    pub is_trial: bool,
    /// It began at a checkpoint that was never reached, so its score is no record.
    is_partial: bool,
}

impl Run {
    pub fn from(setup: &Setup) -> Self {
        let Setup { level, player, seed, difficulty, .. } = *setup;
        Self {
            first: Setup { player, seed, difficulty, ..Setup::of(level) },
            replaces: None,
            owns_checkpoint: false,
            set_record: false,
            is_trial: false,
            is_partial: false,
        }
    }

    pub fn trial(setup: &Setup) -> Self {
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
        let level = content.find("level", &content.levels, &place.level).ok()?;
        let began = content.find("level", &content.levels, &self.began).unwrap_or(level);
        place.world.add_certain_earnings(content, began, level);
        let plain = || SavePoint { checkpoint: None, ..place.clone() }.setup(content);
        let setup = place.setup(content).or_else(|_| plain()).ok()?;
        let run = Run::from(&Setup { level: began, ..setup.clone() });
        Some((setup, Run { replaces: Some(self.clone()), owns_checkpoint: true, ..run }))
    }
}

impl Stored for Progress {
    /// Format 1 has no `older`, and no `world` in a checkpoint.
    const FORMAT: u32 = 2;

    fn merge(base: &Self, ours: &Self, mut theirs: Self) -> Self {
        for gone in base.checkpoints().filter(|&old| ours.checkpoints().all(|kept| kept != old)) {
            theirs.replace(Some(gone), None);
        }
        for new in ours.checkpoints().rev().filter(|&new| base.checkpoints().all(|old| old != new))
        {
            theirs.replace(None, Some(new.clone()));
        }
        for best in &ours.best {
            theirs.offer(best.clone());
        }
        theirs
    }
}

impl Progress {
    /// The latest first.
    pub fn checkpoints(&self) -> impl DoubleEndedIterator<Item = &Checkpoint> {
        self.checkpoint.iter().chain(&self.older)
    }

    /// Call it after every tick of a run that counts.
    pub fn follow(&mut self, run: &mut Run, sim: &Sim) {
        let is_endless = sim.level().endless;
        for event in sim.report().events.iter().filter(|_| !sim.level().practice) {
            match event.kind {
                EventKind::Checkpoint(_) | EventKind::LevelStarted(_) if !is_endless => {
                    self.mark(run, sim)
                }
                EventKind::Lost if is_endless => self.finish(run, sim),
                // So that quitting does not wipe a death from the score.
                EventKind::Lost if run.owns_checkpoint => self.mark(run, sim),
                EventKind::Won => self.finish(run, sim),
                _ => {}
            }
        }
    }

    /// An endless level's score counts although the player walks away from it.
    pub fn abandon(&mut self, run: &mut Run, sim: &Sim) {
        if sim.level().endless && !sim.level().practice && sim.outcome() == Outcome::Running {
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
        let checkpoint = Checkpoint { began, place: sim.save_point() };
        self.replace(run.replaces.replace(checkpoint.clone()).as_ref(), Some(checkpoint));
        run.owns_checkpoint = true;
    }

    fn finish(&mut self, run: &mut Run, sim: &Sim) {
        if std::mem::take(&mut run.owns_checkpoint) {
            self.replace(run.replaces.take().as_ref(), None);
        }
        let SavePoint { level, difficulty, .. } = run.first.save_point(sim.content());
        let (grade, score) = (sim.grades().map(|grades| grades.overall.into()), sim.score());
        run.set_record = !run.is_partial && self.offer(Best { level, difficulty, grade, score });
    }

    fn replace(&mut self, old: Option<&Checkpoint>, new: Option<Checkpoint>) {
        let mut all: Vec<_> =
            self.checkpoint.take().into_iter().chain(self.older.drain(..)).collect();
        all.retain(|kept| Some(kept) != old && Some(kept) != new.as_ref());
        let mut all = new.into_iter().chain(all);
        (self.checkpoint, self.older) = (all.next(), all.collect());
    }

    /// Keeps a score if it is the best of its kind, and returns whether it was.
    fn offer(&mut self, new: Best) -> bool {
        let is_rival = |best: &Best| best.level == new.level && best.difficulty == new.difficulty;
        let to_beat = self.best.iter().filter(|best| is_rival(best)).map(|best| best.score.style);
        let is_record = new.score.style > to_beat.max().unwrap_or(0);
        if is_record {
            self.best.retain(|best| !is_rival(best));
            self.best.push(new);
        }
        is_record
    }
}
