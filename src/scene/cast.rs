//! The fighters at one moment, each posed the first time that something needs it.

use std::cell::OnceCell;
use std::sync::Arc;

use glam::{Affine3A, Vec3};

use super::lens::Lens;
use super::limelight::Limelight;
use super::nearby::{is_crowded, nearest};
use super::poise::Poises;
use super::posing::Tally;
use super::{Camera, bits};
use crate::anim::Figure;
use crate::content::character::Role;
use crate::content::{Image, Model};
use crate::fx::{Host, HostId, Stage};
use crate::physics::Collider;
use crate::sim::{FighterId, FighterRef, Fighters, Posed, Sim};

/// Metres within which one of a crowd finds a target for its effects.
const TARGET_RANGE: f32 = 16.0;

pub struct Cast<'a> {
    pub sim: &'a Sim,
    pub fighters: &'a Fighters<'a>,
    pub alpha: f32,
    pub camera: Camera,
    pub lens: Lens,
    pub limelight: &'a Limelight,
    pub poises: &'a Poises,
    pub tally: &'a Tally,
    /// One for each of the grid's spots.
    pub poses: &'a [OnceCell<Box<Posed>>],
}

pub fn host_id(who: FighterId) -> HostId {
    HostId(who.serial.into())
}

impl<'a> Cast<'a> {
    /// Those who get effects and sounds of their own.
    pub fn lit(&self) -> impl Iterator<Item = FighterRef<'a>> {
        self.limelight.lit.iter().filter_map(|&who| self.fighters.get(who))
    }

    pub fn fighter(&self, who: FighterId) -> Option<FighterRef<'a>> {
        self.fighters.get(who)
    }

    pub fn with_id(&self, id: HostId) -> Option<FighterRef<'a>> {
        let lit = self.limelight.with_serial(id.0.try_into().ok()?);
        self.fighter(lit.or_else(|| Some(self.spot(id)?.1))?)
    }

    fn spot(&self, id: HostId) -> Option<(usize, FighterId)> {
        let spots = &self.sim.grid().proxies;
        let index = spots.binary_search_by_key(&id.0, |spot| host_id(spot.id).0).ok()?;
        Some((index, spots[index].id))
    }
}

impl Stage for Cast<'_> {
    fn host(&self, id: HostId) -> Option<Host<'_>> {
        let (index, who) = self.spot(id)?;
        let seen = self.fighter(who)?;
        let pose = || self.tally.count(1, || self.poises.pose(&seen, self.alpha).into());
        let pose = &self.poses.get(index)?.get_or_init(pose).figure;
        Some(Host { figure: &seen.moveset.rig.figure, pose, height: seen.height() })
    }

    fn root(&self, id: HostId) -> Option<Affine3A> {
        let seen = self.with_id(id)?;
        if self.poises.may_sink(&seen, self.alpha) {
            return self.host(id).map(|host| host.figure.root(host.pose, Figure::BODY));
        }
        Some(seen.body.matrix_at(self.alpha, seen.character.scale))
    }

    fn ground(&self, above: Vec3) -> Option<f32> {
        let hit = self.sim.level().terrain.solid.cast_ray(above, Vec3::NEG_Y, f32::MAX)?;
        Some(above.y - hit.distance)
    }

    fn camera(&self) -> Affine3A {
        self.camera.matrix()
    }

    fn has_bit(&self, host: HostId, bit: &str) -> bool {
        self.with_id(host).is_some_and(|seen| bits::is_set(self.sim, &seen, bit))
    }

    /// Whom it has locked on to, or else its nearest living foe.
    fn target_of(&self, host: HostId) -> Option<HostId> {
        let me = self.with_id(host)?;
        let range = if is_crowded(self.sim) { TARGET_RANGE } else { f32::INFINITY };
        let nearest = || {
            let mut foe =
                nearest(self.sim, me.body.now.position, (1, range), Some(me.identity.faction));
            foe.pop().filter(|_| me.character.role != Role::Prop)
        };
        me.lock.target.or_else(nearest).map(host_id)
    }

    fn companion(&self, host: HostId) -> Option<Vec3> {
        Some(self.with_id(host)?.caster.companion.as_ref()?.position)
    }

    fn pace(&self, host: HostId) -> f32 {
        match self.with_id(host) {
            Some(seen) if seen.clock.is_stopped => 0.0,
            member => member.and_then(|seen| seen.playing()).map_or(1.0, |playing| {
                playing.definition.timeline.speed
                    * playing.setting(|entry| entry.speed).unwrap_or(1.0)
            }),
        }
    }

    fn prefab(&self, host: HostId) -> Option<Arc<Model>> {
        self.with_id(host)?.moveset.rig.models[Figure::BODY + 1..].last().cloned()
    }

    fn costume(&self, host: HostId, hanger: Option<&str>) -> Option<Arc<Image>> {
        self.with_id(host)?.character.costume.of(hanger).cloned()
    }

    fn hour(&self) -> f32 {
        self.sim.level().ambience.hour
    }

    fn wind(&self) -> Vec3 {
        self.sim.level().ambience.wind
    }

    fn solid(&self) -> Option<&Collider> {
        Some(&self.sim.level().terrain.solid)
    }
}
