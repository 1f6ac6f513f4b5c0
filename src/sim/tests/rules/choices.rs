//! Things to use, dialogue, cards and shops.

use super::{Lab, game};
use crate::content::rulebook::NoticeKind;
use crate::session::{InputSource, Session};
use crate::sim::{Command, Setup};

impl Lab {
    pub fn choose(&mut self, option: Option<u16>) -> &mut Self {
        self.command(Command::Choose { fighter: 0, option })
    }

    /// The open choice, and each option with whether it can be paid for.
    fn offered(&self) -> Option<(&str, Vec<(u16, bool)>)> {
        let offer = self.sim.offer(self.id_of(0))?;
        Some((
            self.sim.content.name(offer.id),
            offer.options.iter().map(|it| (it.index, it.can_pay)).collect(),
        ))
    }
}

#[test]
fn a_door_takes_a_key_once() {
    let level = "counters.opened = 0\n[things.door]\nposition = [1, 1, 0]\ncost.key = 1\nonce = true\nadd.opened = 1\nelse.prompt = 'Locked'";
    let mut lab = game(&[("levels/room", level), ("items/key", "max = 9")]).start();
    assert!(!lab.sim.usable(lab.id_of(0)).unwrap().can_pay);
    assert_eq!(
        lab.tap("interact").run(1).sim.notice(NoticeKind::Prompt).unwrap().item.text,
        "Locked"
    );
    lab.add(0, "key", 2.0).place(0, [9.0, 0.0, 0.0]).tap("interact").run(1);
    assert_eq!(lab.count(0, "opened"), 0.0);
    lab.place(0, [0.0; 3]).tap("interact").run(1).tap("interact").run(1);
    assert_eq!(
        (lab.count(0, "opened"), lab.count(0, "key"), lab.ticks_of("used").len()),
        (1.0, 1.0, 1)
    );
    assert!(lab.sim.usable(lab.id_of(0)).is_none());
}

#[test]
fn a_shop_stays_open_and_sells_only_what_can_be_paid_for_and_carried() {
    let rules = "counters.gold = 25\n[choices.shop]\nstyle = 'shop'
        options = [{ item = 'sword', cost.gold = 10 }, { item = 'potion', cost.gold = '5 + 5 * potion' }, { text = 'Castle', cost.gold = 99 }]";
    let files = [
        ("rules/a", rules),
        ("characters/foe", "use.offer = 'shop'"),
        ("items/sword", "max = 1"),
        ("items/potion", "max = 9"),
    ];
    let mut lab = game(&files).start();
    assert_eq!(lab.tap("interact").offered().unwrap().1, [(0, true), (1, true), (2, false)]);
    lab.choose(Some(2)).choose(Some(0)).choose(Some(0)).choose(Some(1));
    assert_eq!(
        (lab.count(0, "gold"), lab.offered().unwrap().1),
        (10.0, vec![(1, true), (2, false)])
    );
    assert!(lab.choose(Some(1)).choose(None).offered().is_none());
    assert_eq!(["gold", "sword", "potion"].map(|name| lab.count(0, name)), [0.0, 1.0, 2.0]);
}

#[test]
fn dialogue_branches_and_holds_the_fight() {
    let level = "[[steps]]\noffer = 'hello'\nadd_status = 'brief'\ndo = [{ offer = 'later' }]
        [choices.hello]\ntext = ['Hm.', 'Well?']\noptions = [{ text = 'Your name?', offer = 'name', once = true }, { text = 'Bye' }]
        [choices.name]\ntext = 'Me.'\noptions = [{ text = 'Back', offer = 'hello' }]\n[choices.later]\ntext = 'The end.'";
    let mut lab = game(&[("levels/room", level), ("statuses/brief", "duration = 0.5")]).start();
    lab.run(1).cut().choose(None);
    assert_eq!(
        (lab.offered().unwrap().0, lab.stacks(0, "brief"), lab.moves(0).len()),
        ("hello", 1, 0)
    );
    assert_eq!(lab.choose(Some(0)).offered().unwrap().0, "name");
    assert_eq!(lab.choose(Some(0)).offered(), Some(("hello", vec![(1, true)])));
    assert_eq!(lab.choose(Some(1)).offered().unwrap().0, "later");
    assert_eq!(lab.choose(None).run(31).stacks(0, "brief"), 0);
}

#[test]
fn cards_are_drawn_by_the_seed_and_the_bot_takes_one() {
    let options: String =
        (0..9).map(|index| format!("{{ text = 'card {index}', add.taken = 1 }},")).collect();
    let level = format!(
        "counters.taken = 0\nsteps = [{{ offer = 'cards' }}]\nchoices.cards = {{ style = 'cards', pick = 3, options = [{options}] }}"
    );
    let content = game(&[("levels/room", &level)]).load();
    let hands: Vec<Vec<u16>> = [1, 1, 2, 3, 4]
        .map(|seed| {
            let setup = Setup { seed, ..Setup::of(content.start) };
            let mut session = Session::new(content.clone(), setup, InputSource::Bot).unwrap();
            session.step([]);
            let player = session.sim.first_player();
            let hand =
                session.sim.offer(player).unwrap().options.iter().map(|it| it.index).collect();
            (0..100).for_each(|_| session.step([]));
            assert_eq!(session.sim.count_of(player, content.names.find("taken").unwrap()), 1.0);
            hand
        })
        .into();
    assert!(
        hands.iter().all(|hand| hand.len() == 3)
            && hands[0] == hands[1]
            && hands[2..].iter().any(|hand| *hand != hands[0])
    );
}

#[test]
fn a_timer_that_offers_a_choice_does_not_run_again_as_it_is_answered() {
    let level = "counters.runs = 0\nchoices.note.text = 'Hello'
        rules = [{ after = 0.1, for = 'player', offer = 'note', add.runs = 1 }]";
    let mut lab = game(&[("levels/room", level)]).start();
    lab.run(20).choose(None).run(20);
    assert_eq!((lab.count(0, "runs"), lab.sim.is_choosing()), (1.0, false));
}

#[test]
fn two_options_for_one_item_sell_out_separately() {
    let rules = "rules = [{ after = 0, offer = 'shop' }]\n[choices.shop]\nstyle = 'shop'
        options = [{ item = 'potion', once = true }, { item = 'potion', once = true }]";
    let mut lab = game(&[("rules/a", rules), ("items/potion", "max = 9")]).start();
    assert_eq!(lab.run(2).choose(Some(0)).offered().unwrap().1, [(1, true)]);
}
