//! No command is lost between frames and ticks.

use crate::app::play::Gameplay;
use crate::math::time::TICK_SECONDS;
use crate::session::tests::commands::{holdings, id, market};
use crate::session::{InputSource, Session};
use crate::sim::{Command, Setup};

#[test]
fn commands_outlast_a_frame_with_no_tick_and_a_pause() {
    let content = market("").load();
    let session = Session::new(content.clone(), Setup::of(content.start), InputSource::Person);
    let mut play = Gameplay::new(session.unwrap());
    let buy = Command::Choose { fighter: 0, option: Some(1) };
    play.advance(TICK_SECONDS, |_| {});
    play.session.send_command(0, buy.clone());
    play.session.send_command(0, buy.clone());
    play.advance(TICK_SECONDS / 4.0, |_| {});
    assert_eq!(holdings(&play.session).0, [25.0, 0.0, 0.0]);
    play.advance(TICK_SECONDS * 2.0, |_| {});
    assert_eq!(holdings(&play.session).0, [15.0, 2.0, 2.0]);

    play.debug_controls.is_paused = true;
    play.session.send_command(0, buy);
    play.advance(TICK_SECONDS, |_| {});
    assert_eq!(play.session.sim.tick(), 3);
    let gift = Command::Add { fighter: 0, resource: id(&play.session, "gold"), amount: 100.0 };
    play.debug_controls.send_command(gift.clone());
    play.debug_controls.send_command(gift);
    play.advance(0.0, |_| {});
    assert_eq!((holdings(&play.session).0, play.session.sim.tick()), ([210.0, 3.0, 3.0], 6));
}
