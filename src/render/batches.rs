//! Culls a frame's parts and groups them, so that all copies of a primitive are one draw.

use std::ops::Range;
use std::sync::Arc;

use bytemuck::{Pod, Zeroable};
use glam::{Affine3A, Mat4, Vec3, Vec4};

use super::frustum::Frustum;
use super::gpu::Gpu;
use super::models::{Drawable, Models};
use crate::anim::Bounds;
use crate::content::model::{Part, Topology};
use crate::scene::{Frame, Instance};

/// What one copy of a primitive has of its own: the end of `Vertex` in `posing.wgsl`.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct Placement {
    first_matrix: u32,
    first_weight: u32,
    glow: Vec3,
    tint: [f32; 4],
}

/// One draw call.
pub struct Batch {
    pub drawable: Arc<Drawable>,
    pub mirrored: bool,
    /// Whether any of its copies is partly faded.
    pub fades: bool,
    /// In [`Batches::placements`].
    pub placements: Range<u32>,
    /// Metres from the eye to the far side of its first copy.
    reach: f32,
}

/// One copy of a primitive that the camera or the sun may see.
struct Item {
    drawable: Arc<Drawable>,
    mirrored: bool,
    placement: Placement,
    bounds: Bounds,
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
    items: Vec<Item>,
}

impl Batches {
    pub fn gather(
        &mut self,
        gpu: &Gpu,
        models: &mut Models,
        frame: &Frame,
        camera: &Frustum,
        cascades: &[Frustum],
    ) {
        self.matrices.clear();
        self.placements.clear();
        let seen = |bounds: &Bounds| {
            camera.touches(bounds) || cascades.iter().any(|cascade| cascade.touches(bounds))
        };
        for instance in frame.instances.iter().filter(|instance| instance.tint.w > 0.0) {
            let joints = &frame.joints[instance.joints.clone()];
            let parts = instance.model.parts.iter().zip(models.parts(gpu, &instance.model));
            for (part, drawables) in parts {
                if instance.hidden.get(part.joint) != Some(&true) {
                    let bounds = part.loose_bounds(joints);
                    if !bounds.is_empty() && seen(&bounds) {
                        self.add(instance, joints, part, drawables, bounds);
                    }
                }
            }
        }
        self.group(frame.camera.position, camera, cascades);
        self.items.clear();
    }

    /// The draw calls and the triangles in all passes.
    pub fn totals(&self) -> (u32, u64) {
        let all = self.casters.iter().flatten().chain(&self.opaque).chain(&self.blended);
        let triangles = all
            .clone()
            .filter(|batch| batch.drawable.style.topology == Topology::Triangles)
            .map(|batch| batch.drawable.index_range(false).len() / 3 * batch.placements.len());
        (all.count() as u32, triangles.sum::<usize>() as u64)
    }

    fn add(
        &mut self,
        instance: &Instance,
        joints: &[Affine3A],
        part: &Part,
        drawables: &[Arc<Drawable>],
        bounds: Bounds,
    ) {
        let (model, first) = (&instance.model, self.matrices.len());
        match part.skin.map(|skin| &model.skins[skin]) {
            Some(skin) => {
                let slots = skin.joints.iter().zip(&skin.inverse_binds);
                self.matrices.extend(slots.map(|(&joint, bind)| rows(joints[joint] * *bind)));
            }
            None => self.matrices.push(rows(joints[part.joint])),
        }
        let mirrored = self
            .matrices
            .get(first)
            .is_some_and(|[x, y, z]| x.truncate().cross(y.truncate()).dot(z.truncate()) < 0.0);
        let first_weight = instance.morph_weights.start + model.skeleton.morphs(part.joint).start;
        let placement = Placement {
            first_matrix: first as u32,
            first_weight: first_weight as u32,
            glow: instance.glow,
            tint: instance.tint.into(),
        };
        let item = |drawable| Item { drawable, mirrored, placement, bounds };
        self.items.extend(drawables.iter().cloned().map(item));
    }

    fn group(&mut self, eye: Vec3, camera: &Frustum, cascades: &[Frustum]) {
        let Self { items, placements, .. } = self;
        let visible = |item: &&Item| camera.touches(&item.bounds);
        let distance = |item: &Item| item.bounds.centre().distance_squared(eye);

        let mut blended: Vec<_> =
            items.iter().filter(|item| item.drawable.style.blended).filter(visible).collect();
        blended.sort_by(|a, b| distance(b).total_cmp(&distance(a)));
        self.blended = merge(blended.into_iter(), eye, placements);

        items.retain(|item| !item.drawable.style.blended);
        items.sort_by_key(|item| (item.drawable.serial, item.mirrored));
        self.opaque = merge(items.iter().filter(visible), eye, placements);
        self.opaque.sort_by(|a, b| a.reach.total_cmp(&b.reach));

        items.retain(|item| item.drawable.shadow.is_some() && item.placement.tint[3] >= 0.5);
        let casters = |cascade: &Frustum| {
            merge(items.iter().filter(|item| cascade.touches(&item.bounds)), eye, placements)
        };
        self.casters = cascades.iter().map(casters).collect();
    }
}

/// Makes one batch of each run of like items.
fn merge<'a>(
    items: impl Iterator<Item = &'a Item>,
    eye: Vec3,
    placements: &mut Vec<Placement>,
) -> Vec<Batch> {
    let mut batches: Vec<Batch> = Vec::new();
    for Item { drawable, mirrored, placement, bounds } in items {
        let index = placements.len() as u32;
        placements.push(*placement);
        let fades = placement.tint[3] < 1.0;
        match batches.last_mut() {
            Some(last) if last.drawable.serial == drawable.serial && last.mirrored == *mirrored => {
                last.placements.end += 1;
                last.fades |= fades;
            }
            _ => batches.push(Batch {
                drawable: drawable.clone(),
                mirrored: *mirrored,
                fades,
                placements: index..index + 1,
                reach: ((bounds.centre() - eye).abs() + bounds.size() / 2.0).length(),
            }),
        }
    }
    batches
}

fn rows(transform: Affine3A) -> [Vec4; 3] {
    let rows = Mat4::from(transform).transpose();
    [rows.x_axis, rows.y_axis, rows.z_axis]
}

impl Batch {
    /// Groups 0 and 1 and the placements must be bound.
    pub fn draw(&self, pass: &mut wgpu::RenderPass, pipeline: &wgpu::RenderPipeline) {
        let drawable = &self.drawable;
        pass.set_pipeline(pipeline);
        pass.set_bind_group(2, &drawable.material, &[]);
        pass.set_bind_group(3, &drawable.morphs, &[]);
        pass.set_vertex_buffer(0, drawable.vertices.slice(..));
        pass.set_index_buffer(drawable.indices.slice(..), wgpu::IndexFormat::Uint32);
        pass.draw_indexed(drawable.index_range(self.mirrored), 0, self.placements.clone());
    }
}
