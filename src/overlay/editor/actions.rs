//! What the toolbar's buttons and the keys do to the selection.

use egui::{Event, Key, Modifiers};
use glam::{Quat, Vec3};

use super::document::Document;
use super::placement::{self, Motion};
use super::shape::Placed;
use super::snapping::Snapping;
use super::{Tools, viewport};
use crate::content::edit::{LevelEdit, LevelEntry};
use crate::math::Bounds;
use crate::scene::Camera;

pub fn handle_keys(
    egui: &egui::Context,
    document: &mut Document,
    tools: &mut Tools,
    camera: &mut Camera,
) {
    let press = |event: &Event| match *event {
        Event::Key { key, pressed: true, modifiers, .. } => Some((key, modifiers)),
        _ => None,
    };
    let presses: Vec<_> = egui.input(|input| input.events.iter().filter_map(press).collect());
    for (key, modifiers) in presses {
        handle_key(key, modifiers, document, tools, camera);
    }
}

fn handle_key(
    key: Key,
    Modifiers { command, shift, .. }: Modifiers,
    document: &mut Document,
    tools: &mut Tools,
    camera: &mut Camera,
) {
    let snapping = tools.snapping;
    // The arrows follow the world's axes that are nearest to the screen's.
    let right = camera.rotation * Vec3::NEG_X;
    let right = match right.x.abs() > right.z.abs() {
        true => Vec3::X * right.x.signum(),
        false => Vec3::Z * right.z.signum(),
    };
    let mut nudge = |direction: Vec3| perform(document, Motion::by(direction * snapping.grid));
    let degrees = if shift { snapping.angle } else { 90.0 };
    match (key, command, &mut tools.brush) {
        (Key::Z, true, _) if !shift => document.undo(),
        (Key::Z | Key::Y, true, _) => document.redo(),
        (Key::D, true, _) => duplicate(document, snapping),
        (Key::A, true, _) => {
            document.selection = document.entries().map(|(entry, _)| entry.path.clone()).collect();
        }
        (_, true, _) => {}
        (Key::Escape, _, Some(_)) => tools.brush = None,
        (Key::Escape, _, None) => document.selection.clear(),
        (Key::R, _, Some(brush)) => brush.yaw += degrees,
        (Key::R, _, None) => {
            let pivot = pivot(&document.originals(), snapping);
            perform(document, Motion { pivot, degrees, offset: Vec3::ZERO });
        }
        (Key::PageUp, _, Some(_)) => tools.height += snapping.grid,
        (Key::PageDown, _, Some(_)) => tools.height -= snapping.grid,
        (Key::PageUp, ..) => nudge(Vec3::Y),
        (Key::PageDown, ..) => nudge(Vec3::NEG_Y),
        (Key::ArrowRight, ..) => nudge(right),
        (Key::ArrowLeft, ..) => nudge(-right),
        (Key::ArrowUp, ..) => nudge(Vec3::Y.cross(right)),
        (Key::ArrowDown, ..) => nudge(right.cross(Vec3::Y)),
        (Key::Delete | Key::Backspace, ..) => delete(document),
        (Key::G, ..) => align_to_grid(document, snapping),
        (Key::F, ..) => look_at_selection(document, camera),
        (Key::T, ..) => {
            camera.rotation = viewport::top_down(camera);
            look_at_selection(document, camera);
        }
        _ => {}
    }
}

fn perform(document: &mut Document, motion: Motion) {
    document.set_draft(motion.apply(&document.originals()));
    document.save_draft();
}

/// The point that entries turn about. That of several is on the grid, so that they stay on it.
pub fn pivot(entries: &[(&LevelEntry, &Placed)], snapping: Snapping) -> Vec3 {
    let origins = Bounds::from_points(entries.iter().map(|(_, placed)| placed.origin));
    match entries {
        [] => Vec3::ZERO,
        [(_, only)] => only.origin,
        _ => snapping.horizontal(origins.centre().with_y(origins.min.y)),
    }
}

fn bounds<'a>(entries: impl IntoIterator<Item = (&'a LevelEntry, &'a Placed)>) -> Bounds {
    entries.into_iter().map(|(_, placed)| placed.world_bounds()).fold(Bounds::EMPTY, Bounds::union)
}

/// Puts a copy beside the selection, and selects it. Repeating this builds a row.
pub fn duplicate(document: &mut Document, snapping: Snapping) {
    let originals = document.originals();
    let (direction, width) = match originals[..] {
        [] => return,
        [(_, only)] if only.is_solid => {
            (Quat::from_rotation_y(only.yaw.to_radians()) * Vec3::X, only.shape.bounds.size().x)
        }
        _ => (Vec3::X, bounds(originals.iter().copied()).size().x),
    };
    let offset = direction * snapping.distance(width).max(snapping.grid);
    let copy = |(entry, _): &(&LevelEntry, &Placed)| {
        let mut copy = entry.duplicate();
        placement::translate(&mut copy, offset);
        copy
    };
    document.add(originals.iter().map(copy).collect());
}

pub fn delete(document: &mut Document) {
    let paths = document.selected().filter_map(|(entry, _)| entry.removal_path());
    let edits: Vec<_> = paths.map(LevelEdit::Remove).collect();
    if edits.is_empty() && !document.selection.is_empty() {
        document.report = Some(Err("Every level needs the player's start; move it instead".into()));
    } else if document.save(&edits) {
        document.selection.clear();
    }
}

/// Dragging moves by whole steps, so what is off the grid stays off it until this is done.
fn align_to_grid(document: &mut Document, snapping: Snapping) {
    let snapping = Snapping { is_on: true, ..snapping };
    let aligned = document.originals().into_iter().flat_map(|(entry, placed)| {
        let (pivot, degrees) = (placed.origin, snapping.degrees(placed.yaw) - placed.yaw);
        Motion { pivot, degrees, offset: snapping.horizontal(pivot) - pivot }
            .apply(&[(entry, placed)])
    });
    document.set_draft(aligned.collect());
    document.save_draft();
}

/// Fits the selection into the view, or the whole level if nothing is selected.
pub fn look_at_selection(document: &Document, camera: &mut Camera) {
    let bounds = match document.selection.is_empty() {
        true => bounds(document.entries()),
        false => bounds(document.selected()),
    };
    if !bounds.is_empty() {
        let radius = (bounds.size().length() / 2.0).max(3.0);
        let distance = radius / (camera.field_of_view / 2.0).sin();
        camera.position = bounds.centre() - camera.rotation * Vec3::Z * distance;
    }
}
