//! One character alone in the level, playing one move up to a chosen moment.

use super::state::{ActiveMove, MoveCause};
use crate::content::character::Weapon;
use crate::content::moves::Move;
use crate::content::{Character, Content, Id};
use crate::math::FloatOps;
use crate::math::time::{Flicks, TICK_SECONDS, TICKS_PER_SECOND};
use crate::sim::world::spatial::SpatialQueries;
use crate::sim::world::state::State;
use crate::sim::{FighterRef, SYSTEMS, Setup, Sim, moves};

/// These systems would spawn other fighters, or interrupt the move.
const SKIPPED_SYSTEMS: [&str; 4] = ["intent", "grabs", "falls", "level"];
/// A move may be slowed almost to a stop.
const MAX_TICKS: u32 = 20 * TICKS_PER_SECOND;

/// A move, and the character and weapon that play it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PreviewSubject {
    pub character: Id<Character>,
    pub weapon: Option<Id<Weapon>>,
    pub action: Id<Move>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MovePreview {
    pub subject: PreviewSubject,
    /// On the clip's clock.
    pub time: Flicks,
}

impl PreviewSubject {
    /// What a fighter did last, or else its first move.
    pub fn of(fighter: &FighterRef) -> Option<Self> {
        let latest =
            fighter.move_state.latest.filter(|&id| fighter.moveset.moves.get(id).is_some());
        let action = latest.or(fighter.moveset.moves.iter().next().map(|(id, _)| id))?;
        Some(Self { character: fighter.identity.character, weapon: fighter.moveset.weapon, action })
    }

    pub fn definition(self, content: &Content) -> Option<&Move> {
        let mut movesets = content.characters.get(self.character)?.movesets();
        movesets.find(|moveset| moveset.weapon == self.weapon)?.moves.get(self.action)
    }
}

impl MovePreview {
    /// Plays the preview in the level of `fight`, which is not changed. `on_tick` is called after
    /// every tick.
    pub fn stage(self, fight: &Sim, mut on_tick: impl FnMut(&Sim)) -> Option<Sim> {
        let (PreviewSubject { character, weapon, action }, content) =
            (self.subject, &fight.content);
        let definition = self.subject.definition(content)?;
        let setup = Setup { player: Some(character), ..Setup::of(fight.setup().level) };
        let mut sim = Sim::from_state(content.clone(), State::new(content, setup.clone(), 0).ok()?);
        let player = sim.first_player();
        sim.state.fighter_mut(content, player)?.identity.weapon = weapon;
        let mut fighter = sim.state.fighter_mut(content, player)?;
        let (spatial, events) =
            (SpatialQueries::new(&sim.grid, &sim.collision), &mut sim.report.events);
        moves::start(&mut fighter, action, MoveCause::Circumstance, spatial, events);
        super::animation::advance(&mut sim);
        on_tick(&sim);

        let time = self.time.min(definition.duration());
        for _ in 0..MAX_TICKS {
            let fighter = sim.state.fighter_mut(content, player)?;
            let is_early = |active: &&mut ActiveMove| active.step.upto < time;
            let Some(active) = fighter.move_state.active.as_mut().filter(is_early) else { break };
            // The last tick is shortened to end at `time`. The margin keeps rounding from ending it
            // early.
            let ticks_left =
                definition.timeline.seconds_between(active.step.upto, time) / TICK_SECONDS;
            active.rate = (ticks_left + 1e-3).at_most(1.0);
            fighter.body.is_grounded &= !definition.until_landing;
            sim.report.clear();
            sim.state.tick += 1;
            let systems = SYSTEMS.iter().filter(|(name, _)| !SKIPPED_SYSTEMS.contains(name));
            systems.for_each(|(_, system)| system(&mut sim));
            on_tick(&sim);
        }
        Some(sim)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sim::tests::lab::{DEMO, Lab};

    #[test]
    fn the_subject_is_the_latest_move_long_after_it_has_ended() {
        let mut lab = Lab::new(DEMO.clone(), "training");
        let heavy = lab.with_fighter(0, |fighter| {
            fighter.moveset.moves.iter().find(|(id, _)| DEMO.name(*id) == "heavy").unwrap().0
        });
        lab.sim.step([crate::sim::Intent { request: Some(heavy), ..Default::default() }]);
        let shown = lab.run(200).with_fighter(0, |fighter| {
            (fighter.playing().is_some(), PreviewSubject::of(&fighter).unwrap().action)
        });
        assert_eq!(shown, (false, heavy));
    }
}
