//! `[ai.awareness]` and `[ai.follow]`: how a fighter notices its foes, and how it follows a player.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::content::context::LoadContext;
use crate::content::data::Name;
use crate::content::data::values::{Fraction, NonNegative, Positive, ShortOr};
use crate::content::moves::Move;
use crate::content::scripting::Expression;
use crate::content::{Id, Loader};
use crate::math::time::ticks;

/// What a fighter's AI is doing about its foes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum AlertState {
    /// It keeps to its post, its patrol or its leader.
    #[default]
    Unaware,
    /// It turns to something that it has half seen or heard, and goes to look.
    Suspicious,
    /// It searches round the last known place.
    Searching,
    Fighting,
    /// It is on its way back to its post or its patrol.
    Returning,
}

impl AlertState {
    pub const KEYS: [&str; 5] = ["unaware", "suspicious", "searching", "fighting", "returning"];

    pub fn key(self) -> &'static str {
        Self::KEYS[self as usize]
    }
}

#[derive(Clone, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(title = "Awareness")]
pub(super) struct AwarenessData {
    /// Seconds for its alert to fill while a foe stands at the edge of its sight. At point-blank
    /// range it fills four times as fast.
    notice: NonNegative,
    /// Seconds for a full alert to drain while it senses nothing.
    forget: Positive,
    /// The level of alert at which it goes to look. Sounds alone raise the alert to 0.9 at most.
    suspicion: Fraction,
    /// The fraction of `sight` within which it sees a foe who is crouching.
    crouch_sight: Fraction,
    /// Metres within which it sees a foe on any side.
    near: NonNegative,
    /// How far it hears each kind of noise. With `false` it is deaf. Default: true.
    hearing: Option<ShortOr<bool, Hearing>>,
    /// Seconds for which it keeps after a foe that it neither sees nor hears, before it searches.
    memory: NonNegative,
    /// Seconds for which it searches, once it has reached the last known place.
    search: NonNegative,
    /// Metres round that place within which it searches.
    search_radius: NonNegative,
    /// Its walking speed when it is not fighting, in metres a second.
    speed: Positive,
    /// Metres within which it calls its faction to a fight. With 0 it calls nobody.
    call: NonNegative,
    /// A move that it plays at each stop of a search. Its field of view is half as wide again while
    /// the move plays. Without one, it turns from side to side.
    look_move: Option<Name>,
    /// A move that it plays as it calls.
    call_move: Option<Name>,
}

impl Default for AwarenessData {
    fn default() -> Self {
        Self {
            notice: NonNegative(2.0),
            forget: Positive(5.0),
            suspicion: Fraction(0.35),
            crouch_sight: Fraction(0.5),
            near: NonNegative(0.0),
            hearing: None,
            memory: NonNegative(4.0),
            search: NonNegative(8.0),
            search_radius: NonNegative(4.0),
            speed: Positive(Awareness::SIMPLE.speed),
            call: NonNegative(12.0),
            look_move: None,
            call_move: None,
        }
    }
}

/// The distances in metres at which a foe is heard. The foe's `noise` stat multiplies them.
#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(title = "Hearing")]
pub struct Hearing {
    /// Metres, for a foe that moves in a crouch.
    pub crouching: NonNegative,
    /// Metres, for a foe that moves at 0.4 of its `speed`. Other speeds are interpolated.
    pub walking: NonNegative,
    /// Metres, for a foe that moves at its `speed`.
    pub running: NonNegative,
    /// Metres, for a foe that moves at 1.4 times its `speed`, or faster.
    pub sprinting: NonNegative,
    /// Metres, for a foe that lands from a jump or a fall.
    pub landing: NonNegative,
    /// Metres, for a hit, a block, a parry, an instant shot, or a blade that meets the level.
    pub fighting: NonNegative,
    /// The fraction of each distance that is left if the level is in the way.
    pub through_walls: Fraction,
}

impl Default for Hearing {
    fn default() -> Self {
        let [crouching, walking, running, sprinting, landing, fighting] =
            [0.0, 3.0, 8.0, 12.0, 8.0, 12.0].map(NonNegative);
        let through_walls = Fraction(0.5);
        Self { crouching, walking, running, sprinting, landing, fighting, through_walls }
    }
}

/// The fields are those of the data file.
pub struct Awareness {
    /// It is [`Self::SIMPLE`], so the fighter cannot be crept up on, and does not search.
    pub is_simple: bool,
    pub notice: f32,
    pub forget: f32,
    pub suspicion: f32,
    pub crouch_sight: f32,
    pub near: f32,
    pub hearing: Option<Hearing>,
    /// Ticks. With none, it never loses a foe.
    pub memory: Option<u32>,
    /// Ticks.
    pub search: u32,
    pub search_radius: f32,
    pub speed: f32,
    pub call: f32,
    pub look_move: Option<Id<Move>>,
    pub call_move: Option<Id<Move>>,
}

impl Awareness {
    /// That of a character with no `awareness`: it notices at once, is deaf, and never gives up.
    pub const SIMPLE: Self = Self {
        is_simple: true,
        notice: 0.0,
        forget: 1e-3,
        suspicion: 1.0,
        crouch_sight: 1.0,
        near: 4.0,
        hearing: None,
        memory: None,
        search: 0,
        search_radius: 0.0,
        speed: 1.4,
        call: 0.0,
        look_move: None,
        call_move: None,
    };
}

impl AwarenessData {
    pub fn compile(
        &self,
        loader: &mut Loader,
        find_move: &impl Fn(&mut Loader, &Name) -> Option<Id<Move>>,
    ) -> Awareness {
        if let Some(name) = self.call_move.as_ref().filter(|_| self.call.0 == 0.0) {
            loader.error(name.span(), "it calls nobody; raise `call`, or remove `call_move`");
        }
        Awareness {
            is_simple: false,
            notice: self.notice.0,
            forget: self.forget.0,
            suspicion: self.suspicion.0,
            crouch_sight: self.crouch_sight.0,
            near: self.near.0,
            hearing: self.hearing.as_ref().map_or(Some(Hearing::default()), ShortOr::table),
            memory: Some(ticks(self.memory.0)),
            search: ticks(self.search.0),
            search_radius: self.search_radius.0,
            speed: self.speed.0,
            call: self.call.0,
            look_move: self.look_move.as_ref().and_then(|name| find_move(loader, name)),
            call_move: self.call_move.as_ref().and_then(|name| find_move(loader, name)),
        }
    }
}

#[derive(Clone, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(title = "Following")]
pub(super) struct FollowData {
    /// A condition for following a player, who is `other`. While it is false for every player, the
    /// fighter waits where it is. Default: always.
    #[serde(rename = "if")]
    condition: Option<Name>,
    /// The distance that it keeps from its leader, in metres.
    distance: Positive,
    /// Metres from its leader beyond which it leaves a fight.
    range: NonNegative,
    /// Metres from its leader beyond which it is teleported to just behind them. So is one that has
    /// no way to its leader, or no way to make room. With 0 it is never teleported.
    catch_up: NonNegative,
}

impl Default for FollowData {
    fn default() -> Self {
        Self {
            condition: None,
            distance: Positive(2.5),
            range: NonNegative(15.0),
            catch_up: NonNegative(30.0),
        }
    }
}

/// The distances are those of the data file.
pub struct Follow {
    /// If false, the fighter follows only where its start has `follows`.
    pub is_enabled: bool,
    pub condition: Option<Expression>,
    pub distance: f32,
    pub range: f32,
    pub catch_up: f32,
}

impl Follow {
    pub(super) fn compile(data: Option<FollowData>, context: &mut LoadContext) -> Self {
        let (is_enabled, data) = (data.is_some(), data.unwrap_or_default());
        Self {
            is_enabled,
            condition: data.condition.as_ref().and_then(|text| context.condition(text)),
            distance: data.distance.0,
            range: data.range.0,
            catch_up: data.catch_up.0,
        }
    }
}
