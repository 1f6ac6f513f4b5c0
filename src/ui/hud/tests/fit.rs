//! Nothing overlaps or leaves the canvas, in any window and at any interface scale.

use std::sync::Arc;

use egui::{Rect, Vec2, vec2};
use glam::Vec3;

use super::TestWindow;
use crate::sim::StyleDisplay;
use crate::sim::tests::lab::{DEMO, Lab};
use crate::ui::canvas::TextSpan;
use crate::ui::hud::caption::Caption;
use crate::ui::hud::health_trail::{HealthDisplay, HealthTrails};
use crate::ui::hud::layout::{HudLayout, VisiblePanels};
use crate::ui::hud::markers::goal;
use crate::ui::hud::panels::boss_bar::BossBar;
use crate::ui::hud::panels::notices::Notices;
use crate::ui::hud::panels::skill_bar::SkillBar;
use crate::ui::hud::panels::style_meter::StyleMeter;
use crate::ui::hud::panels::vitals::VitalsPanel;
use crate::ui::hud::panels::wave_score::WaveScore;
use crate::ui::hud::panels::{banner, cast_bar, practice, prompt, subtitle};
use crate::ui::hud::parts::PartReader;
use crate::ui::phrase::Phrase;
use crate::ui::{Canvas, ControlScheme, Wording};

const WINDOW_SIZES: [Vec2; 8] = [
    vec2(800.0, 600.0),
    vec2(1280.0, 1024.0),
    vec2(1280.0, 800.0),
    vec2(1280.0, 720.0),
    vec2(2560.0, 1080.0),
    vec2(3840.0, 2160.0),
    vec2(900.0, 1600.0),
    vec2(640.0, 480.0),
];
const LONG_TEXT: &str = "The Warden of the Seventh Bell, Keeper of the Last Gate";

fn panel_areas(layout: &HudLayout) -> Vec<Rect> {
    layout.panels().chain([layout.banner, layout.cast_bar]).collect()
}

fn panel_combinations(skills_width: f32) -> impl Iterator<Item = VisiblePanels> {
    (0..8).map(move |bits| VisiblePanels {
        skills_width,
        has_boss: bits & 1 > 0,
        has_wave_score: bits & 2 > 0,
        has_notices: true,
        has_prompt: true,
        is_practice: bits & 4 > 0,
        ..VisiblePanels::default()
    })
}

/// With and without speech, and with no parts or far too many in each place.
fn with_parts(visible: VisiblePanels) -> impl Iterator<Item = VisiblePanels> {
    (0..64).map(move |bits: u32| {
        let height = |bit: u32| if bits >> bit & 1 > 0 { 5000.0 } else { 0.0 };
        VisiblePanels {
            has_speech: bits & 1 > 0,
            vitals_height: height(1),
            boss_parts_height: height(2),
            corner_heights: [3, 4, 5].map(height),
            ..visible
        }
    })
}

#[test]
fn no_two_panels_overlap_and_all_are_on_the_canvas() {
    let mut window = TestWindow::new(&Arc::default());
    for (size_in_pixels, step) in
        WINDOW_SIZES.into_iter().flat_map(|size| (0..=15).map(move |step| (size, step)))
    {
        (window.size_in_pixels, window.scale) = (size_in_pixels, 0.75 + 0.05 * step as f32);
        let screen = window.query(Canvas::rect);
        let combinations =
            [0.0, 100.0, 350.0, 440.0, 3000.0].into_iter().flat_map(panel_combinations);
        for visible in combinations.flat_map(with_parts) {
            let layout = HudLayout::new(screen.size(), visible);
            let panels = panel_areas(&layout);
            for (index, panel) in panels.iter().enumerate() {
                let is_clear = panels[..index].iter().all(|other| !other.intersects(*panel));
                let is_on_canvas = screen.contains_rect(*panel) && !panel.is_negative();
                assert!(
                    is_clear && is_on_canvas,
                    "{panel} in {screen} with {visible:?}: {layout:#?}"
                );
            }
        }
    }
}

#[test]
fn a_larger_scale_makes_everything_larger() {
    let mut window = TestWindow::new(&Arc::default());
    let heights = [0.75, 1.0, 1.5, f32::NAN, 99.0].map(|scale| {
        window.scale = scale;
        window.query(|canvas| canvas.size.y)
    });
    assert_eq!(heights, [960.0, 720.0, 480.0, 960.0, 480.0]);
}

#[test]
fn every_panel_stays_in_its_area_with_very_long_text() {
    let mut lab = Lab::knight();
    lab.tap("skill_1").run(90).tap("forward + crouch + primary + secondary").run(2);
    let (sim, fighters) = (&lab.sim, lab.sim.fighters());
    let viewer = fighters.get(sim.first_player()).unwrap();
    let health = HealthDisplay { current: 0.9, trail: 1.0 };
    let prompt = "Walk with {move} and look with {look}. Tap {crouch}, {crouch}, {forward} to launch \
        a foe, and then {skill_5} to drain it.";
    let prompt = Phrase::parse(prompt, &DEMO.bindings.names).unwrap();
    let mut notices = Notices::default();
    (0..5).for_each(|index| notices.add(Caption::new(format!("{index} {LONG_TEXT}"))));
    (0..30).for_each(|_| notices.tick(sim, viewer.id));
    let themes =
        [(DEMO.interface.clone(), false), (DEMO.interface.clone(), true), (Arc::default(), true)];
    for (interface, is_on_pad) in themes {
        let (mut window, controls) =
            (TestWindow::new(&interface), ControlScheme { bindings: &DEMO.bindings, is_on_pad });
        let skills = SkillBar::new(&viewer, controls);
        let key_labels = &Default::default();
        let wording =
            Wording { sim, interface: &interface, key_labels, controls, viewer: viewer.id };
        let reader = PartReader { wording, trails: &HealthTrails::default() };
        for (size_in_pixels, scale) in
            WINDOW_SIZES.into_iter().flat_map(|size| [0.75, 1.0, 1.5].map(|scale| (size, scale)))
        {
            (window.size_in_pixels, window.scale) = (size_in_pixels, scale);
            let visible = panel_combinations(skills.width()).last().unwrap();
            let layout = window.query(|canvas| HudLayout::new(canvas.size, visible));
            let check = |name: &str, area: Rect, draw: &dyn Fn(&Canvas, Rect)| {
                let bounds = window.paint(|canvas| draw(canvas, area)).bounds;
                // Areas are at least 4 units apart, and an outline may use half of that gap.
                let fits = bounds.is_positive() && area.expand(2.0).contains_rect(bounds);
                assert!(fits, "{name} takes {bounds} of {area}, at {size_in_pixels} and {scale}");
            };
            check("vitals", layout.vitals, &|canvas, area| {
                VitalsPanel { weapon: LONG_TEXT, ..VitalsPanel::new(&viewer, reader, area.width()) }
                    .draw(canvas, area)
            });
            check("wave and score", layout.wave_score.unwrap(), &|canvas, area| {
                WaveScore { wave: u32::MAX, score: u32::MAX }.draw(canvas, area)
            });
            for rank in ["S", "SSS", LONG_TEXT] {
                let display = StyleDisplay { combo: 99_999, rank: Some((0, rank)), fraction: 1.0 };
                check(rank, layout.style_meter, &|canvas, area| {
                    StyleMeter { display, rank_pulse: 1.0, combo_pulse: 1.0 }.draw(canvas, area)
                });
            }
            check("boss", layout.boss.unwrap(), &|canvas, area| {
                BossBar {
                    title: LONG_TEXT,
                    health,
                    phases: vec![0.0, 1.0],
                    pain: 1.0,
                    icons: Vec::new(),
                }
                .draw(canvas, area)
            });
            check("skills", layout.skills, &|canvas, area| skills.draw(canvas, area, &viewer));
            check("notices", layout.notices.unwrap(), &|canvas, area| {
                notices.draw(canvas, area, &wording)
            });
            check("cast", layout.cast_bar, &|canvas, area| {
                cast_bar::draw_bar(canvas, area, LONG_TEXT, 1.0)
            });
            for text in [LONG_TEXT.to_owned(), LONG_TEXT.repeat(4)] {
                check("refusal", layout.cast_bar, &|canvas, area| {
                    cast_bar::draw_refusal(canvas, area, &text)
                });
            }
            for line in [LONG_TEXT, ""] {
                check("banner", layout.banner, &|canvas, area| {
                    banner::draw(canvas, area, LONG_TEXT, line, 100)
                });
            }
            check("prompt", layout.prompt.unwrap(), &|canvas, area| {
                prompt::draw(canvas, area, &controls.phrase_spans(&prompt, &interface.words))
            });
            let speech = LONG_TEXT.repeat(40);
            for spans in
                [controls.phrase_spans(&prompt, &interface.words), vec![TextSpan::Text(&speech)]]
            {
                check("speech", layout.prompt.unwrap(), &|canvas, area| {
                    subtitle::draw(canvas, area, LONG_TEXT, &spans)
                });
            }
            let [history, moves] = layout.practice.unwrap();
            check("history", history, &|canvas, area| {
                practice::draw_input_history(canvas, area, &viewer, controls)
            });
            check("moves", moves, &|canvas, area| {
                practice::draw_move_list(canvas, area, sim, &viewer, controls)
            });
        }
    }
}

#[test]
fn the_goal_marker_stays_on_the_canvas_avoids_panels_and_points_at_the_goal() {
    let mut window = TestWindow::new(&DEMO.interface);
    window.camera.position = Vec3::new(0.0, 2.0, -4.0);
    let visible = VisiblePanels { is_practice: false, ..panel_combinations(350.0).last().unwrap() };
    for (size_in_pixels, scale) in
        [(WINDOW_SIZES[0], 1.5), (WINDOW_SIZES[3], 1.0), (WINDOW_SIZES[4], 0.75)]
    {
        (window.size_in_pixels, window.scale) = (size_in_pixels, scale);
        let (screen, layout) =
            window.query(|canvas| (canvas.rect(), HudLayout::new(canvas.size, visible)));
        for (degrees, height) in
            (0..360).step_by(10).flat_map(|degrees| [-9.0, 0.0, 9.0].map(|y| (degrees, y)))
        {
            let goal =
                crate::math::yaw_direction((degrees as f32).to_radians()) * 20.0 + Vec3::Y * height;
            let marker =
                window.paint(|canvas| goal::draw(canvas, &layout, goal, Vec3::ZERO)).bounds;
            assert!(
                screen.contains_rect(marker) && !layout.overlaps(marker),
                "{goal} at {size_in_pixels}: {marker}"
            );
        }
        let layout = HudLayout { prompt: None, ..layout };
        let arrow = |goal| {
            window.query(|canvas| goal::place_marker(canvas, &layout, goal, Vec3::ZERO).arrow)
        };
        assert_eq!(arrow(Vec3::Z * 20.0), None);
        assert!(arrow(Vec3::X * 20.0).unwrap().x < -0.9 && arrow(Vec3::Z * -20.0).unwrap().y > 0.9);
    }
}
