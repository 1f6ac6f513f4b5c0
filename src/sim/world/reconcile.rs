//! Adapts a running fight to content that has been reloaded.

use std::sync::Arc;

use super::fighter::{Identity, can_act};
use super::players::slot_of;
use crate::content::Content;
use crate::sim::input::controls::Controls;
use crate::sim::movement::modes;
use crate::sim::rules::{holdings, offers};
use crate::sim::{FighterId, Report, Sim, moves};

impl Sim {
    /// Fighters keep their positions, their moves and their fraction of health.
    pub fn reload(&mut self, content: Arc<Content>) {
        self.including_absent(|sim| sim.adopt(content));
    }

    fn adopt(&mut self, content: Arc<Content>) {
        let before = std::mem::replace(&mut self.content, content);
        // The debugger still draws the last tick's blades.
        let blades = std::mem::take(&mut self.report.blades);
        self.report = Report { blades, ..Report::default() };
        let characters: Vec<_> = self
            .state
            .world
            .query_mut::<(hecs::Entity, &Identity)>()
            .into_iter()
            .map(|(entity, identity)| {
                (FighterId { serial: identity.serial, entity }, identity.character)
            })
            .collect();
        self.reconcile();
        crate::sim::level::cameras::run(self);
        if !self.level().cameras.has_plane {
            let all = self.state.world.query_mut::<&mut Controls>();
            all.into_iter().for_each(|controls| controls.plane_normal = None);
        }
        let (content, now) = (&*self.content, self.state.rules.now);
        for (id, character) in characters {
            let Some(mut fighter) = self.state.fighter_mut(content, id) else { continue };
            fighter.statuses.reconcile(content, &before, now);
            fighter.inventory.reconcile(&content.rulebook);
            holdings::outfit(&mut fighter, before.characters.get(character), content, now);
        }
        self.state.rules.stopped.clear();
        self.reword_notices(before.level(self.setup().level));
        holdings::update_varying_modifiers(self);
        self.fit_shared_counters();
        offers::reconcile(self);
        self.rebuild_grid();
    }

    /// Removes the fighters and moves whose definitions are gone. With unchanged content it does
    /// nothing.
    pub(in crate::sim) fn reconcile(&mut self) {
        self.state.progress.fit(self.content.level(self.state.setup.level));
        self.rebuild_collision();
        let (mut orphans, mut former_props): (Vec<FighterId>, Vec<FighterId>) = Default::default();
        for &id in &self.state.order {
            let query =
                self.state.world.query_one_mut::<(&mut Identity, Option<&Controls>)>(id.entity);
            let Ok((identity, controls)) = query else {
                continue;
            };
            if let Some(slot) = slot_of(&self.state.players, id) {
                identity.character = self.state.setup.character_of(slot, &self.content);
            } else if let Some(character) = self.content.characters.get(identity.character) {
                former_props.extend((controls.is_none() && can_act(character)).then_some(id));
            } else {
                orphans.push(id);
            }
        }
        for id in former_props {
            self.state.make_controllable(&self.content, id);
        }
        for orphan in orphans {
            self.state.despawn(orphan);
        }
        modes::reconcile(self);
        self.state.par_for_each::<()>(&self.content, &mut self.report.events, |fighter, events| {
            fighter.identity.weapon = fighter.moveset.weapon;
            fighter.move_state.verdicts.clear();
            let Some(active) = &mut fighter.move_state.active else { return };
            let Some(definition) = fighter.moveset.moves.get(active.action) else {
                return moves::end(fighter, true, events);
            };
            let timeline = &definition.timeline;
            active.step.upto = active.step.upto.min(timeline.duration);
            active.step.after = active.step.after.min(active.step.upto);
            active.open = moves::open_windows(definition, active.step);
            let is_open_strike = |index: usize| {
                active.open >> index & 1 == 1
                    && timeline.entries.get(index).is_some_and(|entry| entry.strike.is_some())
            };
            active.swing.take_if(|swing| !is_open_strike(swing.entry));
        });
        self.rebuild_grid();
    }
}
