//! Pauses the fight while the level is edited, and resumes or restarts it afterwards.

use egui::{Button, Key, Ui};
use glam::{Quat, Vec3};

use super::document::Document;
use super::geometry::cast_ray;
use crate::content::{Id, Level};
use crate::overlay::DebugControls;
use crate::overlay::context::PanelContext;
use crate::scene::Camera;
use crate::sim::{FighterId, Sim};

/// The first view is from this many metres behind and above the player, if there is room.
const OVERVIEW_DISTANCE: f32 = 16.0;
/// The angles to try, in radians downwards and in order of preference.
const OVERVIEW_PITCHES: [f32; 4] = [0.8, 1.1, 1.4, 0.4];
/// The ground under the player may move by this many metres without a restart.
const FOOTING_TOLERANCE: f32 = 0.25;

#[derive(Clone, Copy, PartialEq)]
pub enum Exit {
    /// Start the level again.
    Play,
    Resume,
}

#[derive(Default)]
pub struct Playtest {
    /// How to give the fight back, as soon as the last edit has loaded.
    pub exit: Option<Exit>,
    hold: Option<Hold>,
    /// The editor's camera, which is kept while its level is played.
    view: Option<(Id<Level>, Camera)>,
}

struct Hold {
    /// The player whose footing is watched.
    viewer: FighterId,
    /// The controls to restore.
    was_paused: bool,
    free_camera: Option<Camera>,
    /// The player's footing when editing began, and now.
    footing: Option<[Footing; 2]>,
}

#[derive(Clone, Copy)]
struct Footing {
    position: Vec3,
    /// Metres from the player's chest down to the ground.
    drop: f32,
    is_buried: bool,
}

impl Playtest {
    pub fn is_holding(&self) -> bool {
        self.hold.is_some()
    }

    /// Starting a level resets the controls, so this is done again on every frame.
    pub fn hold(&mut self, sim: &Sim, viewer: FighterId, controls: &mut DebugControls) {
        let flown = controls.free_camera.filter(|_| self.is_holding());
        let (was_paused, free_camera) = (controls.is_paused, controls.free_camera);
        self.hold.get_or_insert(Hold { viewer, was_paused, free_camera, footing: None }).viewer =
            viewer;
        let level = sim.setup().level;
        let camera = match self.view.filter(|(viewed, _)| *viewed == level) {
            Some((_, kept)) => flown.unwrap_or(kept),
            None => overview(sim, viewer),
        };
        (self.view, controls.free_camera) = (Some((level, camera)), Some(camera));
        (controls.is_paused, controls.is_looping, controls.preview) = (true, false, None);
    }

    pub fn note_footing(&mut self, sim: &Sim, document: &Document) {
        let Some(hold) = &mut self.hold else { return };
        let Some(now) = Footing::of(sim, hold.viewer, document) else { return };
        // A player who is somewhere else has been started again.
        let first =
            hold.footing.map(|[first, _]| first).filter(|first| first.position == now.position);
        hold.footing = Some([first.unwrap_or(now), now]);
    }

    /// Whether editing has moved the ground from under the player, or put a piece where they stand.
    pub fn is_stranded(&self) -> bool {
        self.hold.as_ref().and_then(|hold| hold.footing).is_some_and(|[first, now]| {
            (first.drop - now.drop).abs() > FOOTING_TOLERANCE || now.is_buried && !first.is_buried
        })
    }

    /// Returns a notice, if the level starts again although the user asked to resume.
    pub fn release(
        &mut self,
        exit: Exit,
        sim: &Sim,
        document: Option<&Document>,
        controls: &mut DebugControls,
    ) -> Option<&'static str> {
        document.into_iter().for_each(|document| self.note_footing(sim, document));
        let (is_stranded, _) = (self.is_stranded(), self.exit.take());
        let hold = self.hold.take()?;
        match exit == Exit::Play || is_stranded {
            true => controls.start_level = Some(sim.setup().level),
            false => {
                (controls.is_paused, controls.free_camera) = (hold.was_paused, hold.free_camera)
            }
        }
        (exit == Exit::Resume && is_stranded)
            .then_some("The level has changed where the player stood, so it starts again")
    }

    pub fn show_buttons(&mut self, ui: &mut Ui, context: &PanelContext) {
        let can_play = context.file_status.errors.is_empty();
        let play = ui
            .add_enabled(can_play, Button::new("Play"))
            .on_hover_text("Play the level from its start (F5). F1 returns to the editor.")
            .on_disabled_hover_text("Fix the error first, or undo it");
        if play.clicked() || can_play && ui.input(|input| input.key_pressed(Key::F5)) {
            self.exit = Some(Exit::Play);
        }
        if ui
            .button("Resume")
            .on_hover_text("Carry on from where the fight was paused (F1)")
            .clicked()
        {
            self.exit = Some(Exit::Resume);
        }
    }
}

impl Footing {
    fn of(sim: &Sim, viewer: FighterId, document: &Document) -> Option<Self> {
        let fighters = sim.fighters();
        let player = fighters.get(viewer)?;
        let (position, chest) = (player.body.now.position, player.chest());
        Some(Self {
            position,
            drop: cast_ray(sim, chest, Vec3::NEG_Y).unwrap_or(f32::MAX),
            is_buried: document.entries().any(|(_, placed)| placed.encloses(chest)),
        })
    }
}

fn overview(sim: &Sim, viewer: FighterId) -> Camera {
    let start = sim.level().player;
    let (target, yaw) = (sim.fighters().get(viewer))
        .map_or((start.position, start.yaw), |player| (player.chest(), player.body.now.yaw));
    let candidates = OVERVIEW_PITCHES.map(|pitch| {
        let rotation = Quat::from_rotation_y(yaw) * Quat::from_rotation_x(pitch);
        let room = cast_ray(sim, target, rotation * Vec3::NEG_Z).map_or(f32::MAX, |hit| hit * 0.9);
        (room.min(OVERVIEW_DISTANCE), rotation)
    });
    let roomiest =
        candidates.into_iter().reduce(|best, next| if next.0 > best.0 { next } else { best });
    let (distance, rotation) = roomiest.unwrap_or_default();
    Camera { position: target - rotation * Vec3::Z * distance, rotation, ..Camera::default() }
}
