//! HUD parts, and what the HUD shows of a game's rules.

use egui::{Align, Rect, vec2};

use super::fight::Fixture;
use crate::content::interface::PartPlace;
use crate::sim::tests::lab::Game;
use crate::sim::tests::rules::game;
use crate::ui::hud::parts::PartStack;

fn with_icon(files: &[(&str, &str)]) -> Game {
    let game = game(files);
    game.write("assets/mark.png", include_bytes!("../../../../assets/icons/frost.png"));
    game
}

/// Describes each part of a place, as it is drawn for a fighter.
fn shown(fixture: &Fixture, place: PartPlace, fighter: u32) -> Vec<String> {
    let parts = fixture.lab.with_fighter(fighter, |found| fixture.reader().read(place, &found));
    parts.iter().map(|part| part.describe()).collect()
}

fn vitals(fixture: &Fixture) -> Vec<String> {
    shown(fixture, PartPlace::Vitals, 0)
}

#[test]
fn parts_add_to_the_defaults_and_later_files_change_earlier_ones_by_name() {
    let focus = "counters.focus = { owner = 'fighter', max = 4, start = 1 }
        hud = [{ name = 'focus', kind = 'pips', of = 'focus' }]";
    let game = game(&[("rules/focus", focus)]);
    let mut fixture = Fixture::new(&game);
    assert_eq!(vitals(&fixture), ["bar 1", "bar 1", "pips 1/4"]);

    game.write("data/interface.toml", "hud = [{ name = 'stamina', remove = true }]");
    let level = game.read("data/levels/room.toml");
    let changes = "hud = [{ name = 'focus', kind = 'bar', order = 0 },
        { name = 'health', kind = 'number', of = 'health_fraction * 10', max = 10 }]\n";
    game.write("data/levels/room.toml", changes.to_owned() + &*level);
    fixture.lab.reload(&game);
    assert_eq!(vitals(&fixture), ["bar 0.25", "number 10 / 10"]);
}

#[test]
fn a_part_follows_its_value_and_its_condition_and_needs_its_counter() {
    let rules = "counters.coins = {}
        hud = [
            { kind = 'pips', of = 'coins', hide_empty = true, place = 'top_right' },
            { kind = 'number', of = 'potion', if = 'coins > 2', place = 'top_right' },
            { of = 'poise', place = 'top_right' },
            { of = 'poise', place = 'overhead' },
        ]";
    let foe = "counters.poise = { min = -10, max = 30, start = 0 }";
    let files = [("rules/all", rules), ("items/potion", "keep = 'run'"), ("characters/foe", foe)];
    let mut fixture = Fixture::new(&game(&files));
    assert_eq!(shown(&fixture, PartPlace::TopRight, 0), [""; 0]);
    assert_eq!(shown(&fixture, PartPlace::Overhead, 1), ["bar 0.25"]);
    fixture.lab.add(0, "coins", 3.0).add(0, "potion", 2.0);
    assert_eq!(shown(&fixture, PartPlace::TopRight, 0), ["pips 3/3", "number 2"]);
    fixture.lab.add(0, "coins", 1e6);
    assert_eq!(shown(&fixture, PartPlace::TopRight, 0)[0], "bar 1", "too many to count");
}

#[test]
fn statuses_with_an_icon_show_their_stacks_and_time_for_the_viewer_and_for_enemies() {
    let burn = "title = 'Burn'\nicon = 'mark.png'\nduration = 2\nstacks = 9";
    let mut fixture =
        Fixture::new(&with_icon(&[("statuses/burn", burn), ("statuses/plain", "keep = 'run'")]));
    fixture.lab.add_status(0, "plain").add_status(0, "burn").add_status(0, "burn");
    assert_eq!(vitals(fixture.run(60))[2], "icons Burn x2 0.5");
    for _ in 0..7 {
        fixture.lab.add_status(1, "burn");
    }
    assert!(fixture.run(1).paint_hud().has_text("7"), "an unhurt enemy shows its status");
    assert_eq!(vitals(fixture.run(130)).len(), 2);
    assert!(!fixture.paint_hud().has_text("7"));
}

#[test]
fn mistakes_in_a_part_are_reported_at_their_line() {
    let cases = [
        ("of = 'focsu'", "mean `focus`"),
        ("of = 'bunr'", "mean `burn`"),
        ("of = 'focsu * 2'", "mean `focus`"),
        ("of = ['focus', 'burn']", "name one in `of`"),
        ("of = 'focus'\nkind = 'icons'", "status or item"),
        ("if = 'focsu > 1'\nof = 'focus'", "mean `focus`"),
        ("label = '{focsu}'\nof = 'focus'", "mean `focus`"),
        ("icon = 'nothing.png'\nof = 'focus'", "nothing.png"),
        ("name = 'helth'\ncolor = '#ff0000'", "mean `health`"),
        ("name = 'stamna'\nremove = true", "mean `stamina`"),
        ("height = 0\nof = 'focus'", ""),
    ];
    for (keys, expected) in cases {
        let game =
            game(&[("rules/focus", "counters.focus = 1"), ("statuses/burn", "keep = 'run'")]);
        game.write("data/interface.toml", format!("[[hud]]\n{keys}"));
        let problems = game.try_load(Default::default()).problems;
        let problem = problems.iter().find(|it| it.is_error()).expect(keys);
        let line = problem.location.as_ref().map(|place| place.line);
        assert_eq!((&*problem.file, line), ("data/interface.toml", Some(2)), "{problem}");
        assert!(problem.message.contains(expected), "{problem}");
    }
}

#[test]
fn any_parts_stay_in_their_area() {
    let label = "label = 'The Warden of the Seventh Bell, Keeper of the Last Gate'";
    let parts = [
        format!("of = 'health', icon = 'mark.png', width = 1e6, {label}"),
        format!("kind = 'pips', of = '39.5', max = 40, {label}"),
        "kind = 'pips', of = '2', max = 3, icon = 'mark.png', height = 1e6".into(),
        format!("kind = 'number', of = '-1e9', max = 1e6, icon = 'mark.png', {label}"),
        format!("kind = 'icons', of = [{}], {label}", "'gem', ".repeat(40)),
        "of = '1', max = 0, height = 0.001".into(),
    ];
    for keys in parts {
        let rules = format!("hud = [{}]", format!("{{ place = 'top_right', {keys} }},").repeat(3));
        let files = [("rules/hud", &*rules), ("items/gem", "keep = 'run'")];
        let mut fixture = Fixture::new(&with_icon(&files));
        fixture.lab.add(0, "gem", 1e6);
        let parts =
            fixture.lab.with_fighter(0, |it| fixture.reader().read(PartPlace::TopRight, &it));
        let stack = PartStack { parts, width: 168.0 };
        for (height, align) in [(70.0, Align::Min), (120.0, Align::Center), (400.0, Align::Max)] {
            let area = Rect::from_min_size([50.0; 2].into(), vec2(stack.width, height));
            let bounds = fixture.window.paint(|canvas| stack.draw(canvas, area, align)).bounds;
            // A bar's frame may use the gap between two areas.
            let fits = bounds.is_positive() && area.expand(6.0).contains_rect(bounds);
            assert!(fits, "{keys} takes {bounds} of {area}");
        }
    }
}

#[test]
fn a_thing_in_reach_has_a_prompt_and_using_it_speaks_and_names_what_was_gained() {
    let level = "counters.coins = { start = 7, title = 'Coins' }
        [things.chest]
        label = 'Open, with {coins} to spend'
        cost = { coins = 5 }
        give = { gem = 3 }
        say = { speaker = 'Chest', text = '{coins}' }";
    let mut fixture =
        Fixture::new(&game(&[("levels/room", level), ("items/gem", "title = 'Gem'")]));
    let painted = fixture.run(2).paint_hud();
    for text in ["G", "Open, with 7 to spend", "5 Coins"] {
        assert!(painted.has_text(text), "no {text} in {:?}", painted.texts);
    }
    fixture.lab.hold("interact");
    let painted = fixture.run(30).paint_hud();
    for text in ["Gained: Gem ×3", "Chest", "2"] {
        assert!(painted.has_text(text), "no {text} in {:?}", painted.texts);
    }
    fixture.lab.place(0, [6.0, 0.0, 0.0]);
    assert!(!fixture.run(1).paint_hud().has_text("5 Coins"));
}

#[test]
fn an_onlooker_sees_each_line_and_then_options_that_borrow_from_their_items() {
    let level = "rules = [{ after = 0, for = 'player', offer = 'gift' }]
        choices.gift = { style = 'cards', text = ['First', 'Second'], options = [{ item = 'gem' }] }";
    let gem = "title = 'Gem'\nabout = 'Shiny'";
    let mut fixture = Fixture::new(&game(&[("levels/room", level), ("items/gem", gem)]));
    let has = |fixture: &Fixture| {
        ["First", "Second", "Gem", "Shiny"].map(|text| fixture.paint_hud().has_text(text))
    };
    assert_eq!(has(fixture.run(30)), [true, false, false, false]);
    assert_eq!(has(fixture.run(45)), [false, true, true, true]);
}

#[test]
fn a_part_in_a_character_a_status_or_an_item_is_shown_only_with_it() {
    let part =
        |number| format!("hud = [{{ kind = 'number', of = '{number}', place = 'top_right' }}]");
    let game =
        game(&[("characters/foe", &part(1)), ("items/gem", &part(2)), ("statuses/burn", &part(3))]);
    game.write("data/characters/hero.toml", format!("extends = 'foe'\n{}", part(4)));
    let mut fixture = Fixture::new(&game);
    let numbers = |fixture: &Fixture, fighter| {
        shown(fixture, PartPlace::TopRight, fighter).concat().replace("number ", "")
    };
    assert_eq!([0, 1].map(|fighter| numbers(&fixture, fighter)), ["14", "1"]);
    fixture.lab.add(0, "gem", 1.0).add_status(1, "burn");
    assert_eq!([0, 1].map(|fighter| numbers(&fixture, fighter)), ["142", "13"]);
}

#[test]
fn a_status_with_no_title_has_a_label_made_of_its_name() {
    let mut fixture = Fixture::new(&with_icon(&[("statuses/deep_cut", "icon = 'mark.png'")]));
    fixture.lab.add_status(0, "deep_cut");
    assert_eq!(vitals(&fixture)[2], "icons Deep cut x1 1.0");
}

#[test]
fn icons_with_no_room_above_their_bar_go_beneath_it() {
    let level = "fighters = [{ character = 'foe', position = [0, 0, 5] }, { character = 'foe', position = [0, 0, 6] }]";
    let burn = "icon = 'mark.png'\nduration = 99\nstacks = 9";
    let mut fixture = Fixture::new(&with_icon(&[("levels/room", level), ("statuses/burn", burn)]));
    for (fighter, stacks) in [(1, 6), (2, 7)] {
        (0..stacks).for_each(|_| _ = fixture.lab.add_status(fighter, "burn"));
    }
    // The nearer one rises, so that its bar covers the other's icons and then passes above them.
    let mut has_both = Vec::new();
    for step in 0..20 {
        let painted = {
            fixture.lab.place(1, [0.0, step as f32 * 0.05, 5.0]);
            fixture.paint_hud()
        };
        has_both.push(painted.has_text("6") && painted.has_text("7"));
    }
    assert!(has_both[7..].iter().all(|&it| it), "{has_both:?}");
}
