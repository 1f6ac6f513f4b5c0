//! Culls a share of a frame's parts, for the camera and for each of the sun's maps.

use bytemuck::{Pod, Zeroable};
use glam::{FloatExt, Vec3};

use super::palette::Piece;
use super::poses::Sheaf;
use super::sight::Sight;
use crate::math::Bounds;
use crate::scene::{Drift, Extra, Frame, Paint};

/// As in `clearing.wgsl`.
const GIVES_WAY: f32 = 2.0;
/// Fighters but the player may be off by this many times the usual error, which their moving hides,
/// and by so many texels in a shadow, whose edge is softer than that.
const FIGHTER_SLACK: f32 = 1.3;
const FIGHTER_SHADOW_SLACK: f32 = 2.5;
/// An extra draws its own slack from this range, so that no line shows where a crowd's meshes change.
const EXTRA_SLACK: [f32; 2] = [1.0, 1.6];

/// What one copy of a part has of its own: the end of `Vertex` in `posing.wgsl`.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct Placement {
    first_matrix: u32,
    first_weight: u32,
    glow: Vec3,
    rim: f32,
    tint: [f32; 4],
    dissolve: [f32; 4],
    drift: Drift,
}

/// One copy of a part, in one pass.
pub struct Item {
    pub placement: Placement,
    /// Its sheaf, and its piece there.
    pub source: (u32, u32),
    pub kind: Kind,
    /// How far off, in its mesh's units, it may be drawn. It is infinite for a speck.
    pub tolerance: f32,
    /// Metres from the eye to its middle, and to its far side.
    pub distance: f32,
    pub reach: f32,
}

/// Equal for items that can share draws.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Kind(pub u32);

/// It is kept between pictures only for its allocations.
#[derive(Default)]
pub struct Sieve {
    /// For each sight.
    pub items: Vec<Vec<Item>>,
}

/// What all sieves read. The first sight is the camera's.
#[derive(Clone, Copy)]
pub struct Picture<'a> {
    pub frame: &'a Frame,
    pub sheaves: &'a [Sheaf],
    pub sights: &'a [Sight],
}

/// How a piece is shown.
#[derive(Clone, Copy)]
struct Showing {
    paint: Paint,
    has_rim: bool,
    gives_way: bool,
    /// Multiplies the error that it may have, for a fighter.
    slack: Option<f32>,
    drift: Drift,
    /// The drift of its shadow, if it has one.
    shadow: Option<Drift>,
}

impl Kind {
    fn of(piece: &Piece, fades: bool) -> Self {
        Self(piece.shape.serial << 2 | u32::from(piece.mirrored) << 1 | u32::from(fades))
    }

    pub fn is_mirrored(self) -> bool {
        self.0 & 2 != 0
    }

    /// Whether it is partly faded, burnt or seen through.
    pub fn fades(self) -> bool {
        self.0 & 1 != 0
    }
}

impl Sieve {
    pub fn clear(&mut self, sights: usize) {
        self.items.resize_with(sights, Vec::new);
        self.items.iter_mut().for_each(Vec::clear);
    }

    /// Pieces of the frame's own instances.
    pub fn add_own(&mut self, picture: Picture, pieces: std::ops::Range<usize>) {
        let sheaf = picture.frame.stills.len();
        for piece in pieces {
            let own =
                &picture.frame.instances[picture.sheaves[sheaf].palette.pieces[piece].instance];
            let showing = Showing {
                paint: Paint {
                    glow: own.glow,
                    tint: own.tint,
                    dissolve: own.dissolve,
                    hangers: own.tint,
                },
                has_rim: own.has_rim,
                gives_way: own.gives_way,
                slack: (own.has_rim && own.gives_way).then_some(FIGHTER_SLACK),
                drift: Drift::NONE,
                shadow: Some(Drift::NONE),
            };
            self.add(picture, (sheaf, piece), &showing);
        }
    }

    pub fn add_extra(&mut self, picture: Picture, extra: &Extra) {
        let Extra { stills, ref instances, drift, paint, feet, shadow, lot } = *extra;
        let shadow = (shadow > 0.0).then(|| drift.shrunk(feet, shadow));
        let slack = Some(EXTRA_SLACK[0].lerp(EXTRA_SLACK[1], lot));
        let palette = &picture.sheaves[stills].palette;
        for piece in palette.pieces_of(instances) {
            let is_body = palette.pieces[piece].instance == instances.start;
            let paint = if is_body { paint } else { paint.of_hangers() };
            let showing = Showing { paint, has_rim: true, gives_way: true, slack, drift, shadow };
            self.add(picture, (stills, piece), &showing);
        }
    }

    fn add(&mut self, picture: Picture, source: (usize, usize), showing: &Showing) {
        let (sheaf, Showing { paint, .. }) = (&picture.sheaves[source.0], showing);
        let piece = &sheaf.palette.pieces[source.1];
        if piece.bounds.is_empty() || paint.tint.w * (1.0 - paint.dissolve.w) <= 0.0 {
            return;
        }
        let item = |sight: &Sight, drift: Drift, bounds: &Bounds, gives_way: bool| {
            let (eye, size) = (sight.eye, bounds.size());
            let gap = eye.distance(eye.max(bounds.min).min(bounds.max));
            let unnoticed = showing.slack.map_or(sight.unnoticed(gap), |slack| {
                sight.unnoticed(gap * slack).max(sight.finest * FIGHTER_SHADOW_SLACK)
            });
            let scale = if size.max_element() < unnoticed { 0.0 } else { piece.scale };
            Item {
                placement: Placement {
                    first_matrix: (sheaf.matrices.start + piece.matrices.start) as u32,
                    first_weight: (sheaf.first_weight + piece.first_weight) as u32,
                    glow: paint.glow,
                    rim: f32::from(showing.has_rim) + f32::from(gives_way) * GIVES_WAY,
                    tint: paint.tint.into(),
                    dissolve: paint.dissolve.into(),
                    drift,
                },
                source: (source.0 as u32, source.1 as u32),
                kind: Kind::of(piece, gives_way || paint.tint.w < 1.0 || paint.dissolve.w > 0.0),
                tolerance: (unnoticed / (scale * drift.turn.length())).min(f32::INFINITY),
                distance: eye.distance(bounds.centre()),
                reach: ((bounds.centre() - eye).abs() + size / 2.0).length(),
            }
        };
        let mut passes = picture.sights.iter().zip(&mut self.items);
        let bounds = showing.drift.bounds(&piece.bounds);
        if let Some((camera, items)) = passes.next().filter(|(own, _)| own.takes_in(&bounds)) {
            let clearing = picture.frame.clearing.filter(|_| showing.gives_way);
            let is_in_the_way = clearing.is_some_and(|own| own.touches(camera.eye, &bounds));
            items.push(item(camera, showing.drift, &bounds, is_in_the_way));
        }
        // A shadow stays whole where its caster is seen through.
        if let Some(drift) = showing.shadow.filter(|_| paint.tint.w >= 0.5) {
            let bounds = drift.bounds(&piece.bounds);
            for (sun, items) in passes.filter(|(sun, _)| sun.takes_in(&bounds)) {
                items.push(item(sun, drift, &bounds, false));
            }
        }
    }
}
