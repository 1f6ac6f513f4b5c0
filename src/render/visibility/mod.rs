//! Decides what each pass draws, and at which level of detail (LOD).
//!
//! LODs are built once, when a model is uploaded. In every frame, [`culling`] finds the visible
//! parts, and [`draw_lists`] sorts them into draw calls.

pub mod culling;
pub mod draw_lists;
pub mod lod;
pub mod pass_view;
mod proxy_lod;
mod triangle_visibility;
