//! A drag with the left button. Each frame works from the saved entries, so errors do not add up.

use std::collections::BTreeSet;

use egui::{Pos2, Rect};
use glam::Vec3;

use super::handles::Handle;
use super::{Pointer, picking};
use crate::content::edit::{KeyPath, LevelEntry};
use crate::math::yaw_of;
use crate::overlay::editor::document::Document;
use crate::overlay::editor::placement::{self, Motion};
use crate::overlay::editor::{Tools, actions};

/// Resizing stops at this many metres.
const MIN_SIZE: f32 = 0.05;

pub enum Gesture {
    /// Moves the selection horizontally, by a point that was grabbed.
    Slide {
        grabbed: Vec3,
    },
    Handle {
        handle: Handle,
        start: Pos2,
    },
    /// Selects whatever has its origin in a rectangle, besides what was `kept`.
    Marquee {
        corners: [Pos2; 2],
        kept: BTreeSet<KeyPath>,
    },
    /// Draws with the brush.
    Stroke {
        from: Vec3,
    },
}

impl Gesture {
    pub(super) fn begin(
        start: Pos2,
        handle: Option<Handle>,
        pointer: &Pointer,
        document: &mut Document,
        tools: &Tools,
    ) -> Option<Self> {
        if let Some(brush) = &tools.brush {
            return Some(Self::Stroke {
                from: picking::point_for_brush(start, pointer, brush, tools.height)?,
            });
        }
        if let Some(handle) = handle {
            return Some(Self::Handle { handle, start });
        }
        let Some((path, point)) =
            picking::entry_at(start, pointer, document).filter(|_| !pointer.toggles)
        else {
            let kept = if pointer.toggles { document.selection.clone() } else { BTreeSet::new() };
            return Some(Self::Marquee { corners: [start; 2], kept });
        };
        if !document.selection.contains(&path) {
            document.select(Some(path), false);
        }
        Some(Self::Slide { grabbed: pointer.view.on_plane(start, point.y)? })
    }

    /// Follows the pointer. Returns what a stroke would add.
    pub(super) fn update(
        &mut self,
        at: Pos2,
        pointer: &Pointer,
        document: &mut Document,
        tools: &Tools,
    ) -> Option<LevelEntry> {
        let (view, snapping) = (&pointer.view, pointer.snapping);
        match self {
            Self::Stroke { from } => {
                let to = snapping.horizontal(view.on_plane(at, from.y)?);
                return Some(tools.brush.as_ref()?.stroke(*from, to, snapping));
            }
            Self::Marquee { corners, kept } => {
                corners[1] = at;
                let area = Rect::from_points(corners);
                let inside = document.entries().filter(|(_, placed)| {
                    view.project(placed.origin).is_some_and(|origin| area.contains(origin))
                });
                document.selection =
                    inside.map(|(entry, _)| entry.path.clone()).chain(kept.clone()).collect();
            }
            Self::Slide { grabbed } => {
                let mut offset = snapping.horizontal(view.on_plane(at, grabbed.y)? - *grabbed);
                let originals = document.originals();
                if let [(entry, placed)] = originals[..]
                    && placement::stands(entry)
                    && offset != Vec3::ZERO
                    && let Some(ground) = picking::ground_near(pointer, placed.origin + offset)
                {
                    offset.y = ground - placed.origin.y;
                }
                document.set_draft(Motion::by(offset).apply(&originals));
            }
            Self::Handle { handle, start } => {
                let dragged = drag_handle(*handle, [*start, at], pointer, document, tools)?;
                document.set_draft(dragged);
            }
        }
        None
    }
}

fn drag_handle(
    handle: Handle,
    [start, at]: [Pos2; 2],
    Pointer { view, snapping, .. }: &Pointer,
    document: &Document,
    tools: &Tools,
) -> Option<Vec<LevelEntry>> {
    let originals = document.originals();
    let pivot = actions::pivot(&originals, tools.snapping);
    let travel = |point: Vec3, direction: Vec3| {
        Some(
            snapping
                .distance(view.along(at, point, direction)? - view.along(start, point, direction)?),
        )
    };
    Some(match handle {
        Handle::Arrow(axis) => {
            Motion::by(Vec3::AXES[axis] * travel(pivot, Vec3::AXES[axis])?).apply(&originals)
        }
        Handle::Ring => {
            let bearing = |at| Some(yaw_of(view.on_plane(at, pivot.y)? - pivot).to_degrees());
            let degrees = snapping.degrees(bearing(at)? - bearing(start)?);
            Motion { pivot, degrees, offset: Vec3::ZERO }.apply(&originals)
        }
        Handle::Face { axis, side } => {
            let &(entry, placed) = originals.first()?;
            let (mut entry, old) = (entry.clone(), placement::size(entry)?);
            let outwards = placed.frame().transform_vector3(Vec3::AXES[axis] * side);
            let mut size = old;
            size[axis] += travel(placed.origin + Vec3::Y * old.y / 2.0, outwards)?;
            let least = if snapping.is_on { snapping.grid } else { MIN_SIZE };
            size[axis] = size[axis].max(least.min(old[axis]));
            placement::set_size(&mut entry, size);
            // The opposite face stays where it is.
            placement::translate(&mut entry, outwards.with_y(0.0) * (size - old)[axis] / 2.0);
            vec![entry]
        }
    })
}
