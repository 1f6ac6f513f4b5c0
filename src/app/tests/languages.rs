//! Tests that the chosen language reaches every text that is drawn.

use std::collections::BTreeSet;
use std::sync::Arc;

use clap::ValueEnum;
use egui::{Pos2, Rect, Shape, vec2};
use winit::keyboard::KeyCode::*;

use super::harness::{TestApp, game};
use crate::app::MenuPreview;
use crate::content::interface::{Translations, without_note};
use crate::content::languages::Language;
use crate::content::{AssetCache, Content, Files, Names, source_texts};
use crate::scene::{Camera, CameraAngles, Scene};
use crate::session::{InputSource, Session};
use crate::sim::Setup;
use crate::sim::tests::lab::Game;
use crate::ui::{Canvas, ControlScheme, Hud};

fn drawn_texts(context: &egui::Context, draw: impl FnMut(&egui::Context)) -> BTreeSet<String> {
    let screen_rect = Some(Rect::from_min_size(Pos2::ZERO, vec2(1280.0, 720.0)));
    let mut output = context.run_pass(egui::RawInput { screen_rect, ..Default::default() }, draw);
    output.textures_delta.clear();
    let text = |shape: Shape| match shape {
        Shape::Text(shape) => Some(shape.galley.text().to_owned()),
        _ => None,
    };
    output.shapes.into_iter().filter_map(|clipped| text(clipped.shape)).collect()
}

fn shows(app: &mut TestApp, text: &str) -> bool {
    let shell = &mut app.wait(30).shell;
    let draw = |context: &_| shell.draw_ui(context, &Camera::default(), &Default::default());
    drawn_texts(&egui::Context::default(), draw).contains(text)
}

fn bilingual_game() -> Game {
    let game = game();
    game.write("data/languages/de.toml", "title = 'Deutsch'\ntext.Settings = 'Optionen'");
    game
}

#[test]
fn the_setting_takes_effect_at_once_and_is_saved_and_outlasts_its_language() {
    let game = bilingual_game();
    let mut app = TestApp::at_title(&game);
    assert!(shows(app.keys(&[ArrowUp, ArrowUp, Enter]), "English"));
    assert!(shows(app.keys(&[ArrowRight]), "Optionen") && shows(&mut app, "Deutsch"));
    // Resetting the tab keeps the language.
    assert_eq!(app.keys(&[ArrowUp, Enter]).screen(), "reset");
    assert!(shows(app.keys(&[Enter]), "Optionen"));
    app.shell.close();
    assert!(shows(&mut TestApp::at_title(&game), "Optionen"));
    std::fs::remove_file(game.0.path().join("data/languages/de.toml")).unwrap();
    assert!(shows(&mut TestApp::at_title(&game), "Settings"));
}

#[test]
fn a_language_given_at_launch_is_not_saved_and_yields_to_the_setting() {
    let game = bilingual_game();
    let mut app = TestApp::at_title(&game);
    app.shell.profile.launch_language = Some("DE".into());
    assert!(shows(&mut app, "Optionen") && app.shell.profile.settings.language.is_none());
    assert!(shows(app.keys(&[ArrowUp, ArrowUp, Enter, ArrowRight]), "Settings"));
}

#[test]
fn the_notice_of_a_lost_pad_is_translated() {
    let game = game();
    game.write("data/languages/de.toml", "title = 'D'\ntext.'The pad was disconnected.' = 'Weg'");
    let mut app = TestApp::at_title(&game);
    app.shell.profile.settings.language = Some("de".into());
    app.buttons(&[gilrs::Button::DPadDown]).shell.pad_event(0, gilrs::EventType::Disconnected);
    assert!(shows(&mut app, "Weg"));
}

#[test]
fn a_reload_changes_the_words_and_a_note_tells_two_uses_apart() {
    let game = bilingual_game();
    game.write("data/menus.toml", "text = { settings = 'Go##options', quit = 'Go##away' }");
    let mut app = TestApp::at_title(&game);
    assert!(shows(&mut app, "Go") && !shows(&mut app, "Go##away"));
    app.shell.profile.settings.language = Some("de".into());
    let text = "title = 'Deutsch'\ntext = { 'Go##options' = 'Los', 'Go##away' = 'Fort' }";
    game.write("data/languages/de.toml", text);
    let names = app.play().session.sim.content().names.clone();
    let content = Arc::new(game.try_load(names).content.unwrap());
    assert!(!app.play().reload(content).unwrap());
    assert!(shows(&mut app, "Los") && shows(&mut app, "Fort"));
}

/// The demo, with one language that turns each letter of every source text into `ж`.
fn pseudo_translated_demo() -> Arc<Content> {
    let (loaded, sources) =
        Content::load_with_sources(&Files::Demo, Names::default(), &mut AssetCache::default());
    let mut content = loaded.content.unwrap();
    let translate = |text: &str| {
        let mut is_placeholder = false;
        let letters = without_note(text).chars().map(|letter| {
            is_placeholder = letter == '{' || is_placeholder && letter != '}';
            if letter.is_alphabetic() && !is_placeholder { 'ж' } else { letter }
        });
        (text.to_owned(), letters.collect())
    };
    let texts = source_texts(&content, &sources);
    let translations = Translations(texts.iter().map(|source| translate(&source.text)).collect());
    content.languages.translated = vec![Language {
        name: "pseudo".into(),
        title: "ж".into(),
        menu_text: content.menus.text.translated(&translations),
        interface: Arc::new(content.interface.translated(translations, &[])),
    }];
    Arc::new(content)
}

#[test]
fn every_text_that_the_demo_draws_can_be_translated() {
    let (content, context) = (pseudo_translated_demo(), egui::Context::default());
    let (language, mut drawn) = (&content.languages.translated[0], BTreeSet::new());
    for level in ["story", "horde", "training"] {
        let setup = Setup::of(content.find("level", &content.levels, level).unwrap());
        let mut session = Session::new(content.clone(), setup, InputSource::Bot).unwrap();
        let (mut scene, mut hud) = (Scene::default(), Hud::default());
        for tick in 1..=600 {
            session.step([session.idle_intent()]);
            let sim = &session.sim;
            scene.tick(sim);
            hud.tick(sim, sim.first_player());
            if tick % 20 != 0 {
                continue;
            }
            let camera = scene.frame(sim, 1.0, CameraAngles::of_viewer(sim, 1.0)).camera;
            let is_on_pad = tick % 40 == 0;
            drawn.extend(drawn_texts(&context, |context| {
                let canvas = Canvas::new(context, &camera, language.interface.clone(), 1.0);
                hud.draw(
                    &canvas,
                    sim,
                    sim.first_player(),
                    1.0,
                    ControlScheme { bindings: &content.bindings, is_on_pad },
                );
                for screen in MenuPreview::value_variants().iter().filter(|_| tick <= 40) {
                    (0..5).for_each(|tab| screen.draw(tab, &canvas, sim, language, is_on_pad));
                }
            }));
        }
    }
    // A stick's icon and a time such as `1s` have one letter.
    let has_word = |text: &&String| text.chars().filter(char::is_ascii_alphabetic).count() > 1;
    assert_eq!(drawn.iter().filter(has_word).collect::<Vec<_>>(), [""; 0]);
    assert!(drawn.len() > 100, "{drawn:?}");
}
