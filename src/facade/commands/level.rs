//! The commands that change the level or the run, or what the player sees and hears.

use super::{Commands, MAX_MEASURE, count, vector, within};
use crate::content::level::{LevelEnding, Pickup};
use crate::content::projectile::Volley;
use crate::content::rulebook::{NameKind, Notice, NoticeKind};
use crate::content::{Feedback, unknown_name};
use crate::facade::error::{Error, unknown};
use crate::facade::{FighterId, World};
use crate::sim::Command;

impl Commands<'_> {
    /// Sends a signal, which rules hear with `on = "signal"` and systems see as an event. If no rule
    /// sends it too, list it in a rule file's `signals`.
    pub fn signal(&mut self, name: &str, amount: f32) -> Result<(), Error> {
        let name = self.id(NameKind::Signal, name)?;
        self.push(Command::Signal { name, amount: count(amount)?, from: self.player().0 })
    }

    /// Launches a projectile from one point at another. With no fighter `by`, it is a hazard to all.
    pub fn launch(
        &mut self,
        projectile: &str,
        from: [f32; 3],
        at: [f32; 3],
        by: Option<FighterId>,
    ) -> Result<(), Error> {
        let faction = by.and_then(|by| World(self.sim).read(by, |it| it.identity.faction));
        self.push(Command::Launch {
            volley: Volley::single(self.id(NameKind::Projectile, projectile)?),
            faction: faction.unwrap_or(self.sim.content().rulebook.ids.hazard),
            from: vector(from)?,
            at: vector(at)?,
            target: None,
            by: by.map(|by| by.0),
        })
    }

    /// Makes a noise, which fighters that have `awareness` go to look into within `radius` metres.
    pub fn noise(&mut self, position: [f32; 3], radius: f32) -> Result<(), Error> {
        self.push(Command::Noise { position: vector(position)?, radius: count(radius)? })
    }

    /// Places a pickup.
    pub fn drop_pickup(&mut self, pickup: &str, position: [f32; 3]) -> Result<(), Error> {
        let kind = self.id(NameKind::Pickup, pickup)?;
        self.push(Command::PlacePickup {
            kind,
            position: vector(position)?,
            amount: Pickup::USUAL_AMOUNT,
            by: None,
        })
    }

    /// Removes the pickups of a kind that are within some metres of a point or, with none, all of them.
    pub fn remove_pickups(
        &mut self,
        pickup: &str,
        near: Option<([f32; 3], f32)>,
    ) -> Result<(), Error> {
        let near = match near {
            Some((point, metres)) => {
                Some((vector(point)?, within(MAX_MEASURE, "a distance", metres)?))
            }
            None => None,
        };
        self.push(Command::RemovePickups { kind: self.id(NameKind::Pickup, pickup)?, near })
    }

    /// Removes the projectiles of a fighter's foes that are within some metres of it.
    pub fn remove_projectiles(&mut self, fighter: FighterId, metres: f32) -> Result<(), Error> {
        let radius = within(MAX_MEASURE, "a distance", metres)?;
        self.push(Command::StopProjectiles { fighter: fighter.0, radius, reflects: false })
    }

    /// Reflects the projectiles of a fighter's foes that are within some metres of it, as a parry does.
    pub fn reflect_projectiles(&mut self, fighter: FighterId, metres: f32) -> Result<(), Error> {
        let radius = within(MAX_MEASURE, "a distance", metres)?;
        self.push(Command::StopProjectiles { fighter: fighter.0, radius, reflects: true })
    }

    /// Opens one of this level's gates or movers.
    pub fn open(&mut self, mover: &str) -> Result<(), Error> {
        self.set_mover(mover, false)
    }

    /// Shuts one of this level's gates or movers.
    pub fn shut(&mut self, mover: &str) -> Result<(), Error> {
        self.set_mover(mover, true)
    }

    /// Gives the player a weapon or a skill that the level has `locked`, for the rest of the run.
    pub fn unlock(&mut self, weapon_or_skill: &str) -> Result<(), Error> {
        self.push(Command::Unlock(self.id(NameKind::Ability, weapon_or_skill)?))
    }

    /// Saves a checkpoint where the player stands, once the player is on the ground.
    pub fn checkpoint(&mut self) {
        self.queue.push(Command::Checkpoint(self.player().0));
    }

    /// Leaves for another level, with all that the run keeps.
    pub fn go_to(&mut self, level: &str) -> Result<(), Error> {
        self.push(Command::GoTo(self.id(NameKind::Level, level)?))
    }

    /// Wins the level.
    pub fn win(&mut self) {
        self.queue.push(Command::End { ending: LevelEnding::Won, by: self.player().0 });
    }

    /// Loses the level.
    pub fn lose(&mut self) {
        self.queue.push(Command::End { ending: LevelEnding::Lost, by: self.player().0 });
    }

    /// Shows a line of speech. `speaker` may be empty.
    pub fn say(&mut self, text: &str, speaker: &str) {
        self.show(NoticeKind::Speech, text, speaker);
    }

    /// Shows a hint.
    pub fn prompt(&mut self, text: &str) {
        self.show(NoticeKind::Prompt, text, "");
    }

    /// Shows a heading across the screen, above a smaller `line` that may be empty.
    pub fn banner(&mut self, title: &str, line: &str) {
        self.show(NoticeKind::Banner, title, line);
    }

    /// Plays a sound cue at a point or, with none, everywhere.
    pub fn sound(&mut self, cue: &str, position: Option<[f32; 3]>) -> Result<(), Error> {
        let feedback = Feedback { sound: Some(self.id(NameKind::Sound, cue)?), fx: None };
        let point = position.map(vector).transpose()?;
        self.push(Command::Play { feedback, fighter: None, point })
    }

    /// Plays an effect that the game's files use somewhere, such as `"slam.fx"`.
    pub fn effect(&mut self, effect: &str, position: [f32; 3]) -> Result<(), Error> {
        let feedback = Feedback { sound: None, fx: Some(self.id(NameKind::Effect, effect)?) };
        self.push(Command::Play { feedback, fighter: None, point: Some(vector(position)?) })
    }

    /// Changes the music to a sound cue or, with none, back to the level's own.
    pub fn music(&mut self, cue: Option<&str>) -> Result<(), Error> {
        self.push(Command::Music(cue.map(|cue| self.id(NameKind::Sound, cue)).transpose()?))
    }

    fn set_mover(&mut self, name: &str, is_shut: bool) -> Result<(), Error> {
        let names = self.sim.level().movers.iter().map(|mover| mover.name.as_str());
        let mover = names.clone().position(|known| known == name);
        let mover = mover.ok_or_else(|| unknown(unknown_name("gate or mover", name, names)))?;
        self.push(Command::SetMover { mover, is_shut, by: self.player().0 })
    }

    fn show(&mut self, kind: NoticeKind, text: &str, detail: &str) {
        self.queue.push(Command::Show(Notice::new(kind, text, detail, None)));
    }
}
