//! The world that the fixture plays effects in.

use std::sync::Arc;

use glam::{Affine3A, Vec3};

use super::at;
use crate::anim::{Hanger, Hook, HookRef, Joint, RigHierarchy, RigPose, Skeleton};
use crate::content::Model;
use crate::fx::{EffectWorld, Host, HostId};
use crate::math::Transform;
use crate::physics::CollisionWorld;

pub const HERO: HostId = HostId(1);
pub const FOE: HostId = HostId(2);
/// Where each joint is on a host at the origin.
pub const HAND: Vec3 = Vec3::new(0.5, 1.0, 0.0);
pub const TIP: Vec3 = Vec3::new(0.5, 1.0, 1.0);

/// A floor at height 0, and two hosts that hold a blade.
pub struct TestWorld {
    hierarchy: RigHierarchy,
    poses: [Option<RigPose>; 2],
    floor: CollisionWorld,
    pub bits: Vec<&'static str>,
    pub hour: f32,
    pub animation_speed: f32,
    pub wind: Vec3,
    pub camera: Affine3A,
    pub prefab: Option<Arc<Model>>,
}

impl TestWorld {
    pub fn new() -> Self {
        let skeleton = |name: &str, translation| {
            let rest = Transform { translation, ..Transform::IDENTITY };
            Arc::new(Skeleton::new(vec![Joint {
                name: name.into(),
                parent: None,
                rest,
                morph_weights: vec![],
            }]))
        };
        let mut hierarchy = RigHierarchy::new(skeleton("hand", HAND), vec![], Affine3A::IDENTITY);
        let from = HookRef { piece: 0, hook: Hook::on(Some(0)) };
        let hanger =
            Hanger { name: "blade".into(), from, local: Affine3A::IDENTITY, inherit_scale: true };
        hierarchy.attach(hanger, skeleton("tip", TIP - HAND), vec![]);
        let corners = [[-300.0, 0.0, -100.0], [0.0, 0.0, 300.0], [300.0, 0.0, -100.0]];
        let mut world = Self {
            hierarchy,
            poses: [None, None],
            floor: CollisionWorld::from_triangles(&[corners.map(Vec3::from)]),
            bits: vec![],
            hour: 12.0,
            animation_speed: 1.0,
            wind: Vec3::ZERO,
            camera: at(0.0, 1.0, -5.0),
            prefab: None,
        };
        world.place(HERO, Some(Affine3A::IDENTITY));
        world.place(FOE, Some(at(0.0, 0.0, 20.0)));
        world
    }

    pub fn place(&mut self, host: HostId, place: Option<Affine3A>) {
        self.poses[host.0 as usize - 1] = place.map(|place| {
            let mut pose = RigPose::default();
            self.hierarchy.write_world_pose(self.hierarchy.skeleton(0).rest(), &place, &mut pose);
            pose
        });
    }
}

impl EffectWorld for TestWorld {
    fn host(&self, id: HostId) -> Option<Host<'_>> {
        Some(Host {
            hierarchy: &self.hierarchy,
            pose: self.poses[id.0 as usize - 1].as_ref()?,
            height: 1.8,
        })
    }

    fn ground_height(&self, above: Vec3) -> Option<f32> {
        (above.y >= 0.0).then_some(0.0)
    }

    fn camera(&self) -> Affine3A {
        self.camera
    }

    fn collision(&self) -> Option<&CollisionWorld> {
        Some(&self.floor)
    }

    fn has_bit(&self, _: HostId, bit: &str) -> bool {
        self.bits.contains(&bit)
    }

    fn target_of(&self, _: HostId) -> Option<HostId> {
        Some(FOE)
    }

    fn animation_speed(&self, _: HostId) -> f32 {
        self.animation_speed
    }

    fn prefab(&self, _: HostId) -> Option<Arc<Model>> {
        self.prefab.clone()
    }

    fn hour(&self) -> f32 {
        self.hour
    }

    fn wind(&self) -> Vec3 {
        self.wind
    }
}
