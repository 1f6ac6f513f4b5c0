//! Tests that `data/interface.toml` is validated, and that it changes what is drawn.

use std::sync::Arc;

use egui::{Align2, Color32, Pos2};

use super::TestWindow;
use crate::content::input::Binding;
use crate::content::{Interface, Names};
use crate::sim::tests::lab::{DEMO, Game};
use crate::ui::canvas::TextStyle;

fn font() -> &'static [u8] {
    &DEMO.interface.heading_fonts[0].bytes
}

fn load(game: &Game, file: &str) -> Result<Arc<Interface>, Vec<String>> {
    game.write("data/interface.toml", file);
    let loaded = game.try_load(Names::default());
    let problems =
        loaded.problems.iter().map(|problem| problem.to_string().lines().next().unwrap().into());
    loaded.content.map(|content| content.interface.clone()).ok_or(problems.collect())
}

#[test]
fn every_mistake_is_reported_at_its_line_and_column() {
    let game = Game::new("");
    game.write("assets/text.ttf", "not a font at all");
    game.write("assets/half.ttf", &font()[..font().len() / 2]);
    let mistakes = [
        ("colors.helth = '#ffffff'", "1:8: no key `helth`; did you mean `health`?"),
        ("colors.text = 'white'", "1:15: \"white\" is not a colour; write it as \"#rrggbb\""),
        ("style.slant = 2", "1:15: 2 is out of range; use a number from 0 to 1"),
        ("words.wave = 'Wave {n}'", "1:14: only {} is replaced here"),
        ("controls.pad_suoth = 'A'", "1:10: no control `pad_suoth`; did you mean `pad_south`?"),
        ("controls.'a + b' = 'A'", "1:10: this is two controls"),
        ("emblem = 'text.ttf'", "1:10: `assets/text.ttf`"),
        (
            "fonts.body = 'txet.ttf'",
            "1:14: no file `assets/txet.ttf`; did you mean `assets/text.ttf`?",
        ),
        ("fonts.body = 'text.ttf'", "1:14: `assets/text.ttf`: this is not a font; save it again"),
        ("fonts.heading = 'half.ttf'", "1:17: `assets/half.ttf`: the font is cut short"),
    ];
    for (file, expected) in mistakes {
        let found = load(&game, file).err().unwrap_or_default();
        let expected = format!("error: data/interface.toml:{expected}");
        assert!(found.len() == 1 && found[0].starts_with(&expected), "{file}: {found:?}");
    }
}

#[test]
fn a_damaged_font_is_refused_or_drawn_and_never_panics() {
    let (game, mut random, mut drawn) = (Game::new(""), fastrand::Rng::with_seed(1), 0);
    for _ in 0..60 {
        let mut bytes = font().to_vec();
        for _ in 0..8 {
            // Half of the corruption goes in the tables at the start, which the rest of the file
            // depends on.
            let limit = if random.bool() { 600 } else { bytes.len() };
            bytes[random.usize(..limit)] = random.u8(..);
        }
        game.write("assets/damaged.ttf", bytes);
        let Ok(interface) = load(&game, "fonts.body = 'damaged.ttf'") else { continue };
        let text: String = (' '..='~').collect();
        TestWindow::new(&interface).paint(|canvas| {
            canvas.text(Pos2::ZERO, Align2::LEFT_TOP, &text, 20.0, Color32::WHITE);
        });
        drawn += 1;
    }
    assert!((1..60).contains(&drawn), "{drawn}");
}

#[test]
fn adding_or_removing_a_font_takes_effect_in_the_next_frame() {
    let game = Game::new("");
    game.write("assets/custom.ttf", font());
    let mut window = TestWindow::new(&game.load().interface);
    let width = |window: &TestWindow| {
        window.query(|canvas| canvas.measure_text("Wave", TextStyle::body(40.0, Color32::WHITE)).x)
    };
    let plain = width(&window);
    window.interface = load(&game, "fonts.body = 'custom.ttf'").unwrap();
    assert_ne!(width(&window), plain);
    window.interface = load(&game, "style.slant = 1").unwrap();
    assert_eq!(width(&window), plain);
}

#[test]
fn theme_colours_capitals_and_control_labels_are_drawn() {
    let file = "colors.accent = '#12c4f8'\nstyle.capitals = true\ncontrols.pad_south = 'A'";
    let window = TestWindow::new(&load(&Game::new(""), file).unwrap());
    let painted = window.paint(|canvas| {
        assert_eq!(canvas.colors.accent, Color32::from_rgb(0x12, 0xc4, 0xf8));
        canvas.styled_text(
            Pos2::ZERO,
            Align2::LEFT_TOP,
            "Wave",
            TextStyle::heading(20.0, Color32::WHITE),
        );
        canvas.input_icon(
            Pos2::ZERO,
            Align2::LEFT_TOP,
            &Binding::parse("pad_south").unwrap(),
            20.0,
        );
    });
    assert_eq!(painted.texts, ["WAVE", "A"]);
}

#[test]
fn each_glyph_comes_from_the_first_font_that_has_it_and_a_languages_fonts_come_first() {
    let game = Game::new("");
    // Only egui's monospace font has box-drawing characters.
    let mono = egui::FontDefinitions::default().font_data["Hack"].font.as_ref().as_ref().to_vec();
    game.write("assets/mono.ttf", mono);
    game.write("assets/serif.ttf", font());
    let widths = |interface: &Arc<Interface>| {
        let style = TextStyle::heading(40.0, Color32::WHITE);
        TestWindow::new(interface)
            .query(|canvas| ["WWW", "╬╬╬"].map(|text| canvas.measure_text(text, style).x))
    };
    let with = |fonts: &str| widths(&load(&game, &format!("fonts.heading = {fonts}")).unwrap());
    let ([mono_w, mono_box], [serif_w, no_box]) = (with("'mono.ttf'"), with("'serif.ttf'"));
    assert!(mono_w != serif_w && mono_box != no_box);
    assert_eq!(with("['mono.ttf', 'serif.ttf']"), [mono_w, mono_box]);
    assert_eq!(with("['serif.ttf', 'mono.ttf']"), [serif_w, mono_box]);

    game.write("data/interface.toml", "fonts.heading = 'mono.ttf'");
    game.write("data/languages/xx.toml", "title = 'X'\nfonts = 'serif.ttf'");
    assert_eq!(widths(&game.load().languages.translated[0].interface), [serif_w, mono_box]);
}
