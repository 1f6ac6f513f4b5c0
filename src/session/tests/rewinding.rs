//! Rewinding, playing on, and previewing one move.

use std::sync::Arc;

use crate::content::Content;
use crate::math::time::TICK;
use crate::session::{InputSource, Replay, Rewind, Session, TickRange};
use crate::sim::tests::game::expect_valid;
use crate::sim::tests::lab::{DEMO, Game};
use crate::sim::{ButtonEdge, Intent, MovePreview, PreviewSubject, Setup};

const CUT: &str =
    "[moves.cut]\nclip = 'still'\ninput = 'primary'\ntimeline = [{ from = 3, strike = true }]";

struct Recording {
    session: Session,
    rewind: Rewind,
}

impl Recording {
    fn new(content: Arc<Content>, source: InputSource) -> Self {
        let setup = Setup::of(content.start);
        Self { session: Session::new(content, setup, source).unwrap(), rewind: Rewind::default() }
    }

    /// Returns the hash after each tick. A person taps primary at once, and keeps turning.
    fn play(&mut self, ticks: u32) -> Vec<u64> {
        let primary = self.session.sim.content().bindings.names.find("primary").unwrap();
        let step = |tick: u32| {
            let edges = [ButtonEdge::Down(primary), ButtonEdge::Up(primary)]
                .into_iter()
                .filter(|_| tick == 0);
            let view = crate::sim::ViewAngles::new(tick as f32 * 1e-3, 0.0);
            self.rewind.step(
                &mut self.session,
                [Intent { edges: edges.collect(), view, ..Intent::default() }],
            );
            self.session.sim.state_hash()
        };
        (0..ticks).map(step).collect()
    }

    fn seek(&mut self, tick: u32) -> u64 {
        self.rewind.seek(&mut self.session, tick, |_| {});
        self.session.sim.state_hash()
    }

    fn foe_health(&self) -> i32 {
        self.session.sim.fighters().iter().last().unwrap().vitals.health
    }

    fn load(&self, game: &Game) -> Arc<Content> {
        expect_valid(game.try_load(self.session.sim.content().names.clone()))
    }
}

#[test]
fn the_bots_fight_goes_on_the_same_from_wherever_it_is_wound_back_to() {
    let original = Recording::new(DEMO.clone(), InputSource::Bot).play(420);
    let mut recording = Recording::new(DEMO.clone(), InputSource::Bot);
    recording.play(300);
    for tick in [299, 181, 1, 240] {
        assert_eq!(recording.seek(tick), original[tick as usize - 1]);
        assert_eq!(recording.play(420 - tick), original[tick as usize..]);
    }
}

#[test]
fn every_tick_comes_back_across_a_change_of_level() {
    let game = Game::new(CUT).with_foes(&[[0.0, 1.0]]);
    let room = game.read("data/levels/room.toml");
    game.write("data/levels/cellar.toml", &room);
    game.write(
        "data/levels/room.toml",
        room + "\nnext = 'cellar'\n[[steps]]\nwhen.after = 0.2\nend = 'won'",
    );
    let mut recording = Recording::new(game.load(), InputSource::Person);
    let original = recording.play(80);
    assert_ne!(recording.session.sim.setup().level, recording.session.first().level);
    for tick in (0..80).rev() {
        recording.seek(tick);
        assert_eq!(recording.play(80 - tick), original[tick as usize..]);
    }
}

#[test]
fn taking_over_from_the_bot_cuts_the_recording_and_it_still_replays() {
    let mut recording = Recording::new(DEMO.clone(), InputSource::Bot);
    let bots = recording.play(200);
    recording.seek(100);
    recording.rewind.take_over(&mut recording.session);
    assert!(recording.session.is_played_by_person());
    let by_person = recording.play(90);
    assert_ne!(by_person[89], bots[189]);
    recording.seek(0);
    assert_eq!(recording.seek(999), by_person[89]);

    let (_, inputs) = Replay::of(&recording.session).resolve(&DEMO).unwrap();
    assert_eq!(inputs[0].len(), 190);
    assert_eq!(
        Recording::new(DEMO.clone(), InputSource::Replay(inputs[0].as_slice().into())).play(190)
            [100..],
        by_person
    );
}

#[test]
fn thirty_seconds_stay_in_reach_on_a_small_budget_too() {
    let content = Game::new(CUT).with_foes(&[[0.0, 1.0]]).load();
    for (budget, slack) in [(1 << 30, 60), (100_000, 330)] {
        let mut recording = Recording {
            rewind: Rewind::within(budget),
            ..Recording::new(content.clone(), InputSource::Person)
        };
        let original = recording.play(2200);
        let TickRange { from, to } = recording.rewind.range(&recording.session);
        assert!((to - from).abs_diff(1800) <= slack, "{from} to {to}");
        assert!(recording.rewind.bytes() <= budget);
        assert_eq!(recording.seek(0), original[from as usize - 1]);
    }
}

#[test]
fn the_past_stays_as_it_was_until_it_is_played_under_new_files() {
    let game = Game::new(CUT).with_foes(&[[0.0, 1.0]]);
    let mut recording = Recording::new(game.load(), InputSource::Person);
    recording.play(100);
    let game = game.with("weapons/stick", &format!("damage.amount = 70\n{CUT}"));
    recording.session.reload(recording.load(&game)).unwrap();
    recording.seek(50);
    assert_eq!(recording.foe_health(), 975);
    recording.seek(2);
    let retuned = recording.play(20);
    recording.seek(100);
    assert_eq!(recording.foe_health(), 930);
    assert_eq!(recording.seek(22), retuned[19]);

    let game = game.with_foes(&[[0.0, 9.0]]);
    let content = recording.load(&game);
    recording.rewind.retune(&mut recording.session, content, 50).unwrap();
    assert_eq!(
        (recording.session.sim.tick(), recording.session.recorded().len(), recording.foe_health()),
        (50, 100, 1000)
    );
}

#[test]
fn every_move_of_the_player_is_previewed_to_the_moment_asked_for() {
    let fight = Recording::new(DEMO.clone(), InputSource::Person).session.sim;
    let character = DEMO.player;
    for moveset in DEMO.characters.get(character).unwrap().movesets() {
        for (action, definition) in moveset.moves.iter() {
            let subject = PreviewSubject { character, weapon: moveset.weapon, action };
            let time = definition.duration() * 5 / 7;
            let stage = MovePreview { subject, time }.stage(&fight, |_| {}).unwrap();
            let fighters = stage.fighters();
            let active =
                fighters.get(stage.first_player()).unwrap().move_state.active.clone().unwrap();
            let is_there = (time..time + TICK / 100).contains(&active.step.upto);
            assert!(active.action == action && is_there, "{}", DEMO.name(action));
        }
    }
}
