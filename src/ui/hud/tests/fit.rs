//! Nothing overlaps or leaves the canvas, in any window and at any interface scale.

use std::sync::Arc;

use egui::{Rect, Vec2, vec2};
use glam::Vec3;

use super::super::boss::BossBar;
use super::super::flair::FlairMeter;
use super::super::layout::{Layout, Needs};
use super::super::notices::Notices;
use super::super::skills::SkillRow;
use super::super::tally::Tally;
use super::super::vitals::Vitals;
use super::super::wounds::Health;
use super::super::{casting, goal, practice, telling};
use super::Easel;
use crate::content::Phrase;
use crate::sim::StyleDisplay;
use crate::sim::tests::lab::{DEMO, Lab};
use crate::ui::{Canvas, Controls};

const WINDOWS: [Vec2; 7] = [
    vec2(800.0, 600.0),
    vec2(1280.0, 1024.0),
    vec2(1280.0, 800.0),
    vec2(1280.0, 720.0),
    vec2(2560.0, 1080.0),
    vec2(3840.0, 2160.0),
    vec2(900.0, 1600.0),
];
const LONG: &str = "The Warden of the Seventh Bell, Who Keeps the Last Gate";

fn parts(layout: &Layout) -> Vec<Rect> {
    let Layout { vitals, tally, flair, banner, notices, skills, boss, prompt, cast, practice } =
        *layout;
    let always = [vitals, flair, banner, skills, cast].into_iter();
    always
        .chain(prompt)
        .chain(notices)
        .chain(tally)
        .chain(boss)
        .chain(practice.into_iter().flatten())
        .collect()
}

fn every_need(skills_width: f32) -> impl Iterator<Item = Needs> {
    (0..8).map(move |bits| Needs {
        skills_width,
        has_boss: bits & 1 > 0,
        has_tally: bits & 2 > 0,
        has_notices: true,
        has_prompt: true,
        is_practice: bits & 4 > 0,
    })
}

#[test]
fn no_two_places_overlap_and_all_are_on_the_canvas() {
    let mut easel = Easel::new(&Arc::default());
    for (pixels, step) in WINDOWS.into_iter().flat_map(|own| (0..=15).map(move |step| (own, step)))
    {
        (easel.pixels, easel.scale) = (pixels, 0.75 + 0.05 * step as f32);
        let whole = easel.ask(Canvas::rect);
        for needs in [0.0, 100.0, 350.0, 440.0, 3000.0].into_iter().flat_map(every_need) {
            let layout = Layout::new(whole.size(), needs);
            let parts = parts(&layout);
            for (index, part) in parts.iter().enumerate() {
                let is_clear = parts[..index].iter().all(|other| !other.intersects(*part));
                let is_sound = whole.contains_rect(*part) && !part.is_negative();
                assert!(is_clear && is_sound, "{part} in {whole} with {needs:?}: {layout:#?}");
            }
        }
    }
}

#[test]
fn a_larger_scale_makes_everything_larger() {
    let mut easel = Easel::new(&Arc::default());
    let heights = [0.75, 1.0, 1.5, f32::NAN, 99.0].map(|scale| {
        easel.scale = scale;
        easel.ask(|canvas| canvas.size.y)
    });
    assert_eq!(heights, [960.0, 720.0, 480.0, 960.0, 480.0]);
}

#[test]
fn every_part_keeps_to_its_place_with_the_longest_words() {
    let mut lab = Lab::knight();
    lab.tap("skill_1").run(90).tap("forward + crouch + primary + secondary").run(2);
    let (sim, fighters) = (&lab.sim, lab.sim.fighters());
    let player = fighters.get(sim.player()).unwrap();
    let health = Health { now: 0.9, lately: 1.0 };
    let prompt = "Walk with {move} and look with {look}. Tap {crouch}, {crouch}, {forward} to launch \
        a foe, and then {skill_5} to drain it.";
    let prompt = Phrase::parse(prompt, &DEMO.bindings.names).unwrap();
    let mut notices = Notices::default();
    (0..5).for_each(|index| notices.add(format!("{index} {LONG}")));
    (0..30).for_each(|_| notices.tick(sim));
    let themes =
        [(DEMO.interface.clone(), false), (DEMO.interface.clone(), true), (Arc::default(), true)];
    for (interface, is_on_pad) in themes {
        let (mut easel, controls) =
            (Easel::new(&interface), Controls { bindings: &DEMO.bindings, is_on_pad });
        let skills = SkillRow::of(&player, controls);
        for (pixels, scale) in
            WINDOWS.into_iter().flat_map(|own| [0.75, 1.0, 1.5].map(|scale| (own, scale)))
        {
            (easel.pixels, easel.scale) = (pixels, scale);
            let needs = every_need(skills.width()).last().unwrap();
            let layout = easel.ask(|canvas| Layout::new(canvas.size, needs));
            let check = |name: &str, place: Rect, draw: &dyn Fn(&Canvas, Rect)| {
                let bounds = easel.paint(|canvas| draw(canvas, place)).bounds;
                // Places are at least 4 apart, and an outline may take half of that.
                let fits = bounds.is_positive() && place.expand(2.0).contains_rect(bounds);
                assert!(fits, "{name} takes {bounds} of {place}, at {pixels} and {scale}");
            };
            check("vitals", layout.vitals, &|canvas, place| {
                Vitals { weapon: LONG, ..Vitals::of(&player, health, controls) }.draw(canvas, place)
            });
            check("tally", layout.tally.unwrap(), &|canvas, place| {
                Tally { wave: u32::MAX, score: u32::MAX }.draw(canvas, place)
            });
            for rank in ["S", "SSS", LONG] {
                let flair = StyleDisplay { combo: 99_999, rank: Some((0, rank)), fraction: 1.0 };
                check(rank, layout.flair, &|canvas, place| {
                    FlairMeter { flair, thrills: [1.0; 2] }.draw(canvas, place)
                });
            }
            check("boss", layout.boss.unwrap(), &|canvas, place| {
                BossBar { title: LONG, health, phases: vec![0.0, 1.0], pain: 1.0 }
                    .draw(canvas, place)
            });
            check("skills", layout.skills, &|canvas, place| skills.draw(canvas, place, &player));
            check("notices", layout.notices.unwrap(), &|canvas, place| notices.draw(canvas, place));
            check("cast", layout.cast, &|canvas, place| {
                casting::draw_bar(canvas, place, LONG, 1.0)
            });
            for text in [LONG.to_owned(), LONG.repeat(4)] {
                check("refusal", layout.cast, &|canvas, place| {
                    casting::draw_refusal(canvas, place, &text)
                });
            }
            for line in [LONG, ""] {
                check("banner", layout.banner, &|canvas, place| {
                    telling::draw_banner(canvas, place, [LONG, line], 100)
                });
            }
            check("prompt", layout.prompt.unwrap(), &|canvas, place| {
                telling::draw_prompt(canvas, place, &controls.spell(&prompt, &interface.words))
            });
            let [history, moves] = layout.practice.unwrap();
            check("history", history, &|canvas, place| {
                practice::draw_history(canvas, place, &player, controls)
            });
            check("moves", moves, &|canvas, place| {
                practice::draw_moves(canvas, place, sim, &player, controls)
            });
        }
    }
}

#[test]
fn the_goal_mark_stays_on_the_canvas_and_off_the_panels_and_points_the_way() {
    let mut easel = Easel::new(&DEMO.interface);
    easel.camera.position = Vec3::new(0.0, 2.0, -4.0);
    let needs = Needs { is_practice: false, ..every_need(350.0).last().unwrap() };
    for (pixels, scale) in [(WINDOWS[0], 1.5), (WINDOWS[3], 1.0), (WINDOWS[4], 0.75)] {
        (easel.pixels, easel.scale) = (pixels, scale);
        let (whole, layout) = easel.ask(|canvas| (canvas.rect(), Layout::new(canvas.size, needs)));
        for (degrees, height) in
            (0..360).step_by(10).flat_map(|own| [-9.0, 0.0, 9.0].map(|y| (own, y)))
        {
            let goal =
                crate::math::heading((degrees as f32).to_radians()) * 20.0 + Vec3::Y * height;
            let mark = easel.paint(|canvas| goal::draw(canvas, &layout, goal, Vec3::ZERO)).bounds;
            assert!(
                whole.contains_rect(mark) && !layout.covers(mark),
                "{goal} at {pixels}: {mark}"
            );
        }
        let layout = Layout { prompt: None, ..layout };
        let way = |goal| easel.ask(|canvas| goal::place(canvas, &layout, goal, Vec3::ZERO).1);
        assert_eq!(way(Vec3::Z * 20.0), None);
        assert!(way(Vec3::X * 20.0).unwrap().x < -0.9 && way(Vec3::Z * -20.0).unwrap().y > 0.9);
    }
}
