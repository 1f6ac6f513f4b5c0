//! Hosting and joining through the menus, over real connections on loopback.

use winit::keyboard::KeyCode::{ArrowDown as Down, ArrowUp as Up, Enter, Escape, KeyS, KeyW};

use crate::app::menus::MenuScreen;
use crate::app::play::network::Network;
use crate::app::tests::harness::{self, TestApp, saves};
use crate::sim::Outcome;
use crate::sim::tests::lab::Game;

struct Pair {
    host: TestApp,
    guest: TestApp,
}

fn game() -> Game {
    let game = harness::game();
    game.write("data/menus.toml", game.read("data/menus.toml").replace("online = false", ""));
    game
}

/// From the title screen, whose last rows are Online and Quit.
fn open_online(app: &mut TestApp) -> &mut TestApp {
    assert_eq!(app.keys(&[Up, Up, Enter]).screen(), "online");
    app
}

fn message(app: &TestApp) -> String {
    match app.shell.menus.top() {
        Some(MenuScreen::Message { title, about }) => format!("{title}: {about}"),
        other => format!("{other:?}"),
    }
}

impl Pair {
    /// The host is at its title screen, and the guest waits for it. `row` is Join or Watch.
    fn connected(hosts: &Game, guests: &Game, row: usize) -> Self {
        let (mut host, mut guest) = (TestApp::at_title(hosts), TestApp::at_title(guests));
        assert!(!host.play().network.is_online(), "nothing listens until somebody hosts");
        assert!(message(open_online(&mut host).keys(&[Enter])).contains("invite is copied"));
        assert_eq!(host.keys(&[Enter]).screen(), "title");
        guest.shell.online.clipboard.stand_in = host.shell.online.clipboard.stand_in.clone();
        open_online(&mut guest).keys(&vec![Down; row]).keys(&[Enter]);
        let mut pair = Self { host, guest };
        let waiting = MenuScreen::Waiting { is_connected: true };
        pair.until("the lobby", |it| it.guest.shell.menus.top() == Some(&waiting));
        pair
    }

    fn until(&mut self, what: &str, is_done: impl Fn(&mut Self) -> bool) -> &mut Self {
        for _ in 0..6000 {
            if is_done(self) {
                return self;
            }
            self.host.wait(1);
            self.guest.wait(1);
            std::thread::sleep(std::time::Duration::from_millis(4));
        }
        panic!("never {what}: {} and {}", message(&self.host), message(&self.guest));
    }

    fn until_guest_plays(&mut self) -> &mut Self {
        self.until("playing", |it| {
            let play = it.guest.play();
            play.people.all()[0].fighter(&play.session.sim).is_some()
        })
    }
}

#[test]
fn a_guest_joins_by_the_clipboard_follows_the_host_and_keeps_its_own_saves() {
    let (hosts, guests) = (game(), game());
    let mut pair = Pair::connected(&hosts, &guests, 1);
    pair.host.keys(&[Enter]);
    assert_eq!(pair.until_guest_plays().guest.play().people.all()[0].slot, Some(1));
    assert_eq!(pair.guest.screen(), "fight");

    // Neither can pause the other.
    let tick = pair.host.keys(&[Escape]).play().session.sim.tick();
    pair.guest.keys(&[Escape]).play().debug_controls.is_paused = true;
    pair.until("going on", |it| it.guest.play().session.sim.tick() > tick + 60);
    assert!(!pair.guest.draw().is_empty());
    pair.host.keys(&[Escape]);
    pair.guest.keys(&[Escape]).play().people.key(KeyW, true);
    pair.until("lost", |it| it.guest.screen() == "defeat" && it.host.screen() == "defeat");
    pair.guest.play().people.key(KeyW, false);
    let Pair { guest, .. } = &pair;
    let sim = &guest.shell.live.play.as_ref().unwrap().session.sim;
    assert_eq!(guest.shell.menus.first_label(sim, &guest.shell.profile), "Return to title");
    assert!(saves(&hosts).join("progress.toml").exists());

    pair.host.keys(&[Enter]);
    pair.until("retried", |it| it.guest.screen() == "fight").guest.play().people.key(KeyS, true);
    pair.until("won", |it| it.guest.screen() == "results" && it.host.screen() == "results");
    pair.guest.play().people.key(KeyS, false);
    assert_eq!(pair.guest.play().outcome(), Outcome::Won);

    // The match outlasts the fight.
    pair.host.wait(60).keys(&[Down, Enter]);
    pair.until("the lobby", |it| it.guest.screen() == "waiting").host.keys(&[Down, Down, Enter]);
    let sim = &pair.until_guest_plays().guest.play().session.sim;
    assert_eq!(sim.content().name(sim.setup().level), "yard");
    let Network::Guest(visit) = &pair.guest.play().network else { panic!() };
    assert_eq!(visit.client.statistics().desyncs, 0);

    pair.host.keys(&[Escape, Up, Up, Up, Enter, Down, Enter]);
    pair.until("over", |it| message(&it.guest).contains("host has ended the match"));
    assert_eq!(pair.guest.keys(&[Enter]).screen(), "title");
    assert_eq!(
        pair.host.keys(&[Escape, Escape]).wait(2).play().session.sim.present_slots().count(),
        1
    );
    assert!(pair.guest.shell.close().is_none());
    assert!(!saves(&guests).join("progress.toml").exists());
}

#[test]
fn a_spectator_has_no_fighter() {
    let (hosts, guests) = (game(), game());
    let mut pair = Pair::connected(&hosts, &guests, 2);
    pair.host.keys(&[Down, Down, Enter]);
    pair.until("watching", |it| {
        it.guest.screen() == "fight" && it.guest.play().session.sim.tick() > 30
    });
    assert_eq!(pair.host.play().session.sim.present_slots().count(), 1);
    assert!(!pair.guest.shell.wants_cursor_grab() && !pair.guest.draw().is_empty());
}

#[test]
fn what_goes_wrong_is_said_and_leaves_the_menus_as_they_were() {
    let game = game();
    let mut app = TestApp::at_title(&game);
    app.shell.online.clipboard.stand_in = Some("a shopping list".into());
    let said = message(open_online(&mut app).keys(&[Down, Enter]));
    assert!(said.starts_with("Cannot join: This is not an invite"), "{said}");

    let taken = std::net::UdpSocket::bind("127.0.0.1:0").unwrap();
    app.shell.online.options.listen = taken.local_addr().ok();
    let said = message(app.keys(&[Enter, Up, Enter]));
    assert!(said.starts_with("Cannot host: Port") && said.contains("in use"), "{said}");
    assert!(app.keys(&[Enter]).screen() == "online" && !app.play().network.is_online());
}
