//! Starts the effects and sounds that the fight calls for, and stops them.

use glam::{Affine3A, Vec3};

use super::cast::{Cast, host_id};
use crate::anim::facing;
use crate::content::fx::Script;
use crate::content::moves::Entry;
use crate::content::{Cue, Id, Show};
use crate::fx::{Effects, Handle, Origin, Play, Sound, Target};
use crate::sim::{Event, Impact, Seen, Sim, What, Who};

const FULL_POWER: f32 = 10.0;
/// Sounds kept for a frame that is slow to come.
const MOST_WAITING: usize = 256;

#[derive(Default)]
pub struct Shows {
    pub effects: Effects,
    sounds: Vec<Sound>,
    /// The effects of open windows: whose, of which move, and of which entry.
    windows: Vec<((Who, u32, usize), Handle)>,
    level_effects: Vec<((Show, Affine3A), Handle)>,
    /// The effects that fighters have on them at all times.
    worn: Vec<((Who, Id<Script>), Handle)>,
    played: u64,
}

impl Shows {
    pub fn tick(&mut self, sim: &Sim, cast: &Cast) {
        self.effects.tick(&sim.content().scripts, cast);
        self.follow_level(sim, cast);
        self.follow_fighters(sim, cast);
        self.follow_windows(sim, cast);
        for event in &sim.report().events {
            if let Some(seen) = cast.fighter(event.who) {
                self.show_event(sim, cast, seen, event);
            }
        }
        self.sounds.extend(self.effects.take_sounds());
        self.sounds.drain(..self.sounds.len().saturating_sub(MOST_WAITING));
    }

    pub fn reset(&mut self) {
        self.effects.reset();
        *self = Self { effects: std::mem::take(&mut self.effects), ..Self::default() };
    }

    pub fn take_sounds(&mut self) -> Vec<Sound> {
        std::mem::take(&mut self.sounds)
    }

    fn follow_level(&mut self, sim: &Sim, cast: &Cast) {
        let wanted = &sim.level().effects;
        if self.level_effects.iter().map(|(placed, _)| placed).eq(wanted) {
            return;
        }
        for (_, handle) in std::mem::take(&mut self.level_effects) {
            self.effects.stop(handle);
        }
        for &(show, frame) in wanted {
            let handle = self.play(sim, cast, show, Origin::Fixed(frame), None);
            self.level_effects.extend(handle.map(|handle| ((show, frame), handle)));
        }
    }

    /// Each wears the script that is named after its character, if there is one.
    fn follow_fighters(&mut self, sim: &Sim, cast: &Cast) {
        let (content, mut running) = (sim.content(), std::mem::take(&mut self.worn));
        for seen in cast.fighters() {
            let own = content
                .names
                .find(&format!("characters/{}.fx", content.name(seen.fighter.character)));
            let players = sim.level().ambience.player_fx.filter(|_| seen.who == sim.player());
            for script in
                own.filter(|own| content.scripts.get(*own).is_some()).into_iter().chain(players)
            {
                let (key, show) = ((seen.who, script), Show { fx: Some(script), sound: None });
                let handle = match running.iter().position(|(own, _)| *own == key) {
                    Some(kept) => Some(running.swap_remove(kept).1),
                    None => self.play(sim, cast, show, Origin::Host(host_id(seen.who), None), None),
                };
                self.worn.extend(handle.map(|handle| (key, handle)));
            }
        }
        for (_, handle) in running {
            self.effects.stop(handle);
        }
    }

    /// It reads the state and not the events, so that no way of ending a move leaves an effect on.
    fn follow_windows(&mut self, sim: &Sim, cast: &Cast) {
        let mut running = std::mem::take(&mut self.windows);
        for seen in cast.fighters() {
            let Some(playing) = seen.playing() else { continue };
            for (index, entry) in playing.entries(playing.active.open) {
                let key = (seen.who, playing.active.serial, index);
                let handle = match running.iter().position(|(own, _)| *own == key) {
                    Some(kept) => Some(running.swap_remove(kept).1),
                    None => self.play(sim, cast, entry.show, on_host(seen, entry), None),
                };
                self.windows.extend(handle.map(|handle| (key, handle)));
            }
        }
        for (_, handle) in running {
            self.effects.stop(handle);
        }
    }

    fn show_event(&mut self, sim: &Sim, cast: &Cast, seen: &Seen, event: &Event) {
        let (on, feet) = (&seen.character.on, seen.body.now.position);
        let chest = feet + Vec3::Y * seen.height() * 0.7;
        let entry_of =
            |action, entry: usize| seen.stance.moves.get(action)?.timeline.entries.get(entry);
        let at =
            |point, way| (Origin::Fixed(Affine3A::from_rotation_translation(way, point)), point);
        let at_impact = |impact: &Impact| at(impact.point, facing(impact.direction));
        let on_fighter = (Origin::Host(host_id(seen.who), None), chest);
        let level_sounds = &sim.level().sounds;
        let (show, (origin, point)) = match &event.what {
            What::Cue { action, entry } => {
                let Some(entry) = entry_of(*action, *entry) else { return };
                let fx = entry.show.fx.filter(|_| entry.to.is_none() && entry.shoot.is_none());
                let origin = on_host(seen, entry);
                let hooked = entry.anchor.as_ref().and_then(|_| origin.locate(cast));
                let point = hooked.map_or(chest, |frame| frame.translation.into());
                let channel = entry.channel.map(|name| name.wrapping_add(host_id(seen.who).0));
                self.sounds.extend(
                    entry.show.sound.map(|cue| Sound { channel, ..Sound::of(cue, Some(point)) }),
                );
                (Show { fx, sound: None }, (origin, point))
            }
            What::Shot { action, entry, from, to } => {
                let show = entry_of(*action, *entry).map(|entry| entry.show).unwrap_or_default();
                self.play(
                    sim,
                    cast,
                    show,
                    at(*from, facing(to - from)).0,
                    Some(Target::Point(*to)),
                );
                return;
            }
            What::Hit(impact) => (on.hit.or(impact.show), at_impact(impact)),
            What::Block(impact) => (on.block, at_impact(impact)),
            What::Parry(impact) => (on.parry, at_impact(impact)),
            What::GuardBreak(impact) => (on.guard_break, at_impact(impact)),
            What::Scenery { point, normal } => (seen.stance.scenery, at(*point, facing(*normal))),
            What::Step => (on.step, (on_fighter.0, feet)),
            What::Land => (on.land, (on_fighter.0, feet)),
            What::Cry => (on.pain, on_fighter),
            What::Death => (on.death, on_fighter),
            What::LockedOn(_) if seen.who == sim.player() => {
                return self.sound(level_sounds.lock_on, None);
            }
            What::Won => return self.sound(level_sounds.won, None),
            What::Lost => return self.sound(level_sounds.lost, None),
            _ => return,
        };
        self.sound(show.sound, Some(point));
        self.play(sim, cast, show, origin, None);
    }

    fn play(
        &mut self,
        sim: &Sim,
        cast: &Cast,
        show: Show,
        origin: Origin,
        target: Option<Target>,
    ) -> Option<Handle> {
        let script = show.fx?;
        self.played += 1;
        let play = Play {
            script,
            origin,
            target,
            power: FULL_POWER,
            seed: sim.setup().seed ^ self.played,
        };
        Some(self.effects.play(play, &sim.content().scripts, cast))
    }

    fn sound(&mut self, cue: Option<Id<Cue>>, position: Option<Vec3>) {
        self.sounds.extend(cue.map(|cue| Sound::of(cue, position)));
    }
}

fn on_host(seen: &Seen, entry: &Entry) -> Origin {
    Origin::Host(host_id(seen.who), entry.anchor.clone())
}
