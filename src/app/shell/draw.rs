//! Draws the UI over each frame: the HUD or a menu, the debugger, and errors or notices.

use super::Shell;
use crate::app::menus::MenuStack;
use crate::app::play::Gameplay;
use crate::app::storage::profile::Profile;
use crate::overlay::{FileStatus, NetworkStatus, PanelContext};
use crate::render::RenderStats;
use crate::scene::{Camera, Viewport};
use crate::ui::{self, Canvas, ControlScheme};

/// How long a failed rule is shown in a game whose files cannot be edited.
const FAILURE_SECONDS: f32 = 10.0;

/// Counts down from the latest failure of a rule.
#[derive(Default)]
pub(super) struct FailureTimer {
    count: usize,
    seconds_left: f32,
}

impl FailureTimer {
    pub fn follow(&mut self, count: usize, seconds: f32) {
        let has_grown = count > std::mem::replace(&mut self.count, count);
        self.seconds_left = if has_grown { FAILURE_SECONDS } else { self.seconds_left - seconds };
    }
}

impl Shell {
    pub fn draw_ui(&mut self, context: &egui::Context, camera: &Camera, stats: &RenderStats) {
        let Self {
            live,
            menus,
            offers,
            select,
            menu_operator,
            profile,
            debugger,
            voices,
            fade_opacity,
            ..
        } = self;
        let language = live.play.as_ref().map(|play| profile.language(play.session.sim.content()));
        let interface = language.map(|language| language.interface.clone());
        let scale = profile.settings.display.scale();
        let mut canvas = Canvas::new(context, camera, interface.unwrap_or_default(), scale);
        canvas.key_labels = profile.hardware.key_labels.clone();
        if *fade_opacity > 0.0 {
            canvas.rounded_rect(
                canvas.rect().expand(2.0),
                0.0,
                egui::Color32::BLACK.gamma_multiply(*fade_opacity),
            );
        }
        let notice = live.notice().map(str::to_owned);
        let (is_watching, notice) = (live.is_watching(), notice.as_deref());
        let file_status =
            FileStatus { is_watching, errors: &live.errors, warnings: &live.warnings, notice };
        if let Some(play) = &mut live.play {
            play.aspect = (canvas.size.x / canvas.size.y.max(1.0)).clamp(0.1, 10.0);
            if let Some(first) = play.views.first_mut() {
                first.camera = *camera;
            }
            let (alpha, sim) = (play.alpha(), &play.session.sim);
            if debugger.is_open {
                let fight = (play.visible_sim(), &play.scene);
                debugger.draw_gizmos(
                    (&canvas, camera),
                    &profile.layout.gizmos,
                    fight,
                    (alpha, play.is_previewing_move()),
                );
            }
            let is_editing = debugger.is_editing();
            if let Some(select) = select.as_mut().filter(|_| !is_editing) {
                select.draw(&canvas, play, profile);
            } else if menus.is_open() && !is_editing {
                menus.draw(&canvas, sim, profile, play.people.input(*menu_operator).is_on_pad);
                draw_menu_owners(&canvas, play, menus);
            } else if !play.is_previewing_move() && !is_editing {
                draw_huds_and_offers(&canvas, play, offers, profile);
                draw_connection(&canvas, play, profile);
            }
            if debugger.is_open {
                let (voices, panels) = (voices.as_deref(), play.panel_context(stats, &live.files));
                debugger.draw(
                    context,
                    &mut profile.layout,
                    PanelContext { file_status, voices, camera: *camera, ..panels },
                );
            }
        }
        self.drops.draw(context, live.play.as_ref().map(|play| &**play.session.sim.content()));
        let canvas = canvas.in_front();
        // The debugger shows errors and notices itself, clear of its panels.
        let is_debugged = debugger.is_open && live.play.is_some();
        let failures = live.play.as_ref().map_or(&[][..], |play| play.session.failures());
        let shows_failures = !is_debugged && (is_watching || self.failures.seconds_left > 0.0);
        if shows_failures && live.errors.is_empty() && stats.shader_problem.is_none() {
            ui::draw_failures(&canvas, failures);
        }
        if !live.errors.is_empty() && !is_debugged {
            let heading = match live.play {
                Some(_) => "The game continues with the last files that loaded. Fix this and save:",
                None => "The game starts as soon as you fix this and save:",
            };
            ui::draw_problems(&canvas, &live.errors, heading);
        } else if let Some(problem) = &stats.shader_problem {
            let heading = "The last shaders that worked stay in use. Fix this and save:";
            ui::draw_problems(&canvas, std::slice::from_ref(problem), heading);
        } else if let Some(notice) = notice.filter(|_| !is_debugged) {
            ui::draw_notice(&canvas, notice);
        } else if !debugger.is_open && live.play.as_ref().is_some_and(Gameplay::is_debugger_driving)
        {
            ui::draw_notice(&canvas, "The debugger is controlling the fight. Press F1 to open it.");
        }
    }
}

/// A person's offer takes the place of their HUD, in their own part of the window.
fn draw_huds_and_offers(
    canvas: &Canvas,
    play: &Gameplay,
    offers: &mut [MenuStack],
    profile: &Profile,
) {
    let (sim, people) = (&play.session.sim, play.people.all());
    let person_of = |viewer| people.iter().find(|person| person.fighter(sim) == Some(viewer));
    play.huds.draw(canvas, (sim, play.alpha()), &play.views, |viewer| {
        let person = person_of(viewer);
        let input = play.people.input(person.or(people.first()).map(|person| person.number));
        let is_choosing = person.is_some_and(|person| offers[person.number].is_open());
        (ControlScheme { bindings: &input.bindings, is_on_pad: input.is_on_pad }, is_choosing)
    });
    let viewers = play.scene.viewers(sim);
    for (index, &viewer) in viewers.iter().enumerate() {
        let Some(person) = person_of(viewer).filter(|it| offers[it.number].is_open()) else {
            continue;
        };
        let canvas = canvas.in_viewport(Viewport::split(index, viewers.len(), canvas.aspect()));
        offers[person.number].draw(&canvas, sim, profile, person.input.is_on_pad);
        if let Some(slot) = person.slot.filter(|_| viewers.len() > 1) {
            canvas.player_badge(egui::pos2(26.0, 26.0), 14.0, slot);
        }
    }
}

fn draw_connection(canvas: &Canvas, play: &Gameplay, profile: &Profile) {
    if let NetworkStatus::Guest(statistics) = play.network.status()
        && profile.settings.display.show_connection
    {
        let text = &profile.language(play.session.sim.content()).menu_text;
        let milliseconds = statistics.traffic.round_trip.as_millis().to_string();
        let round_trip = text.round_trip.replace("{}", &milliseconds);
        let rollback = text.rollback.replace("{}", &statistics.predicted_ticks.to_string());
        match statistics.traffic.round_trip.is_zero() {
            true => ui::draw_connection(canvas, &rollback),
            false => ui::draw_connection(canvas, &format!("{round_trip}   {rollback}")),
        }
    }
}

/// Among several people, it shows whose menu this is.
fn draw_menu_owners(canvas: &Canvas, play: &Gameplay, menus: &MenuStack) {
    let people = play.people.all().iter().rev().filter(|_| play.people.all().len() > 1);
    let owners = people.filter(|it| menus.is_for_everybody() || it.number == menus.user.number);
    for (index, person) in owners.enumerate() {
        let centre = egui::pos2(canvas.size.x - 40.0 * (index + 1) as f32, 36.0);
        canvas.player_badge(centre, 16.0, person.slot.unwrap_or(person.number));
    }
}
