//! A fighter's broadphase proxy.

use glam::{Vec3, Vec3Swizzles};

use crate::content::character::CharacterRole;
use crate::content::level::Faction;
use crate::math::time::TICK_SECONDS;
use crate::math::{FloatOps, yaw_of};
use crate::sim::world::prefetch::prefetch_beyond;
use crate::sim::{FighterId, FighterRef, Grip};

/// A summary of a fighter, which other fighters can read while they are being updated in parallel.
#[derive(Clone, Debug)]
pub struct Proxy {
    pub id: FighterId,
    pub position: Vec3,
    /// How far it has moved on this tick.
    pub displacement: Vec3,
    pub radius: f32,
    pub height: f32,
    pub faction: Faction,
    pub is_player: bool,
    pub is_alive: bool,
    pub is_fixed: bool,
    /// It is on a ladder or a ledge, where nobody can push it aside.
    pub is_attached: bool,
    pub is_prop: bool,
    pub is_exposed: bool,
    pub is_invulnerable: bool,
    pub is_parrying: bool,
    pub has_posed_volumes: bool,
    /// Its move has a strike or a shot to trace on this tick.
    pub is_striking: bool,
    /// Its move has been fitted to its target.
    pub is_warped: bool,
    pub grip: Grip,
    /// The fighter that its move is aimed at.
    pub target: Option<FighterId>,
}

impl Proxy {
    pub(super) const NOBODY: Self = Self {
        id: FighterId::NOBODY,
        position: Vec3::ZERO,
        displacement: Vec3::ZERO,
        radius: 0.0,
        height: 0.0,
        faction: Faction::NONE,
        is_player: false,
        is_alive: false,
        is_fixed: true,
        is_attached: false,
        is_prop: true,
        is_exposed: false,
        is_invulnerable: true,
        is_parrying: false,
        has_posed_volumes: false,
        is_striking: false,
        is_warped: false,
        grip: Grip::None,
        target: None,
    };

    #[inline]
    pub(super) fn of(fighter: &FighterRef) -> Self {
        prefetch_beyond(fighter.move_state);
        prefetch_beyond(fighter.body);
        prefetch_beyond(fighter.identity);
        let (active, body) = (fighter.move_state.active.as_ref(), &fighter.character.body);
        let mut proxy = Self {
            id: fighter.id,
            position: fighter.body.now.position,
            displacement: fighter.body.now.position - fighter.body.last.position,
            radius: body.radius.0,
            height: fighter.height(),
            faction: fighter.identity.faction,
            is_player: fighter.identity.is_player,
            is_alive: fighter.vitals.is_alive(),
            is_fixed: body.fixed,
            is_attached: fighter.modes.is_attached(),
            is_prop: fighter.character.role == CharacterRole::Prop,
            is_exposed: fighter.identity.traits.is_exposed,
            is_invulnerable: fighter.identity.traits.is_invulnerable,
            is_parrying: false,
            has_posed_volumes: fighter.character.has_posed_volumes,
            is_striking: active.is_some_and(|active| active.swing.is_some() || active.due != 0),
            is_warped: active.is_some_and(|active| active.warp != Default::default()),
            grip: active.map_or(Grip::None, |active| active.grip),
            target: active.and_then(|active| active.target),
        };
        if let Some(playing) =
            active.filter(|active| active.open != 0).and_then(|_| fighter.playing())
        {
            for (_, window) in playing.entries(playing.active.open) {
                proxy.is_exposed |= window.exposed;
                proxy.is_invulnerable |= window.invulnerable;
                proxy.is_parrying |= window.parry;
            }
        }
        proxy
    }

    /// The horizontal distance in metres from a point to the surface of this fighter's capsule.
    pub fn gap(&self, from: Vec3) -> f32 {
        self.position.xz().distance(from.xz()) - self.radius
    }

    /// The yaw that faces this fighter from a point.
    pub fn yaw_from(&self, from: Vec3) -> f32 {
        yaw_of(self.position - from)
    }

    pub fn chest(&self) -> Vec3 {
        self.position + Vec3::Y * self.height * 0.7
    }

    pub fn centre(&self) -> Vec3 {
        self.position + Vec3::Y * self.height * 0.5
    }

    /// The ends of its capsule's axis.
    pub fn axis(&self) -> [Vec3; 2] {
        let half = Vec3::Y * (self.height * 0.5 - self.radius).at_least(0.0);
        [self.centre() - half, self.centre() + half]
    }

    pub fn velocity(&self) -> Vec3 {
        self.displacement / TICK_SECONDS
    }

    pub fn is_foe_of(&self, faction: Faction) -> bool {
        self.can_be_hurt_by(faction) && !self.is_prop
    }

    pub fn can_be_hurt_by(&self, faction: Faction) -> bool {
        self.is_alive && self.faction.opposes(faction)
    }
}
