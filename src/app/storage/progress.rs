//! The player's saved checkpoints and best scores.

use serde::{Deserialize, Serialize};

use super::save_file::SaveData;
use crate::content::Content;
use crate::session::Replay;
use crate::sim::{EventKind, Outcome, SavePoint, Score, Setup, Sim};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct SavedProgress {
    /// The most recent checkpoint.
    pub checkpoint: Option<SavedCheckpoint>,
    /// The checkpoints of other runs that the player has not agreed to overwrite, newest first.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    older: Vec<SavedCheckpoint>,
    pub best: Vec<BestScore>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SavedCheckpoint {
    /// The level that the run began in.
    pub began: String,
    pub place: SavePoint,
}

/// The highest style score for a run that starts at one level, on one difficulty.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct BestScore {
    pub level: String,
    pub difficulty: Option<String>,
    pub grade: Option<String>,
    pub score: Score,
}

/// One playthrough of the game, across all its levels and retries.
#[derive(Clone)]
pub struct Playthrough {
    /// The setup that "Play again" starts from.
    pub first: Setup,
    /// The only saved checkpoint that this run may overwrite: either its previous one, or one that
    /// the player agreed to give up.
    pub replaces: Option<SavedCheckpoint>,
    /// Whether this run saved `replaces`. If so, winning deletes it.
    owns_checkpoint: bool,
    pub set_record: bool,
    /// A run started from the command line never overwrites another run's checkpoint.
    pub is_from_command_line: bool,
    /// Whether it began at a checkpoint that the player had not reached. If so, it sets no record.
    is_partial: bool,
}

impl Playthrough {
    pub fn new(setup: &Setup) -> Self {
        let Setup { level, player, player_count, seed, difficulty, .. } = *setup;
        Self {
            first: Setup { player, player_count, seed, difficulty, ..Setup::of(level) },
            replaces: None,
            owns_checkpoint: false,
            set_record: false,
            is_from_command_line: false,
            is_partial: false,
        }
    }

    pub fn from_command_line(setup: &Setup) -> Self {
        Self { is_from_command_line: true, is_partial: setup.has_checkpoint(), ..Self::new(setup) }
    }
}

impl SavedCheckpoint {
    /// The setup and run to continue with. If the game no longer has the checkpoint or the
    /// difficulty, it falls back to the level's start or the default difficulty.
    pub fn resume(&self, content: &Content) -> Option<(Setup, Playthrough)> {
        let mut place = self.place.clone();
        place.score.wave = place.score.wave.min(Replay::LAST_WAVE);
        place.difficulty.take_if(|name| content.find("", &content.difficulties, name).is_err());
        let level = content.find("level", &content.levels, &place.level).ok()?;
        let began = content.find("level", &content.levels, &self.began).unwrap_or(level);
        place.world.add_certain_earnings(content, began, level);
        let from_level_start = || SavePoint { checkpoint: None, ..place.clone() }.setup(content);
        let setup = place.setup(content).or_else(|_| from_level_start()).ok()?;
        let run = Playthrough::new(&Setup { level: began, ..setup.clone() });
        Some((setup, Playthrough { replaces: Some(self.clone()), owns_checkpoint: true, ..run }))
    }
}

/// A fight between players is no progress through the game.
fn is_saved(sim: &Sim) -> bool {
    let mut factions = sim.players().iter().map(|player| player.faction);
    let first = sim.players()[0].faction;
    !sim.level().practice && sim.round().is_none() && !factions.any(|it| it.opposes(first))
}

impl SaveData for SavedProgress {
    /// Format 1 has no `older`, and no `world` in a checkpoint. Format 2 has no holdings, summons,
    /// systems or `place` in a `world`.
    const FORMAT: u32 = 3;

    fn merge(base: &Self, ours: &Self, mut theirs: Self) -> Self {
        for removed in base.checkpoints().filter(|&old| ours.checkpoints().all(|kept| kept != old))
        {
            theirs.replace(Some(removed), None);
        }
        for new in ours.checkpoints().rev().filter(|&new| base.checkpoints().all(|old| old != new))
        {
            theirs.replace(None, Some(new.clone()));
        }
        for best in &ours.best {
            theirs.submit_score(best.clone());
        }
        theirs
    }
}

impl SavedProgress {
    /// All saved checkpoints, newest first.
    pub fn checkpoints(&self) -> impl DoubleEndedIterator<Item = &SavedCheckpoint> {
        self.checkpoint.iter().chain(&self.older)
    }

    /// Saves checkpoints and scores. Call this after every tick that the player plays.
    pub fn on_tick(&mut self, run: &mut Playthrough, sim: &Sim) {
        let is_endless = sim.level().endless;
        for event in sim.report().events.iter().filter(|_| is_saved(sim)) {
            match event.kind {
                EventKind::Checkpoint(_) | EventKind::LevelStarted(_) if !is_endless => {
                    self.save_checkpoint(run, sim)
                }
                EventKind::Lost if is_endless => self.finish(run, sim),
                // Saving here stops the player from erasing a death by quitting.
                EventKind::Lost if run.owns_checkpoint => self.save_checkpoint(run, sim),
                EventKind::Won => self.finish(run, sim),
                _ => {}
            }
        }
    }

    /// Records an endless level's score when the player leaves before it ends.
    pub fn abandon(&mut self, run: &mut Playthrough, sim: &Sim) {
        if sim.level().endless && is_saved(sim) && sim.outcome() == Outcome::Running {
            self.finish(run, sim);
        }
    }

    /// The best score at one difficulty, or at any if `difficulty` is `None`.
    pub fn best_of(&self, level: &str, difficulty: Option<&str>) -> Option<&BestScore> {
        let fits = |best: &&BestScore| {
            best.level == level
                && (difficulty.is_none() || best.difficulty.as_deref() == difficulty)
        };
        self.best.iter().filter(fits).max_by_key(|best| best.score.style)
    }

    fn save_checkpoint(&mut self, run: &mut Playthrough, sim: &Sim) {
        if run.is_from_command_line && !run.owns_checkpoint && self.checkpoint.is_some() {
            return;
        }
        let began = sim.content().name(run.first.level).into();
        let mut checkpoint = SavedCheckpoint { began, place: sim.save_point() };
        // The profile has its own file, and a run is always given the latest.
        checkpoint.place.world.profile = Default::default();
        self.replace(run.replaces.replace(checkpoint.clone()).as_ref(), Some(checkpoint));
        run.owns_checkpoint = true;
    }

    fn finish(&mut self, run: &mut Playthrough, sim: &Sim) {
        if std::mem::take(&mut run.owns_checkpoint) {
            self.replace(run.replaces.take().as_ref(), None);
        }
        let SavePoint { level, difficulty, .. } = run.first.save_point(sim.content());
        let (grade, score) = (sim.grades().map(|grades| grades.overall.into()), sim.score());
        // Best scores are those of one player.
        let is_ranked = !run.is_partial && sim.players().len() == 1;
        run.set_record =
            is_ranked && self.submit_score(BestScore { level, difficulty, grade, score });
    }

    fn replace(&mut self, old: Option<&SavedCheckpoint>, new: Option<SavedCheckpoint>) {
        let mut all: Vec<_> =
            self.checkpoint.take().into_iter().chain(self.older.drain(..)).collect();
        all.retain(|kept| Some(kept) != old && Some(kept) != new.as_ref());
        let mut all = new.into_iter().chain(all);
        (self.checkpoint, self.older) = (all.next(), all.collect());
    }

    /// Keeps a score if it is the best for its level and difficulty, and returns whether it was.
    fn submit_score(&mut self, new: BestScore) -> bool {
        let is_same_category =
            |best: &BestScore| best.level == new.level && best.difficulty == new.difficulty;
        let to_beat =
            self.best.iter().filter(|best| is_same_category(best)).map(|best| best.score.style);
        let is_record = new.score.style > to_beat.max().unwrap_or(0);
        if is_record {
            self.best.retain(|best| !is_same_category(best));
            self.best.push(new);
        }
        is_record
    }
}
