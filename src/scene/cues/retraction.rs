//! Remembers what recent events have started, so that it can fade out if a rollback undoes them.

use std::collections::VecDeque;

use crate::fx::{EffectMark, Effects, HostId, ShotEffects};
use crate::sim::{Event, EventKey, EventKind, Message, Sim};

/// A client retracts an event within this many ticks of showing it, or never.
const MEMORY_TICKS: u32 = 40;

#[derive(Default)]
pub struct Retractions {
    /// The oldest comes first.
    recent: VecDeque<Started>,
    tags_issued: u64,
    /// The tags of the sounds that should fade out.
    pub silenced: Vec<u64>,
}

struct Started {
    key: EventKey,
    tick: u32,
    effects: [EffectMark; 2],
    sound_tag: u64,
    /// The caster and the number of an attack with scheduled shots.
    attack: Option<(HostId, u32)>,
}

impl Retractions {
    /// Call this after playing an event. `before` is from just before that.
    pub fn note(&mut self, event: &Event, tick: u32, before: EffectMark, effects: &mut Effects) {
        let attack = match &event.kind {
            EventKind::Message(it) if let Message::AttackReleased(release) = &it.message => {
                Some((HostId(release.caster.into()), release.attack))
            }
            _ => None,
        };
        if effects.mark() != before || attack.is_some() {
            self.tags_issued += 1;
            effects.tag_sounds_since(before, self.tags_issued);
            let (key, effects) = (event.identity(), [before, effects.mark()]);
            self.recent.push_back(Started {
                key,
                tick,
                effects,
                sound_tag: self.tags_issued,
                attack,
            });
        }
    }

    /// Call this before playing the tick's events.
    pub fn retract(&mut self, sim: &Sim, effects: &mut Effects, shots: &mut ShotEffects) {
        while self.recent.pop_front_if(|it| sim.tick().abs_diff(it.tick) > MEMORY_TICKS).is_some() {
        }
        for key in &sim.report().retracted {
            let index = self.recent.iter().rposition(|started| started.key == *key);
            let Some(started) = index.and_then(|index| self.recent.remove(index)) else { continue };
            effects.retract_between(started.effects);
            started.attack.into_iter().for_each(|(caster, attack)| shots.cancel(caster, attack, 0));
            self.silenced.push(started.sound_tag);
        }
    }
}
