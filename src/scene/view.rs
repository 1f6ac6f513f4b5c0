//! The simulation at one moment, as the rest of the scene and the effect system read it.

use std::sync::Arc;

use glam::{Affine3A, Vec3};

use super::camera::culling::CullingView;
use super::camera::projection::Camera;
use super::characters::pose_cache::PoseCache;
use super::characters::state_bits;
use super::crowd::significance::SignificanceSet;
use super::spatial::{self, is_crowded};
use crate::anim::RigHierarchy;
use crate::content::character::CharacterRole;
use crate::content::{Image, Model};
use crate::fx::{EffectWorld, Host, HostId};
use crate::physics::{CollisionWorld, Layers};
use crate::sim::{FighterId, FighterRef, Fighters, Sim};

/// In a crowd, a fighter's effects look for a target only within this many metres.
const CROWD_TARGET_RANGE: f32 = 16.0;

pub struct SceneView<'a> {
    pub sim: &'a Sim,
    pub fighters: &'a Fighters<'a>,
    /// In a tick, all who are shown the fight. In a frame, those whom its camera follows.
    pub viewers: &'a [FighterId],
    /// How far the moment lies from the last tick to this one.
    pub alpha: f32,
    pub camera: Camera,
    pub culling: CullingView,
    pub significant: &'a SignificanceSet,
    pub poses: &'a PoseCache,
}

/// Effects know a fighter by its serial.
pub fn host_id(id: FighterId) -> HostId {
    HostId(id.serial.into())
}

impl<'a> SceneView<'a> {
    /// The first of the viewers.
    pub fn viewer(&self) -> FighterId {
        self.viewers[0]
    }

    /// The fighters that get their own effects and sounds.
    pub fn significant_fighters(&self) -> impl Iterator<Item = FighterRef<'a>> {
        self.significant.iter().filter_map(|id| self.fighters.get(id))
    }

    pub fn fighter(&self, id: FighterId) -> Option<FighterRef<'a>> {
        self.fighters.get(id)
    }

    pub fn host_fighter(&self, host: HostId) -> Option<FighterRef<'a>> {
        let serial = host.0.try_into().ok()?;
        // Nearly every host is significant, and that list is much the shorter to search.
        let significant = self.significant.find_by_serial(serial);
        let any = || spatial::find_by_serial(self.sim, serial).map(|(_, id)| id);
        self.fighter(significant.or_else(any)?)
    }
}

impl EffectWorld for SceneView<'_> {
    fn host(&self, id: HostId) -> Option<Host<'_>> {
        let (index, id) = spatial::find_by_serial(self.sim, id.0.try_into().ok()?)?;
        let fighter = self.fighter(id)?;
        let pose = &self.poses.get(index, &fighter, self.alpha)?.world;
        Some(Host { hierarchy: &fighter.moveset.rig.hierarchy, pose, height: fighter.height() })
    }

    fn root(&self, id: HostId) -> Option<Affine3A> {
        let fighter = self.host_fighter(id)?;
        if self.poses.bodies.may_move_root(&fighter, self.alpha) {
            return self.host(id).map(|host| host.hierarchy.root(host.pose, RigHierarchy::BODY));
        }
        Some(fighter.body.matrix_at(self.alpha, fighter.character.scale))
    }

    fn ground_height(&self, above: Vec3) -> Option<f32> {
        let hit = self.sim.collision().cast_ray(Layers::ATTACKS, above, Vec3::NEG_Y, f32::MAX)?;
        Some(above.y - hit.distance)
    }

    fn camera(&self) -> Affine3A {
        self.camera.matrix()
    }

    fn has_bit(&self, host: HostId, bit: &str) -> bool {
        self.host_fighter(host).is_some_and(|fighter| state_bits::is_set(self.sim, &fighter, bit))
    }

    /// The host's lock-on target, or else its nearest living enemy.
    fn target_of(&self, host: HostId) -> Option<HostId> {
        let fighter = self.host_fighter(host)?;
        let range = if is_crowded(self.sim) { CROWD_TARGET_RANGE } else { f32::INFINITY };
        let nearest = || {
            spatial::nearest_enemy(
                self.sim,
                fighter.body.now.position,
                range,
                fighter.identity.faction,
            )
            .filter(|_| fighter.character.role != CharacterRole::Prop)
        };
        fighter.lock.target.or_else(nearest).map(host_id)
    }

    fn companion_position(&self, host: HostId) -> Option<Vec3> {
        Some(self.host_fighter(host)?.caster.companion.as_ref()?.position)
    }

    fn animation_speed(&self, host: HostId) -> f32 {
        match self.host_fighter(host) {
            Some(fighter) if fighter.clock.is_stopped => 0.0,
            fighter => fighter.and_then(|fighter| fighter.playing()).map_or(1.0, |playing| {
                playing.definition.timeline.speed
                    * playing.setting(|entry| entry.speed).unwrap_or(1.0)
            }),
        }
    }

    fn time_scale(&self, host: Option<HostId>) -> f32 {
        let fighter = host.and_then(|host| self.host_fighter(host));
        fighter.map_or(self.sim.world_time(), |fighter| fighter.clock.time).scale()
    }

    fn prefab(&self, host: HostId) -> Option<Arc<Model>> {
        self.host_fighter(host)?.moveset.rig.models[RigHierarchy::BODY + 1..].last().cloned()
    }

    fn costume(&self, host: HostId, hanger: Option<&str>) -> Option<Arc<Image>> {
        self.host_fighter(host)?.character.costume.image_for(hanger).cloned()
    }

    fn hour(&self) -> f32 {
        self.sim.level().ambience.hour
    }

    fn wind(&self) -> Vec3 {
        self.sim.level().ambience.wind
    }

    fn collision(&self) -> Option<&CollisionWorld> {
        Some(self.sim.collision())
    }
}
