//! The `when` of a step or a trigger.

use glam::{Vec2, Vec3, Vec3Swizzles};
use schemars::JsonSchema;
use serde::Deserialize;

use super::Pickup;
use super::site::Site;
use crate::content::data::values::{Fraction, NonNegative, Numbers, Positive, vector};
use crate::content::data::{Name, Spanned};
use crate::content::moves::Move;
use crate::content::{Character, Id};
use crate::math::time::ticks;

/// Metres above and below an area within which someone is in it.
const HEADROOM: f32 = 3.0;

#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(title = "When")]
pub struct ConditionData {
    /// So many seconds have passed since the wait began.
    after: NonNegative,
    /// After so many seconds it runs, although the rest do not hold.
    or_after: Option<Positive>,
    /// The player is within this area, and within 3 m of its height.
    reach: Option<Spanned<AreaData>>,
    /// At most this many are alive, or waiting for room to arrive. Props do not count.
    foes: Option<u32>,
    /// The player has done this since the wait began.
    did: Option<PlayerAction>,
    /// The player has started this move since the wait began.
    #[serde(rename = "move")]
    action: Option<Name>,
    /// How many times `did` or `move` must happen. Default: 1.
    times: Option<Spanned<u32>>,
    /// The player has taken a pickup of this name, and no other is lying about. Once the plot
    /// lays another, or spawns a fighter that `drops` it, the player must take one again.
    taken: Option<Name>,
    /// Someone's health is low.
    health: Option<HealthData>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(title = "Reach")]
struct AreaData {
    /// A node of the level's model.
    marker: Option<Name>,
    /// Metres from the marker, or with none from the origin.
    #[serde(default, deserialize_with = "vector")]
    #[schemars(with = "[f32; 3]")]
    position: Vec3,
    /// Its size round that place, as `[x, z]` in metres. Default: `[4, 4]`.
    area: Option<Numbers<2>>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(title = "Low health")]
struct HealthData {
    /// A character, of which any one counts. Default: the player.
    of: Option<Name>,
    /// It has less than this share of full health.
    below: Fraction,
}

/// Something that the player does.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, serde::Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum PlayerAction {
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
    pub deed: Option<PlayerAction>,
    pub action: Option<Id<Move>>,
    /// Of the deed and the move together.
    pub times: u32,
    /// One of these has been taken, and none is lying about.
    pub taken: Option<Id<Pickup>>,
    /// Someone of this character, or else the player, has less than this share.
    pub health: Option<(Option<Id<Character>>, f32)>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Area {
    pub centre: Vec3,
    pub size: Vec2,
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
