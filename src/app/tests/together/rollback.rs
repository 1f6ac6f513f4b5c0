//! What a guest sees and hears under delay, beside what the host does.

use std::cell::RefCell;
use std::rc::Rc;

use crate::scene::{CameraAngles, Scene};
use crate::session::net::tests::lab::{Match, conditions};
use crate::session::{InputSource, Session};
use crate::sim::tests::lab::DEMO;
use crate::sim::{Event, EventKind, Setup, Sim};

#[derive(Default)]
struct Screen {
    scene: Scene,
    sounds: usize,
    silenced: usize,
    /// The sum, over the ticks, of the effects that were running.
    effects: usize,
}

impl Screen {
    fn show(&mut self, sim: &Sim) {
        self.scene.tick(sim);
        let frame = self.scene.frame_with(sim, 1.0, |id| CameraAngles::of_fighter(sim, id, 1.0));
        self.sounds += frame.sounds.len();
        self.silenced += frame.silenced.len();
        self.effects += self.scene.effects().running_count();
    }
}

#[test]
fn a_guest_under_delay_gets_about_as_many_sounds_and_effects_as_the_host() {
    let (mut play, guests) = (Match::of_demo("versus", 1), Rc::<RefCell<Screen>>::default());
    (0..2).for_each(|_| _ = play.join(conditions(120, 0.05)).with_bot());
    let (mut hosts, screen) = (Screen::default(), guests.clone());
    play.run(60).guests[0].viewer = Some(Box::new(move |sim| screen.borrow_mut().show(sim)));
    (0..1200).for_each(|_| hosts.show(&play.run(1).session.sim));
    let guests = guests.borrow();
    let figures = [guests.sounds, guests.silenced, hosts.sounds, guests.effects, hosts.effects];
    assert!(play.guests[0].client.statistics().rollbacks > 200 && hosts.sounds > 50);
    assert!(
        (guests.sounds - guests.silenced).abs_diff(hosts.sounds) * 8 < hosts.sounds,
        "{figures:?}"
    );
    assert!(guests.effects.abs_diff(hosts.effects) * 4 < hosts.effects, "{figures:?}");
}

#[test]
fn the_sound_of_a_hit_that_did_not_happen_is_silenced() {
    let mut session = Session::new(DEMO.clone(), Setup::of(DEMO.start), InputSource::Bot).unwrap();
    let mut scene = Scene::default();
    let mut show = |sim: &Sim| {
        scene.tick(sim);
        scene.frame_with(sim, 1.0, |id| CameraAngles::of_fighter(sim, id, 1.0))
    };
    let step_to_hit = |_| {
        session.step([]);
        let (frame, events) = (show(&session.sim), &session.sim.report().events);
        let is_cut = |event: &&Event| matches!(&event.kind, EventKind::Hit(hit) if hit.is_melee);
        events.iter().find(is_cut).map(|hit| (hit.identity(), frame))
    };
    let (key, frame) = (0..3000).find_map(step_to_hit).unwrap();
    session.step([]);
    session.sim.report_mut().retracted.push(key);
    let silenced = show(&session.sim).silenced;
    assert!(frame.silenced.is_empty() && silenced.len() == 1);
    assert!(frame.sounds.iter().any(|sound| sound.tag == Some(silenced[0])));
}
