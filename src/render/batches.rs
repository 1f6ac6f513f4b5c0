//! Groups a frame's parts, so that all like copies of a primitive are one draw.

use std::cmp::Reverse;
use std::ops::Range;
use std::sync::Arc;

use rayon::prelude::*;

use super::models::{Drawable, Shape};
use super::pipelines::Stage;
use super::sieve::{Item, Picture, Placement, Sieve};
use crate::content::model::Topology;

/// Past this many draws, blended parts are in order only among copies of one primitive.
const MAX_BLENDED_DRAWS: usize = 48;
/// Pieces or extras that one thread takes at a time.
const SHARE: usize = 512;

/// One draw call.
pub struct Batch {
    drawable: Arc<Drawable>,
    indices: Range<u32>,
    fades: bool,
    /// In [`Batches::placements`].
    placements: Range<u32>,
    /// Metres from the eye to the far side of its first copy.
    reach: f32,
}

/// A picture's draws. It is kept between pictures only for its allocations.
#[derive(Default)]
pub struct Batches {
    pub placements: Vec<Placement>,
    /// Nearest first, so that what is hidden is not shaded.
    pub opaque: Vec<Batch>,
    /// Farthest first.
    pub blended: Vec<Batch>,
    /// For each cascade.
    pub casters: Vec<Vec<Batch>>,
    /// The copies of parts that the camera sees.
    pub seen: usize,
    sieves: Vec<Sieve>,
}

/// An item, and what it is sorted by: its kind, and then its tolerance.
type Ranked<'a> = (u64, &'a Item);

impl Batches {
    pub fn gather(&mut self, picture: Picture) {
        let mut sieves = std::mem::take(&mut self.sieves);
        let used = sift(&mut sieves, picture);
        let ranked = |sight: usize| {
            let items = used.iter().map(|sieve| &sieve.items[sight]);
            let mut ranked = Vec::with_capacity(items.clone().map(Vec::len).sum());
            let rank =
                |item: &Item| u64::from(item.kind.0) << 32 | u64::from(item.tolerance.to_bits());
            ranked.extend(items.flatten().map(|item| (rank(item), item)));
            ranked.sort_unstable_by_key(|(rank, _)| *rank);
            ranked
        };
        let passes: Vec<Vec<Ranked>> =
            (0..picture.sights.len()).into_par_iter().map(ranked).collect();

        self.placements.clear();
        if let Some((camera, cascades)) = passes.split_first() {
            self.seen = camera.len();
            self.opaque = self.merge(picture, camera, |drawable| !drawable.style.blended);
            self.opaque.sort_by(|a, b| a.reach.total_cmp(&b.reach));
            self.blended = self.merge_blended(picture, camera);
            let casts = |drawable: &Drawable| drawable.style.casts();
            self.casters = cascades.iter().map(|own| self.merge(picture, own, casts)).collect();
        }
        self.sieves = sieves;
    }

    /// A part's primitives share its placements, and each cuts them where its own levels change.
    fn merge(
        &mut self,
        picture: Picture,
        items: &[Ranked],
        is_in: fn(&Drawable) -> bool,
    ) -> Vec<Batch> {
        let mut batches = Vec::new();
        for copies in runs(items) {
            let first = self.placements.len();
            self.placements.extend(copies.iter().map(|(_, item)| item.placement));
            for drawable in shape(picture, copies[0].1).drawables.iter().filter(|own| is_in(own)) {
                let mut done = 0;
                while let Some((_, item)) = copies.get(done)
                    && let Some(level) = drawable.level(item.tolerance)
                {
                    let is_alike = |(_, own): &Ranked| drawable.level(own.tolerance) == Some(level);
                    let (start, end) = (done, done + copies[done..].partition_point(is_alike));
                    batches.push(Batch::new((drawable, level, item), first + start..first + end));
                    done = end;
                }
            }
        }
        batches
    }

    fn merge_blended(&mut self, picture: Picture, items: &[Ranked]) -> Vec<Batch> {
        let mut layers = Vec::new();
        for copies in runs(items) {
            let drawables = shape(picture, copies[0].1).drawables.iter();
            for drawable in drawables.filter(|drawable| drawable.style.blended) {
                let layer = |&(_, item): &Ranked<'_>| drawable.level(item.tolerance);
                layers.extend(copies.iter().filter_map(|own| Some((drawable, layer(own)?, own.1))));
            }
        }
        let kind = |&(drawable, level, item): &(&Arc<Drawable>, usize, &Item)| {
            (drawable.serial, Reverse(level), item.kind.is_mirrored())
        };
        layers.sort_by(|a, b| b.2.distance.total_cmp(&a.2.distance));
        if layers.chunk_by(|a, b| kind(a) == kind(b)).count() > MAX_BLENDED_DRAWS {
            layers.sort_by_key(kind);
        }
        let batch = |copies: &[(&Arc<Drawable>, usize, &Item)]| {
            let first = self.placements.len();
            self.placements.extend(copies.iter().map(|(_, _, item)| item.placement));
            Batch::new(copies[0], first..self.placements.len())
        };
        layers.chunk_by(|a, b| kind(a) == kind(b)).map(batch).collect()
    }
}

/// Returns the sieves that it has filled.
fn sift<'a>(sieves: &'a mut Vec<Sieve>, picture: Picture) -> &'a [Sieve] {
    let pieces = picture.sheaves.last().map_or(0, |own| own.palette.pieces.len());
    let extras = &picture.frame.extras;
    let count = pieces.max(extras.len()).div_ceil(SHARE);
    sieves.resize_with(sieves.len().max(count), Sieve::default);
    sieves[..count].par_iter_mut().enumerate().for_each(|(index, sieve)| {
        let share = |all: usize| all.min(index * SHARE)..all.min((index + 1) * SHARE);
        sieve.clear(picture.sights.len());
        sieve.add_own(picture, share(pieces));
        extras[share(extras.len())].iter().for_each(|extra| sieve.add_extra(picture, extra));
    });
    &sieves[..count]
}

/// Each run of one kind.
fn runs<'a, 'b>(items: &'a [Ranked<'b>]) -> impl Iterator<Item = &'a [Ranked<'b>]> {
    items.chunk_by(|a, b| a.0 >> 32 == b.0 >> 32)
}

fn shape<'a>(picture: Picture<'a>, item: &Item) -> &'a Shape {
    &picture.sheaves[item.source.0 as usize].palette.pieces[item.source.1 as usize].shape
}

impl Batch {
    fn new((drawable, level, first): (&Arc<Drawable>, usize, &Item), copies: Range<usize>) -> Self {
        Self {
            drawable: drawable.clone(),
            indices: drawable.levels.indices(level, first.kind.is_mirrored()),
            fades: first.kind.fades(),
            placements: copies.start as u32..copies.end as u32,
            reach: first.reach,
        }
    }

    /// Groups 0 and 1 and the placements must be bound.
    pub fn draw(&self, pass: &mut wgpu::RenderPass, stage: Stage) {
        let drawable = &self.drawable;
        let Some(pipelines) = &drawable.pipelines[stage as usize] else { return };
        pass.set_pipeline(&pipelines[usize::from(self.fades)]);
        pass.set_bind_group(2, &drawable.material, &[]);
        pass.set_bind_group(3, &drawable.morphs, &[]);
        pass.set_vertex_buffer(0, drawable.vertices.slice(..));
        pass.set_index_buffer(drawable.indices.slice(..), wgpu::IndexFormat::Uint32);
        pass.draw_indexed(self.indices.clone(), 0, self.placements.clone());
    }

    pub fn triangles(&self) -> u64 {
        let is_solid = self.drawable.style.topology == Topology::Triangles;
        u64::from(is_solid) * (self.indices.len() / 3 * self.placements.len()) as u64
    }
}
