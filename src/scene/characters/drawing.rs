//! Adds the fighters to a frame. In a crowd it culls those that cannot be seen, and poses distant
//! ones less often.

use std::ops::Range;
use std::sync::Arc;

use rayon::prelude::*;

use super::pose_batch::{PoseBatch, pose_all};
use super::tint::{FighterTint, TintTracker};
use crate::anim::RigHierarchy;
use crate::content::character::Weapon;
use crate::content::{Character, Id};
use crate::scene::camera::culling::{CullingView, MAX_POSE_INTERVAL};
use crate::scene::crowd::cached_poses::{CachedPoses, CrowdInstance, UprightTransform};
use crate::scene::frame::Frame;
use crate::scene::spatial::{self, is_crowded};
use crate::scene::view::SceneView;
use crate::sim::{FighterId, FighterRef};

/// A pose stays in the cache for this many frames.
const CACHED_FRAMES: usize = MAX_POSE_INTERVAL as usize + 1;
/// Fewer fighters than this are not worth handing to another thread.
const MIN_FIGHTERS_PER_THREAD: usize = 256;

#[derive(Default)]
pub struct CharacterDrawer {
    frame_number: usize,
    /// A ring buffer: each frame's poses replace the oldest.
    cache: [Arc<CachedPoses>; CACHED_FRAMES],
    /// The poses that the last frame's crowd instances used, in spawn order.
    entries: Vec<CacheEntry>,
    /// Scratch buffers, which are kept only to reuse their storage.
    visible: Vec<FighterId>,
    plans: Vec<Option<DrawPlan>>,
}

/// Where one fighter's pose is in the cache, and what it was made for.
#[derive(Clone)]
struct CacheEntry {
    id: FighterId,
    outfit: Outfit,
    /// The frame in which the pose was made.
    frame_number: usize,
    /// When the pose was made, in ticks.
    time: f64,
    /// Where the fighter stood then.
    transform: UprightTransform,
    instances: Range<usize>,
}

/// What decides which models a fighter is drawn with.
#[derive(Clone, Copy, PartialEq)]
struct Outfit {
    character: Id<Character>,
    weapon: Option<Id<Weapon>>,
    /// A hash of what its statuses show and hide.
    parts: u64,
}

/// How one fighter is to be drawn.
struct DrawPlan {
    id: FighterId,
    tint: FighterTint,
    /// `None` if the fighter is posed for this frame alone.
    distant: Option<DistantPlan>,
}

struct DistantPlan {
    transform: UprightTransform,
    shadow_scale: f32,
    /// `None` if the fighter is due for a new pose.
    cached: Option<CacheEntry>,
}

impl CharacterDrawer {
    /// Draws every visible fighter.
    pub fn draw(
        &mut self,
        frame: &mut Frame,
        view: &SceneView,
        tints: &TintTracker,
        viewer_opacity: f32,
    ) {
        let SceneView { sim, fighters, viewers, alpha, ref culling, significant, .. } = *view;
        let viewer = view.viewer();
        let uses_lod = is_crowded(sim) && !sim.level().full_detail;
        let time = f64::from(sim.tick()) + f64::from(alpha);
        self.frame_number += 1;
        self.find_visible(view, uses_lod);

        let mut plans = std::mem::take(&mut self.plans);
        let tints = tints.for_frame(sim, alpha, &frame.effects);
        let ragdolls = &view.poses.bodies.ragdolls;
        let plan = |&id: &FighterId| {
            let fighter = fighters.get(id).filter(|_| id != viewer || viewer_opacity > 0.0)?;
            let tint = tints.of(&fighter, significant.contains(id))?;
            let is_tumbling = ragdolls.get(&fighter).is_some_and(|ragdoll| ragdoll.is_awake());
            let may_reuse_pose = uses_lod && !viewers.contains(&id) && !is_tumbling;
            let distant = may_reuse_pose.then(|| self.plan_distant(&fighter, culling, alpha, time));
            Some(DrawPlan { id, tint, distant: distant.flatten() })
        };
        let visible = self.visible.par_iter().with_min_len(MIN_FIGHTERS_PER_THREAD);
        visible.map(plan).collect_into_vec(&mut plans);

        let newest = self.frame_number % CACHED_FRAMES;
        let mut new_poses = CachedPoses::recycle(&mut self.cache[newest]);
        let mut near_batch = PoseBatch::starting_at(frame.joints.len(), frame.morph_weights.len());
        let mut distant_batch = PoseBatch::starting_at(0, 0);
        self.entries.clear();
        for DrawPlan { id, tint, distant } in plans.drain(..).flatten() {
            let Some(DistantPlan { transform, shadow_scale, cached }) = distant else {
                let pieces =
                    fighters.get(id).map(|fighter| near_batch.add(fighter, &mut frame.instances));
                let pieces = &mut frame.instances[pieces.unwrap_or_default()];
                for (piece, instance) in pieces.iter_mut().enumerate() {
                    if piece == RigHierarchy::BODY { tint } else { tint.for_hangers() }
                        .apply(instance);
                    // A shared camera's cone is wide enough to hold most of the fight.
                    instance.fades_as_occluder = id != viewer && viewers.len() == 1;
                    instance.tint.w *= if id == viewer { viewer_opacity } else { 1.0 };
                }
                continue;
            };
            let queue_new_pose = || {
                let fighter = fighters.get(id)?;
                let instances = distant_batch.add(fighter, &mut new_poses.instances);
                let (outfit, frame_number) = (Outfit::of(&fighter), self.frame_number);
                Some(CacheEntry { id, outfit, frame_number, time, transform, instances })
            };
            let Some(entry) = cached.or_else(queue_new_pose) else { continue };
            frame.crowd.push(CrowdInstance {
                cache_index: entry.frame_number % CACHED_FRAMES,
                instances: entry.instances.clone(),
                transform: transform.relative_to(entry.transform),
                tint,
                feet: transform.translation,
                shadow_scale,
                phase: phase_of(id),
            });
            self.entries.push(entry);
        }
        self.plans = plans;

        let near = near_batch.outputs(&mut frame.joints, &mut frame.morph_weights);
        let distant = distant_batch.outputs(&mut new_poses.joints, &mut new_poses.morph_weights);
        pose_all(near.chain(distant).collect(), &view.poses.bodies, &view.poses.stats, alpha);
        self.cache[newest] = Arc::new(new_poses);
        frame.cached_poses = self.cache.to_vec();
    }

    fn find_visible(&mut self, view: &SceneView, should_cull: bool) {
        self.visible.clear();
        if !should_cull {
            return self.visible.extend(view.fighters.order());
        }
        let visible = spatial::capsules(view.sim).filter(|capsule| {
            let feet = view.poses.bodies.ragdolls.position_of(capsule.id).unwrap_or(capsule.feet);
            view.viewers.contains(&capsule.id)
                || view.culling.may_see_fighter(feet, capsule.height, capsule.radius)
        });
        self.visible.extend(visible.map(|capsule| capsule.id));
    }

    /// Returns `None` if the fighter needs a fresh pose in every frame.
    fn plan_distant(
        &self,
        fighter: &FighterRef,
        culling: &CullingView,
        alpha: f32,
        time: f64,
    ) -> Option<DistantPlan> {
        let (feet, height) = (fighter.body.now.position, fighter.character.body.height.0);
        let interval = f64::from(culling.pose_interval(feet, height)?);
        // The renderer only uses the lights of a frame's own instances, not those of cached ones.
        if fighter.moveset.rig.models.iter().any(|model| !model.lights.is_empty()) {
            return None;
        }
        // Each fighter has its own phase, so that every frame poses about the same number.
        let period = |time: f64| (time / interval + f64::from(phase_of(fighter.id))) as u64;
        let found = self.entries.binary_search_by_key(&fighter.id.serial, |entry| entry.id.serial);
        let cached = found.ok().map(|index| &self.entries[index]).filter(|entry| {
            self.frame_number - entry.frame_number < CACHED_FRAMES
                && entry.outfit == Outfit::of(fighter)
                && period(entry.time) == period(time)
        });
        Some(DistantPlan {
            transform: UprightTransform::from_affine(
                &fighter.body.matrix_at(alpha, fighter.character.scale),
            ),
            shadow_scale: culling.shadow_scale(feet, height),
            cached: cached.cloned(),
        })
    }
}

impl Outfit {
    fn of(fighter: &FighterRef) -> Self {
        let parts = fighter.moveset.rig.switched_parts.iter().fold(0_u64, |hash, part| {
            let is_shown = part.is_shown(|status| fighter.statuses.stacks(status) > 0);
            hash.wrapping_mul(3).wrapping_add(is_shown.map_or(2, u64::from))
        });
        Self { character: fighter.identity.character, weapon: fighter.identity.weapon, parts }
    }
}

/// A hash from 0 to 1, which is evenly spread over any run of consecutive serials.
fn phase_of(id: FighterId) -> f32 {
    id.serial.wrapping_mul(0x9e37_79b9) as f32 / u32::MAX as f32
}
