//! A fighter's alert, as rules, the HUD and checkpoints see it.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::Watch;
use crate::content::Content;
use crate::content::character::AlertState;
use crate::content::rulebook::Trigger;
use crate::sim::ai::Brain;
use crate::sim::world::fighter::FighterMut;
use crate::sim::{Event, FighterId, FighterRef, Sim};

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Alert {
    pub state: AlertState,
    /// From 0 to 1. It is 1 while the fighter is fighting, and only then.
    pub level: f32,
    /// When the state began, on the fighter's own clock.
    pub since: u32,
}

impl FighterRef<'_> {
    /// A player is always fully alert.
    pub fn alert(&self) -> Alert {
        match self.identity.is_player {
            true => Alert { state: AlertState::Fighting, level: 1.0, since: 0 },
            false => self.controls.alert,
        }
    }

    /// Whether it has senses that can be evaded, and has noticed no foe yet.
    pub fn is_off_guard(&self) -> bool {
        !self.character.behaviour.awareness.is_simple && self.alert().state != AlertState::Fighting
    }
}

/// Copies the alert out of the brain, which rules cannot read while it thinks, and reports a change.
#[inline]
pub fn publish_alert(fighter: &mut FighterMut, content: &Content, events: &mut Vec<Event>) {
    let Some((brain, controls)) = fighter.brain.as_ref().zip(fighter.controls.get_mut()) else {
        return;
    };
    let (state, level) = match (brain.target, &brain.watch) {
        (Some(_), _) => (AlertState::Fighting, 1.0),
        (None, Some(watch)) => (watch.state, watch.level),
        (None, None) => (AlertState::Unaware, 0.0),
    };
    controls.alert.level = level;
    if controls.alert.state != state {
        controls.alert = Alert { state, level, since: fighter.clock.now };
        let name = content.rulebook.ids.alert_states[state as usize];
        let event = Event::of_rule(fighter.id, Trigger::AlertChanged, name, level);
        events.push(event.with_other(brain.target.unwrap_or(FighterId::NOBODY)));
    }
}

/// Where a fighter stands when it has nothing to do.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Post {
    pub position: Vec3,
    pub yaw: f32,
}

/// What a checkpoint needs to know of a fighter that keeps watch.
pub struct Station {
    pub post: Post,
    /// The leg of its patrol that it is on.
    pub leg: u32,
    /// Something has drawn it away from its post or its patrol.
    pub is_roused: bool,
}

impl Sim {
    pub(in crate::sim) fn station_of(&self, fighter: &FighterRef) -> Option<Station> {
        let brain = self.state.world.get::<&Brain>(fighter.id.entity).ok()?;
        let watch = brain.watch.as_ref()?;
        let is_roused = watch.state != AlertState::Unaware && !watch.following.has_leader();
        Some(Station { post: watch.post, leg: watch.patrol.leg, is_roused })
    }
}

impl FighterMut<'_> {
    /// Makes a fighter that a checkpoint has restored carry on with its watch, unaware. With no
    /// `post`, it has its home for one.
    pub(in crate::sim) fn resume_watch(&mut self, leg: u32, post: Option<Post>) {
        let mut watch = Watch::new(&self.as_ref());
        (watch.post, watch.patrol.leg) = (post.unwrap_or(watch.post), leg);
        watch.anchor = Some(self.body.now.position);
        if let Some(brain) = &mut self.brain {
            brain.target = brain.target.filter(|_| self.character.behaviour.awareness.is_simple);
            brain.watch = Some(watch);
        }
    }
}
