//! Culls a frame's parts and groups them, so that all like copies of a primitive are one draw.

use std::ops::Range;
use std::sync::Arc;

use bytemuck::{Pod, Zeroable};
use glam::{Affine3A, Mat4, Vec3, Vec4};

use super::frustum::Sight;
use super::models::{Drawable, Models};
use super::pipelines::Stage;
use crate::anim::Bounds;
use crate::content::model::{Part, Topology};
use crate::scene::{Frame, Instance};

/// Past this many draws, blended parts are in order only among copies of one primitive.
const MOST_BLENDED_DRAWS: usize = 48;

/// As in `clearing.wgsl`.
const GIVES_WAY: f32 = 2.0;

/// What one copy of a primitive has of its own: the end of `Vertex` in `posing.wgsl`.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct Placement {
    first_matrix: u32,
    first_weight: u32,
    glow: Vec3,
    rim: f32,
    tint: [f32; 4],
    dissolve: [f32; 4],
}

/// One draw call.
pub struct Batch {
    drawable: Arc<Drawable>,
    indices: Range<u32>,
    /// Whether any of its copies is partly faded, burnt or seen through.
    fades: bool,
    /// In [`Batches::placements`].
    placements: Range<u32>,
    /// Metres from the eye to the far side of its first copy.
    reach: f32,
}

/// One copy of a part that the camera or the sun may see.
struct Placed<'a> {
    drawables: &'a [Arc<Drawable>],
    placement: Placement,
    mirrored: bool,
    /// It may stand between the camera and the player.
    is_in_the_way: bool,
    bounds: Bounds,
    /// Metres from the eye to its nearest point, and in one of its mesh's units.
    distance: f32,
    scale: f32,
}

/// One primitive of a placed part, in one pass.
struct Item<'a> {
    /// Equal for items that can share a draw.
    kind: u64,
    level: usize,
    gives_way: bool,
    drawable: &'a Arc<Drawable>,
    placed: &'a Placed<'a>,
}

/// A picture's draws. It is kept between pictures only for its allocations.
#[derive(Default)]
pub struct Batches {
    /// The three rows of each transform.
    pub matrices: Vec<[Vec4; 3]>,
    pub placements: Vec<Placement>,
    /// Nearest first, so that what is hidden is not shaded.
    pub opaque: Vec<Batch>,
    /// Farthest first.
    pub blended: Vec<Batch>,
    /// For each cascade.
    pub casters: Vec<Vec<Batch>>,
}

impl Batches {
    pub fn gather(&mut self, models: &Models, frame: &Frame, camera: &Sight, cascades: &[Sight]) {
        self.matrices.clear();
        self.placements.clear();
        let (mut placed, eye) = (Vec::new(), camera.eye);
        for instance in frame.instances.iter().filter(|instance| instance.presence() > 0.0) {
            let joints = &frame.joints[instance.joints.clone()];
            let parts = instance.model.parts.iter().zip(models.parts(&instance.model));
            for (part, drawables) in parts.filter(|(part, _)| instance.shows(part)) {
                let sway = drawables.iter().map(|drawable| drawable.sway).fold(0.0, f32::max);
                let bounds = part.loose_bounds(joints).grown(Vec3::splat(sway));
                let mut sights = [camera].into_iter().chain(cascades);
                if !bounds.is_empty() && sights.any(|sight| sight.takes_in(&bounds)) {
                    let clearing = frame.clearing.filter(|_| instance.gives_way);
                    placed.push(Placed {
                        is_in_the_way: clearing.is_some_and(|own| own.touches(eye, &bounds)),
                        ..self.place(instance, joints, (part, drawables), bounds, eye)
                    });
                }
            }
        }

        let (blended, opaque) = items(&placed, camera).partition(|own| own.drawable.style.blended);
        self.opaque = self.merge_all(opaque, eye);
        self.opaque.sort_by(|a, b| a.reach.total_cmp(&b.reach));
        self.blended = self.merge_blended(blended, eye);
        let casts =
            |item: &Item| item.drawable.style.casts() && item.placed.placement.tint[3] >= 0.5;
        let casters = |sight| self.merge_all(items(&placed, sight).filter(casts).collect(), eye);
        self.casters = cascades.iter().map(casters).collect();
    }

    fn place<'a>(
        &mut self,
        instance: &Instance,
        joints: &[Affine3A],
        (part, drawables): (&Part, &'a [Arc<Drawable>]),
        bounds: Bounds,
        eye: Vec3,
    ) -> Placed<'a> {
        let (model, first) = (&instance.model, self.matrices.len());
        match part.skin.map(|skin| &model.skins[skin]) {
            Some(skin) => {
                let slots = skin.joints.iter().zip(&skin.inverse_binds);
                self.matrices.extend(slots.map(|(&joint, bind)| rows(joints[joint] * *bind)));
            }
            None => self.matrices.push(rows(joints[part.joint])),
        }
        let [x, y, z] = self.matrices.get(first).copied().unwrap_or_default().map(Vec4::truncate);
        let first_weight = instance.morph_weights.start + model.skeleton.morphs(part.joint).start;
        Placed {
            drawables,
            placement: Placement {
                first_matrix: first as u32,
                first_weight: first_weight as u32,
                glow: instance.glow,
                rim: instance.has_rim.into(),
                tint: instance.tint.into(),
                dissolve: instance.dissolve.into(),
            },
            mirrored: x.cross(y).dot(z) < 0.0,
            is_in_the_way: false,
            bounds,
            distance: eye.distance(eye.max(bounds.min).min(bounds.max)),
            scale: (x * x + y * y + z * z).max_element().sqrt(),
        }
    }

    fn merge_all(&mut self, mut items: Vec<Item>, eye: Vec3) -> Vec<Batch> {
        items.sort_by_key(|item| (item.kind, item.placed.distance.to_bits()));
        self.merge(&items, eye)
    }

    fn merge_blended(&mut self, mut items: Vec<Item>, eye: Vec3) -> Vec<Batch> {
        let distance = |item: &Item| item.placed.bounds.centre().distance_squared(eye);
        items.sort_by(|a, b| distance(b).total_cmp(&distance(a)));
        if items.chunk_by(|a, b| a.kind == b.kind).count() > MOST_BLENDED_DRAWS {
            items.sort_by_key(|item| (item.drawable.serial, std::cmp::Reverse(item.kind)));
        }
        self.merge(&items, eye)
    }

    /// Makes one batch of each run of like items.
    fn merge(&mut self, items: &[Item], eye: Vec3) -> Vec<Batch> {
        let batch = |copies: &[Item]| {
            let (Item { drawable, level, placed, .. }, first) = (&copies[0], self.placements.len());
            self.placements.extend(copies.iter().map(|Item { placed, gives_way, .. }| Placement {
                rim: placed.placement.rim + f32::from(*gives_way) * GIVES_WAY,
                ..placed.placement
            }));
            let fades = |own: &Placement| {
                own.tint[3] < 1.0 || own.dissolve[3] > 0.0 || own.rim >= GIVES_WAY
            };
            Batch {
                drawable: Arc::clone(drawable),
                indices: drawable.levels.indices(*level, placed.mirrored),
                fades: self.placements[first..].iter().any(fades),
                placements: first as u32..self.placements.len() as u32,
                reach: ((placed.bounds.centre() - eye).abs() + placed.bounds.size() / 2.0).length(),
            }
        };
        items.chunk_by(|a, b| a.kind == b.kind).map(batch).collect()
    }
}

/// What a pass sees, each as simple as will go unnoticed there.
fn items<'a>(placed: &'a [Placed<'a>], sight: &'a Sight) -> impl Iterator<Item = Item<'a>> {
    let seen = placed.iter().filter(|placed| sight.takes_in(&placed.bounds));
    seen.flat_map(move |placed| {
        let unnoticed = sight.unnoticed(placed.distance);
        let is_a_speck = placed.bounds.size().max_element() < unnoticed;
        let shown = placed.drawables.iter();
        let shown =
            shown.filter(move |own| !is_a_speck || own.style.topology != Topology::Triangles);
        shown.map(move |drawable| {
            let level = drawable.levels.within(unnoticed / placed.scale);
            let kind = drawable.serial << 8 | (level as u64) << 1 | u64::from(placed.mirrored);
            // Its shadow stays whole.
            let gives_way = placed.is_in_the_way && sight.overhead.is_none();
            Item { kind, level, gives_way, drawable, placed }
        })
    })
}

fn rows(transform: Affine3A) -> [Vec4; 3] {
    let rows = Mat4::from(transform).transpose();
    [rows.x_axis, rows.y_axis, rows.z_axis]
}

impl Batch {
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
