//! The `when` of a step or a trigger.

use glam::{Vec2, Vec3, Vec3Swizzles};
use serde::Deserialize;
use toml::Spanned;

use super::Pickup;
use super::site::Site;
use crate::anim::time::ticks;
use crate::content::data::Name;
use crate::content::data::values::{Fraction, NonNegative, Numbers, Positive, vector};
use crate::content::moves::Move;
use crate::content::{Character, Id};

/// Metres above and below an area within which someone is in it.
const HEADROOM: f32 = 3.0;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct ConditionData {
    after: NonNegative,
    or_after: Option<Positive>,
    reach: Option<Spanned<AreaData>>,
    foes: Option<u32>,
    did: Option<Deed>,
    #[serde(rename = "move")]
    action: Option<Name>,
    times: Option<Spanned<u32>>,
    taken: Option<Name>,
    health: Option<HealthData>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct AreaData {
    marker: Option<Name>,
    #[serde(default, deserialize_with = "vector")]
    position: Vec3,
    area: Option<Numbers<2>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct HealthData {
    of: Option<Name>,
    below: Fraction,
}

/// Something that the player does.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Deed {
    Hit,
    Kill,
    HighPain,
    Combo,
    Parry,
    Block,
    Cast,
    LockOn,
    SwitchWeapon,
}

/// All of it must hold, unless `or_after` has passed. Times are ticks since the wait began.
#[derive(Clone, Debug, PartialEq)]
pub struct Condition {
    pub after: u32,
    pub or_after: u32,
    pub reach: Option<Area>,
    /// The most that may be alive.
    pub foes: Option<u32>,
    pub deed: Option<Deed>,
    pub action: Option<Id<Move>>,
    /// Of the deed and the move together.
    pub times: u32,
    /// None of these is lying about.
    pub taken: Option<Id<Pickup>>,
    /// Someone of this character, or else the player, has less than this share.
    pub health: Option<(Option<Id<Character>>, f32)>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Area {
    pub centre: Vec3,
    size: Vec2,
}

impl Area {
    pub fn holds(&self, point: Vec3) -> bool {
        let offset = (point - self.centre).abs();
        offset.xz().cmple(self.size / 2.0).all() && offset.y <= HEADROOM
    }
}

impl Site<'_, '_> {
    pub fn condition(&mut self, data: &ConditionData) -> Condition {
        let counts = data.did.is_some() || data.action.is_some();
        if let Some(times) = data.times.as_ref().filter(|_| !counts) {
            let message = "there is nothing to count; add `did` or `move`";
            self.library.loader.error(times.span(), message);
        }
        let anyone = self.characters.iter().map(|(id, _)| id);
        Condition {
            after: ticks(data.after.0),
            or_after: data.or_after.map_or(u32::MAX, |seconds| ticks(seconds.0)),
            reach: data.reach.as_ref().and_then(|area| self.area(area)),
            foes: data.foes,
            deed: data.did,
            action: data.action.as_ref().and_then(|name| self.move_of(anyone, name)),
            times: data.times.as_ref().map_or(counts.into(), |times| *times.get_ref()),
            taken: data.taken.as_ref().and_then(|name| self.pickup(name)),
            health: data.health.as_ref().map(|health| {
                (health.of.as_ref().and_then(|name| self.character(name)), health.below.0)
            }),
        }
    }

    fn area(&mut self, written: &Spanned<AreaData>) -> Option<Area> {
        let data = written.get_ref();
        let size = data.area.as_ref().map_or(Vec2::splat(4.0), |size| size.0.into());
        if size.min_element() <= 0.0 {
            let message = "nobody can be in this `area`; give it a width and a depth above 0";
            self.library.loader.error(written.span(), message);
        }
        Some(Area { centre: self.point(&data.marker, data.position)?, size })
    }
}
