//! The `when` of a step or a trigger.

use std::ops::Range;

use glam::{Vec2, Vec3, Vec3Swizzles};
use schemars::JsonSchema;
use serde::Deserialize;

use super::compiler::LevelCompiler;
use super::pickup::Pickup;
use crate::content::data::values::{Fraction, NonNegative, Numbers, OneOrMany, Positive, vector};
use crate::content::data::{Name, Spanned};
use crate::content::moves::Move;
use crate::content::scripting::Expression;
use crate::content::{Character, Id};
use crate::math::time::ticks;

#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(title = "When")]
pub struct ConditionData {
    /// At least this many seconds have passed since the wait began.
    after: NonNegative,
    /// A timeout: after this many seconds it runs, even if the other conditions do not hold.
    or_after: Option<Positive>,
    /// The player is inside this area, and within 3 m of its height.
    reach: Option<Spanned<ReachData>>,
    /// At most this many enemies are alive or waiting for room to spawn. Props do not count.
    foes: Option<u32>,
    /// The player has performed this action since the wait began.
    did: Option<PlayerAction>,
    /// The player has started this move since the wait began.
    #[serde(rename = "move")]
    action: Option<Name>,
    /// This event, as a rule's `on` names it, has happened since the wait began. The step's `if` is
    /// then asked of each such event.
    pub(super) on: Option<Spanned<OneOrMany<String>>>,
    /// Only events with this name, as in a rule.
    pub(super) of: Option<Spanned<OneOrMany<String>>>,
    /// How many times `did`, `move` or `on` must happen. Default: 1.
    times: Option<Spanned<u32>>,
    /// The player has taken a pickup of this name, and no other is left in the level. If the plot
    /// places another, or spawns a fighter that `drops` it, the player must take one again.
    taken: Option<Name>,
    /// A fighter's health is below a threshold.
    health: Option<HealthData>,
    /// Which of the living players must meet `reach` and the step's `if`. Default: `any`.
    players: Option<Spanned<Quantifier>>,
}

#[derive(Clone, Copy, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum Quantifier {
    Any,
    All,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(title = "Reach")]
struct ReachData {
    /// The name of a marker, which gives the position.
    marker: Option<Name>,
    /// The area's centre in metres, relative to the marker, or to the origin if there is no marker.
    #[serde(default, deserialize_with = "vector")]
    #[schemars(with = "[f32; 3]")]
    position: Vec3,
    /// The area's size, as `[x, z]` in metres. Default: `[4, 4]`.
    area: Option<Numbers<2>>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(title = "Low health")]
struct HealthData {
    /// The name of a character. Any fighter of that character counts. Default: the player.
    of: Option<Name>,
    /// The threshold, as a fraction of maximum health.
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

/// Every part must hold, unless `or_after` has passed. Times are in ticks since the wait began.
#[derive(Clone, Debug, PartialEq)]
pub struct PlotCondition {
    pub after: u32,
    pub or_after: u32,
    pub reach: Option<ReachArea>,
    /// The maximum number of living enemies.
    pub foes: Option<u32>,
    pub player_action: Option<PlayerAction>,
    pub action: Option<Id<Move>>,
    /// How many times the action and the move must happen, counted together.
    pub times: u32,
    /// One such pickup has been taken, and none is left in the level.
    pub taken: Option<Id<Pickup>>,
    /// A fighter of this character, or the player if it is `None`, is below this health fraction.
    pub health: Option<(Option<Id<Character>>, f32)>,
    /// It must be true of a living player.
    pub condition: Option<Expression>,
    /// `reach` and `condition` must hold for every living player.
    pub needs_all_players: bool,
    /// The text of its `if`, `on` and `of`, by which a save knows it.
    pub wording: String,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ReachArea {
    pub centre: Vec3,
    pub size: Vec2,
}

impl ReachArea {
    /// A point counts as inside an area up to this many metres above or below it.
    pub const VERTICAL_TOLERANCE: f32 = 3.0;

    pub fn contains(&self, point: Vec3) -> bool {
        let offset = (point - self.centre).abs();
        offset.xz().cmple(self.size / 2.0).all() && offset.y <= Self::VERTICAL_TOLERANCE
    }
}

impl LevelCompiler<'_, '_> {
    pub fn condition(&mut self, data: &ConditionData, condition: Option<&Name>) -> PlotCondition {
        let events = [&data.on, &data.of].into_iter().flatten().flat_map(|list| &list.get_ref().0);
        let words: Vec<&str> =
            events.chain(condition.map(Name::get_ref)).map(String::as_str).collect();
        let has_count = data.did.is_some() || data.action.is_some() || data.on.is_some();
        if let Some(times) = data.times.as_ref().filter(|_| !has_count) {
            let message = "there is nothing to count; add `did`, `move` or `on`";
            self.context.loader.error(times.span(), message);
        }
        let asks_players = data.reach.is_some() || condition.is_some() && data.on.is_none();
        if let Some(players) = data.players.as_ref().filter(|_| !asks_players) {
            let message = "nothing is asked of the players; add `reach`, or an `if` without `on`";
            self.context.loader.error(players.span(), message);
        }
        PlotCondition {
            condition: condition
                .filter(|_| data.on.is_none())
                .and_then(|text| self.context.condition(text)),
            needs_all_players: data
                .players
                .as_ref()
                .is_some_and(|it| *it.get_ref() == Quantifier::All),
            wording: words.join(" "),
            after: ticks(data.after.0),
            or_after: data.or_after.map_or(u32::MAX, |seconds| ticks(seconds.0)),
            reach: data.reach.as_ref().and_then(|area| self.area(area)),
            foes: data.foes,
            player_action: data.did,
            action: data.action.as_ref().and_then(|name| self.move_of_any_character(name)),
            times: data.times.as_ref().map_or(has_count.into(), |times| *times.get_ref()),
            taken: data.taken.as_ref().and_then(|name| self.pickup(name)),
            health: data.health.as_ref().map(|health| {
                (health.of.as_ref().and_then(|name| self.character(name)), health.below.0)
            }),
        }
    }

    fn area(&mut self, spanned: &Spanned<ReachData>) -> Option<ReachArea> {
        let data = spanned.get_ref();
        let size = data.area.as_ref().map_or(Vec2::splat(4.0), |size| size.0.into());
        self.reach_area(spanned.span(), &data.marker, data.position, size)
    }

    pub fn reach_area(
        &mut self,
        span: Range<usize>,
        marker: &Option<Name>,
        position: Vec3,
        size: Vec2,
    ) -> Option<ReachArea> {
        if size.min_element() <= 0.0 {
            let message = "nobody can be in this `area`; give it a width and a depth above 0";
            self.context.loader.error(span, message);
        }
        Some(ReachArea { centre: self.point(marker, position)?, size })
    }
}
