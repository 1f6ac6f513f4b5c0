//! The fighters at one moment, each posed the first time that something needs it.

use std::sync::{Arc, OnceLock};

use glam::{Affine3A, Vec3};
use rayon::prelude::*;

use super::poise::Poises;
use super::{Camera, bits};
use crate::anim::Figure;
use crate::content::level::Collider;
use crate::content::{Image, Model};
use crate::fx::{Host, HostId, Stage};
use crate::sim::{Posed, Roster, Seen, Sim, Who};

pub struct Cast<'a> {
    sim: &'a Sim,
    /// In order of spawning.
    members: Vec<(Seen<'a>, OnceLock<Posed>)>,
    poises: &'a Poises,
    alpha: f32,
    camera: Camera,
}

pub fn host_id(who: Who) -> HostId {
    HostId(who.serial.into())
}

impl<'a> Cast<'a> {
    pub fn new(
        sim: &'a Sim,
        roster: &'a Roster,
        poises: &'a Poises,
        alpha: f32,
        camera: Camera,
    ) -> Self {
        Self {
            sim,
            members: roster.iter().map(|seen| (seen, OnceLock::new())).collect(),
            poises,
            alpha,
            camera,
        }
    }

    pub fn pose_all(&self) {
        let alpha = self.alpha;
        self.members.par_iter().with_min_len(8).for_each(|(seen, posed)| {
            posed.get_or_init(|| self.poises.pose(seen, alpha));
        });
    }

    pub fn iter(&self) -> impl Iterator<Item = (&Seen<'a>, &Posed)> {
        self.members
            .iter()
            .map(|(seen, posed)| (seen, posed.get_or_init(|| self.poises.pose(seen, self.alpha))))
    }

    pub fn fighters(&self) -> impl Iterator<Item = &Seen<'a>> {
        self.members.iter().map(|(seen, _)| seen)
    }

    pub fn fighter(&self, who: Who) -> Option<&Seen<'a>> {
        self.with_id(host_id(who))
    }

    pub fn with_id(&self, id: HostId) -> Option<&Seen<'a>> {
        self.member(id).map(|(seen, _)| seen)
    }

    fn member(&self, id: HostId) -> Option<&(Seen<'a>, OnceLock<Posed>)> {
        let index = self.members.binary_search_by_key(&id.0, |(seen, _)| host_id(seen.who).0);
        self.members.get(index.ok()?)
    }
}

impl Stage for Cast<'_> {
    fn host(&self, id: HostId) -> Option<Host<'_>> {
        let (seen, posed) = self.member(id)?;
        let pose = &posed.get_or_init(|| self.poises.pose(seen, self.alpha)).figure;
        Some(Host { figure: &seen.stance.rig.figure, pose, height: seen.height() })
    }

    fn ground(&self, above: Vec3) -> Option<f32> {
        let hit = self.sim.level().terrain.solid.cast_ray(above, Vec3::NEG_Y, f32::MAX)?;
        Some(above.y - hit.distance)
    }

    fn camera(&self) -> Affine3A {
        self.camera.matrix()
    }

    fn has_bit(&self, host: HostId, bit: &str) -> bool {
        self.member(host).is_some_and(|(seen, _)| bits::is_set(self.sim, seen, bit))
    }

    /// Whom it has locked on to, or else its nearest living foe.
    fn target_of(&self, host: HostId) -> Option<HostId> {
        let (me, _) = self.member(host)?;
        let distance = |other: &Seen| other.body.now.position.distance(me.body.now.position);
        let foes =
            self.fighters().filter(|other| other.vitals.is_alive() && other.is_hostile_to(me));
        let nearest = || foes.min_by(|a, b| distance(a).total_cmp(&distance(b))).map(|foe| foe.who);
        me.lock.target.or_else(nearest).map(host_id)
    }

    fn companion(&self, host: HostId) -> Option<Vec3> {
        Some(self.with_id(host)?.caster.companion.as_ref()?.position)
    }

    fn pace(&self, host: HostId) -> f32 {
        match self.member(host) {
            Some((seen, _)) if seen.clock.is_stopped => 0.0,
            member => member.and_then(|(seen, _)| seen.playing()).map_or(1.0, |playing| {
                playing.definition.timeline.speed
                    * playing.setting(|entry| entry.speed).unwrap_or(1.0)
            }),
        }
    }

    fn prefab(&self, host: HostId) -> Option<Arc<Model>> {
        self.member(host)?.0.stance.rig.models[Figure::BODY + 1..].last().cloned()
    }

    fn costume(&self, host: HostId, hanger: Option<&str>) -> Option<Arc<Image>> {
        self.member(host)?.0.character.costume.of(hanger).cloned()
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
