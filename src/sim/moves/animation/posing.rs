//! Turns a fighter's animation state into joints in the world.

use std::cell::RefCell;

use glam::{Affine3A, FloatExt, Quat, Vec3};

use super::{Animation, AnimationState, Layer};
use crate::anim::{ClipSample, PHASE_CYCLE, Pose, RigHierarchy, RigPose, Skeleton};
use crate::content::character::{Motion, Posture};
use crate::math::time::{Flicks, SECOND, seconds};
use crate::math::{FloatOps, without_scale};
use crate::sim::FighterRef;
use crate::sim::movement::modes::ModePose;

/// A fighter's pose at one moment.
#[derive(Default)]
pub struct Posed {
    /// The joints of the body and its hangers, in world space.
    pub world: RigPose,
    /// The body's joints, each relative to its parent.
    pub body: Pose,
}

/// Averages whole-body samples by weight, as they come.
struct Mixer<'a> {
    pose: &'a mut Pose,
    skeleton: &'a Skeleton,
    total: f32,
}

impl FighterRef<'_> {
    /// The pose `alpha` of the way from the last tick to this one.
    pub fn pose(&self, alpha: f32) -> Posed {
        let mut posed = Posed::default();
        self.pose_into(alpha, &mut posed);
        posed
    }

    /// For a pose that is only read. It borrows thread-local buffers, and does not allocate.
    pub fn with_pose<T>(&self, alpha: f32, read: impl FnOnce(&Posed) -> T) -> T {
        thread_local!(static SCRATCH: RefCell<Posed> = RefCell::default());
        SCRATCH.with_borrow_mut(|posed| {
            self.pose_into(alpha, posed);
            read(posed)
        })
    }

    pub fn pose_into(&self, alpha: f32, posed: &mut Posed) {
        let (mut root, mode) =
            (self.body.matrix_at(alpha, self.character.scale), self.mode_pose(alpha));
        if let Some(mode) = &mode {
            root.translation += root.matrix3.z_axis * (mode.lean / self.character.scale);
        }
        match alpha {
            1.0 => self.pose_state(&self.animation.now, mode, &root, posed),
            _ => self.pose_state(&self.animation.at(alpha), mode, &root, posed),
        }
    }

    fn pose_state(
        &self,
        state: &AnimationState,
        mode: Option<ModePose>,
        root: &Affine3A,
        posed: &mut Posed,
    ) {
        self.mix(state, mode, &mut posed.body);
        self.moveset.rig.hierarchy.write_world_pose(&posed.body, root, &mut posed.world);
        let mut uncovered = 1.0;
        for layer in state.layers.iter().rev() {
            let pitch = layer.pitch * layer.weight * uncovered;
            uncovered *= 1.0 - layer.weight;
            if pitch != 0.0
                && let Some(definition) = self.moveset.moves.get(layer.action)
                && let Some(blows) = self.blows(definition)
            {
                self.bend(blows.joint, pitch, root, posed);
            }
        }
    }

    /// Pitches a joint upwards about the fighter's own left-right axis.
    fn bend(&self, joint: usize, pitch: f32, root: &Affine3A, posed: &mut Posed) {
        let hierarchy = &self.moveset.rig.hierarchy;
        let parent = match hierarchy.skeleton(RigHierarchy::BODY).parent(joint) {
            Some(parent) => hierarchy.joints(&posed.world, RigHierarchy::BODY)[parent],
            None => *root * *hierarchy.correction(),
        };
        let to_parent = without_scale(&parent).matrix3.transpose();
        let axis = (to_parent * root.transform_vector3(Vec3::NEG_X)).normalize_or(Vec3::NEG_X);
        let rotation = Quat::from_axis_angle(axis, pitch);
        posed.body.update_local(joint, |local| local.rotation = rotation * local.rotation);
        hierarchy.write_world_pose(&posed.body, root, &mut posed.world);
    }

    fn mix(&self, state: &AnimationState, mode: Option<ModePose>, pose: &mut Pose) {
        let (rig, locomotion) = (&self.moveset.rig, &self.character.locomotion);
        let skeleton = rig.hierarchy.skeleton(RigHierarchy::BODY);
        let sample = |layer: &Layer| {
            Some(self.moveset.moves.get(layer.action)?.motion.sample(skeleton, seconds(layer.time)))
        };
        let overlay = |pose: &mut Pose, sample: &ClipSample, weight| match &rig.upper_body {
            Some(part) => pose.blend_masked(skeleton, sample, weight, part),
            None => pose.blend(sample, weight),
        };
        // Nothing under a move that has fully blended in can show.
        let covering = state.layers.iter().rposition(|layer| layer.weight * layer.legs >= 1.0);
        let covering = covering.and_then(|index| Some((index, sample(&state.layers[index])?)));
        if let Some((_, sample)) = &covering {
            pose.set_from_sample(sample);
        } else {
            let crouching = locomotion.crouching.as_ref();
            let crouch = crouching.map_or(0.0, |_| state.crouch);
            let air = locomotion.fall.as_ref().map_or(0.0, |_| state.air);
            let mut mixer = Mixer { pose, skeleton, total: 0.0 };
            let mut free_hands = 1.0;
            for layer in mode.into_iter().flat_map(|mode| self.mode_layers(mode)) {
                let time = || layer.time.unwrap_or_else(|| state.in_loop(layer.motion));
                mixer.add(layer.motion, time, layer.weight);
                free_hands -= if layer.uses_hands { layer.weight } else { 0.0 };
            }
            // A mode's clip takes its weight from all of the locomotion.
            let left = (1.0 - mixer.total).at_least(0.0);
            let (grounded, air) = ((1.0 - air) * left, air * left);
            mixer.add_posture(state, &locomotion.standing, (1.0 - crouch) * grounded);
            crouching
                .iter()
                .for_each(|posture| mixer.add_posture(state, posture, crouch * grounded));
            locomotion.fall.iter().for_each(|fall| mixer.add(fall, || state.in_loop(fall), air));
            if mixer.total == 0.0 {
                pose.reset(skeleton);
            }
            if let Some(carry) = self.moveset.carry.as_ref().filter(|_| free_hands > 0.0) {
                overlay(pose, &carry.sample(skeleton, state.in_loop(carry)), free_hands);
            }
        }
        for layer in &state.layers[covering.map_or(0, |(index, _)| index + 1)..] {
            let Some(sample) = sample(layer) else { continue };
            if layer.legs < 1.0 {
                overlay(pose, &sample, layer.weight);
            }
            if layer.weight * layer.legs > 0.0 {
                pose.blend(&sample, layer.weight * layer.legs);
            }
        }
    }
}

impl Mixer<'_> {
    #[inline]
    fn add(&mut self, motion: &Motion, time: impl FnOnce() -> f32, weight: f32) {
        if weight > 1e-5 {
            let sample = motion.sample(self.skeleton, time());
            match self.total {
                0.0 => self.pose.set_from_sample(&sample),
                total => self.pose.blend(&sample, weight / (total + weight)),
            }
            self.total += weight;
        }
    }

    fn add_posture(&mut self, state: &AnimationState, posture: &Posture, fraction: f32) {
        if fraction <= 0.0 {
            return;
        }
        let blend = posture.gaits.blend(state.velocity);
        self.add(&posture.idle, || state.in_loop(&posture.idle), (1.0 - blend.weight()) * fraction);
        for (gait, weight) in &blend.0 {
            let phase = state.phase + (gait.footfall * PHASE_CYCLE as f32) as Flicks;
            let time = (phase % PHASE_CYCLE) as f32 / PHASE_CYCLE as f32 * gait.duration;
            self.add(&gait.clip, || time, weight * fraction);
        }
    }
}

impl AnimationState {
    /// Seconds into a clip that repeats for ever.
    fn in_loop(&self, motion: &Motion) -> f32 {
        seconds(self.time % ((f64::from(motion.clip.duration) * SECOND as f64) as Flicks).max(1))
    }
}

impl Animation {
    fn at(&self, alpha: f32) -> AnimationState {
        let (last, now) = (&self.last, &self.now);
        let between =
            |from: Flicks, to: Flicks| from + ((to - from) as f64 * f64::from(alpha)) as Flicks;
        let layers = now.layers.iter().map(|layer| {
            let before = last.layers.iter().find(|before| before.serial == layer.serial);
            let before = before.copied().unwrap_or(Layer { weight: 0.0, ..*layer });
            Layer {
                time: between(if before.time > layer.time { 0 } else { before.time }, layer.time),
                weight: before.weight.lerp(layer.weight, alpha),
                pitch: before.pitch.lerp(layer.pitch, alpha),
                legs: before.legs.lerp(layer.legs, alpha),
                ..*layer
            }
        });
        AnimationState {
            time: between(last.time, now.time),
            phase: between(last.phase, now.phase),
            velocity: last.velocity.lerp(now.velocity, alpha),
            crouch: last.crouch.lerp(now.crouch, alpha),
            air: last.air.lerp(now.air, alpha),
            layers: layers.collect(),
        }
    }
}
