//! The pixels of the output that one view fills.

use glam::{UVec2, Vec2};

use crate::scene::Viewport;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct OutputArea {
    /// Which of the frame's views it is for, and how many there are.
    pub index: usize,
    pub count: usize,
    pub corner: [u32; 2],
    pub size: [u32; 2],
}

impl OutputArea {
    /// Equal viewports get equal sizes, so that all views can use the same render targets.
    pub fn new(viewport: Viewport, (index, count): (usize, usize), output: [u32; 2]) -> Self {
        let output = UVec2::from(output);
        let pixels = |fraction: Vec2| (fraction * output.as_vec2()).as_uvec2();
        let size = pixels(viewport.size).max(UVec2::ONE);
        let corner = pixels(viewport.corner).min(output.saturating_sub(size));
        Self { index, count, corner: corner.into(), size: size.into() }
    }
}
