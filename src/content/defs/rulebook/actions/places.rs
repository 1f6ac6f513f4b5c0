//! The actions that happen at a place: spawning, launching, dropping, effects and teleports.

use std::borrow::Cow;
use std::fmt;
use std::num::NonZeroU16;
use std::ops::Range;
use std::sync::Arc;

use glam::{Vec2, Vec3};
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::Deserialize;
use serde::de::value::SeqAccessDeserializer;
use serde::de::{self, Deserializer, SeqAccess, Visitor};

use super::table::SharedBranch;
use super::{Action, Block};
use crate::content::context::LoadContext;
use crate::content::data::values::{NonNegative, Numbers, ShortOr, vector};
use crate::content::data::{Name, Spanned};
use crate::content::defs::faction::Faction;
use crate::content::level::Pickup;
use crate::content::moves::Move;
use crate::content::projectile::{Volley, VolleyData, VolleyPattern};
use crate::content::rulebook::{NameKind, Status};
use crate::content::scripting::{Amount, AmountData, Expression, Purpose};
use crate::content::{Character, Id};

#[derive(Debug, Default)]
pub struct Place {
    /// The level's marker, which is looked up as the action runs.
    pub marker: Option<String>,
    pub position: Position,
    /// Radians.
    pub yaw: Option<f32>,
}

#[derive(Debug, Default)]
pub enum Position {
    /// At the marker, or else wherever the action applies.
    #[default]
    Here,
    /// From the marker, or else from the level's origin.
    InLevel(Vec3),
    /// To the left of the fighter, above it and in front of it.
    ByFighter(Vec3),
    Expression(Expression),
}

#[derive(Debug)]
pub struct Summons {
    pub character: Id<Character>,
    pub count: Amount,
    /// The size in X and Z of the area that they are scattered over, in metres.
    pub area: Vec2,
    pub faction: Option<Id<Faction>>,
    pub enters: Option<Id<Move>>,
    pub status: Option<Id<Status>>,
    pub each: Option<Arc<Block>>,
    pub place: Place,
}

#[derive(Debug)]
pub struct Salvo {
    pub volley: Volley,
    pub aim: Option<Expression>,
    pub faction: Option<Id<Faction>>,
    pub place: Place,
}

#[derive(Clone)]
enum PositionData {
    Numbers(Vec3),
    Expression(String),
}

/// Declares a table that starts with one required name, and has the keys of a place.
macro_rules! placed {
    ($name:ident, $title:literal { $($(#[$first_doc:meta])* $first:ident)? ; $($(#[$doc:meta])* $key:ident: $kind:ty,)* }) => {
        #[derive(Clone, Deserialize, JsonSchema)]
        #[serde(deny_unknown_fields)]
        #[schemars(title = $title)]
        pub struct $name {
            $($(#[$first_doc])* $first: Name,)?
            $($(#[$doc])* $key: Option<$kind>,)*
            /// The name of a marker, which gives the position.
            marker: Option<Name>,
            /// An expression that gives a point or a fighter, or metres from the marker. With no
            /// marker, metres are from the origin in a level's file, and elsewhere to the left of,
            /// above and in front of the fighter. Default: the fighter, thing or projectile.
            position: Option<Spanned<PositionData>>,
        }

        impl $name {
            /// The table that a plain name stands for.
            fn of(span: &Range<usize>, data: &ShortOr<String, Self>) -> Self {
                match data {
                    ShortOr::Long(table) => table.clone(),
                    ShortOr::Short(text) => {
                        let mut name = Some(Name::new(span.clone(), text.clone()));
                        Self {
                            $($first: name.take().unwrap_or_else(|| Name::new(0..0, String::new())),)?
                            $($key: None,)*
                            marker: name.take(),
                            position: None,
                        }
                    }
                }
            }
        }
    };
}

placed!(TeleportData, "Teleport" {
    ;
    /// The yaw to face, in degrees. Default: the marker's, or else unchanged.
    yaw: f32,
    /// Whether it passes the walls on its way. Default: true for a marker, a fighter, a variable or
    /// a position in the level, and false for any other point.
    through_walls: bool,
});

placed!(EffectData, "Placed action effect" {
    /// The name of an effect under `data/fx/`.
    fx;
});

placed!(DropData, "Drop" {
    /// The name of a pickup in `data/pickups/`.
    pickup;
    /// How many. Default: 1.
    count: Spanned<AmountData>,
    /// A number that each carries, such as its worth. Its actions read it as `event.amount`.
    /// Default: 1.
    amount: Spanned<AmountData>,
});

placed!(RemovalData, "Pickup removal" {
    /// The name of a pickup in `data/pickups/`.
    pickup;
    /// Removes only those within this many metres of the position. Default: all, in every level.
    within: Spanned<AmountData>,
});

placed!(SummonsData, "Summons" {
    /// The name of a character in `data/characters/`.
    character;
    /// How many. Default: 1.
    count: Spanned<AmountData>,
    /// The size of the area that they are scattered over, as `[x, z]` in metres.
    area: Numbers<2>,
    /// The yaw in degrees. Default: the marker's, or else towards the nearest player.
    yaw: f32,
    /// Their faction. Default: `enemy` in a level or a rule file, and elsewhere that of `self`.
    faction: Name,
    /// A move that each plays when it spawns.
    enters: Name,
    /// A status that each starts with.
    status: Name,
    /// Actions for each new fighter, who is `it`. `self` is still whoever spawned it.
    each: SharedBranch,
});

placed!(LaunchData, "Launch" {
    /// The name of a projectile in `data/projectiles/`.
    projectile;
    /// An expression that gives the point or the fighter to aim at. Default: along `yaw` or the
    /// marker, or else at `other`, or else straight ahead.
    aim: Name,
    /// The direction in degrees, in place of `aim`.
    yaw: f32,
    /// Degrees to tilt every projectile upwards. Default: 0.
    pitch: f32,
    /// The number of projectiles. Default: 1.
    count: NonZeroU16,
    /// How several are spread. Default: `fan`.
    pattern: VolleyPattern,
    /// The angle of the pattern, in degrees. Default: 30.
    angle: f32,
    /// Seconds between launches. Default: 0.
    interval: NonNegative,
    /// The faction that it belongs to. Default: that of `self`, or `hazard` for a level's rule, or
    /// a rule file's, that has no `for`.
    faction: Name,
});

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(title = "Noise")]
pub struct NoiseData {
    /// The distance in metres within which it is heard.
    radius: Spanned<AmountData>,
    /// The name of a marker, which gives the position.
    marker: Option<Name>,
    /// Where it is made, as for a drop. Default: the fighter, thing or projectile.
    position: Option<Spanned<PositionData>>,
}

impl LoadContext<'_> {
    fn place(
        &mut self,
        marker: &Option<Name>,
        position: &Option<Spanned<PositionData>>,
        degrees: Option<f32>,
    ) -> Place {
        let mention = self.rulebook.mention;
        let is_in_level = marker.is_some() || mention.level.is_some() || mention.is_aside;
        let position = match position.as_ref().map(|data| (data.span(), data.get_ref())) {
            None => Position::Here,
            Some((_, PositionData::Numbers(offset))) if is_in_level => Position::InLevel(*offset),
            Some((_, PositionData::Numbers(offset))) => Position::ByFighter(*offset),
            Some((span, PositionData::Expression(text))) => {
                if marker.is_some() {
                    self.loader.error(
                        span.clone(),
                        "an expression gives the whole position; remove `marker`",
                    );
                }
                let expression = self.expression(&Name::new(span, text.clone()), Purpose::Value);
                expression.map_or(Position::Here, Position::Expression)
            }
        };
        marker.iter().for_each(|name| self.rulebook.check_later(NameKind::Marker, name));
        let marker = marker.as_ref().map(|name| name.get_ref().clone());
        Place { marker, position, yaw: degrees.map(f32::to_radians) }
    }

    fn count(&mut self, data: &Option<Spanned<AmountData>>) -> Amount {
        data.as_ref().map_or(Amount::Constant(1.0), |data| self.amount(data))
    }

    pub(super) fn teleport(
        &mut self,
        span: &Range<usize>,
        data: &ShortOr<String, TeleportData>,
    ) -> Action {
        let data = TeleportData::of(span, data);
        let place = self.place(&data.marker, &data.position, data.yaw);
        Action::Teleport { place, through_walls: data.through_walls }
    }

    pub(super) fn effect(
        &mut self,
        span: &Range<usize>,
        data: &ShortOr<String, EffectData>,
    ) -> Action {
        let data = EffectData::of(span, data);
        Action::Effect(
            self.refer(NameKind::Effect, &data.fx),
            self.place(&data.marker, &data.position, None),
        )
    }

    pub(super) fn noise(
        &mut self,
        span: Range<usize>,
        data: &ShortOr<AmountData, NoiseData>,
    ) -> Action {
        let (radius, place) = match data {
            ShortOr::Short(radius) => (self.amount_at(span.clone(), radius), Place::default()),
            ShortOr::Long(NoiseData { radius, marker, position }) => {
                (self.amount(radius), self.place(marker, position, None))
            }
        };
        if matches!(radius, Amount::Constant(..=0.0)) {
            self.loader.error(span, "nobody could hear this; give it a radius above 0");
        }
        Action::Noise(radius, place)
    }

    pub(super) fn drop(&mut self, span: &Range<usize>, data: &ShortOr<String, DropData>) -> Action {
        let data = DropData::of(span, data);
        Action::Drop {
            kind: self.act_on(NameKind::Pickup, &data.pickup),
            count: self.count(&data.count),
            amount: data
                .amount
                .as_ref()
                .map_or(Amount::Constant(Pickup::USUAL_AMOUNT), |it| self.amount(it)),
            place: self.place(&data.marker, &data.position, None),
        }
    }

    pub(super) fn removal(
        &mut self,
        span: &Range<usize>,
        data: &ShortOr<String, RemovalData>,
    ) -> Action {
        let data = RemovalData::of(span, data);
        if data.within.is_none() && (data.marker.is_some() || data.position.is_some()) {
            self.loader
                .error(data.pickup.span(), "say how near to this place they are; add `within`");
        }
        let near = data
            .within
            .as_ref()
            .map(|it| (self.amount(it), self.place(&data.marker, &data.position, None)));
        Action::RemovePickups(self.refer(NameKind::Pickup, &data.pickup), near)
    }

    pub(super) fn summons(
        &mut self,
        span: &Range<usize>,
        data: &ShortOr<String, SummonsData>,
    ) -> Action {
        let data = SummonsData::of(span, data);
        Action::Spawn(Box::new(Summons {
            character: self.act_on(NameKind::Character, &data.character),
            count: self.count(&data.count),
            area: data.area.map_or(Vec2::ZERO, |area| area.0.into()),
            faction: data.faction.map(|name| self.act_on(NameKind::Faction, &name)),
            enters: data.enters.map(|name| self.act_on(NameKind::Move, &name)),
            status: data.status.map(|name| self.refer(NameKind::Status, &name)),
            each: data.each.map(|branch| self.block(&branch.0.0.actions)),
            place: self.place(&data.marker, &data.position, data.yaw),
        }))
    }

    pub(super) fn salvo(
        &mut self,
        span: &Range<usize>,
        data: &ShortOr<String, LaunchData>,
    ) -> Option<Action> {
        let data = LaunchData::of(span, data);
        self.act_on::<()>(NameKind::Projectile, &data.projectile);
        let volley = VolleyData {
            projectile: data.projectile,
            pattern: data.pattern.unwrap_or_default(),
            count: data.count,
            angle: data.angle,
            pitch: data.pitch.unwrap_or_default(),
            interval: data.interval.unwrap_or_default(),
            distance: None,
            seek: None,
        };
        Some(Action::Launch(Box::new(Salvo {
            volley: Volley::compile(&Spanned::new(span.clone(), volley), self)?,
            aim: data.aim.and_then(|text| self.expression(&text, Purpose::Value)),
            faction: data.faction.map(|name| self.act_on(NameKind::Faction, &name)),
            place: self.place(&data.marker, &data.position, data.yaw),
        })))
    }
}

impl<'de> Deserialize<'de> for PositionData {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct PositionVisitor;

        impl<'de> Visitor<'de> for PositionVisitor {
            type Value = PositionData;

            fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
                f.write_str("three numbers in [ ], or an expression in quotes")
            }

            fn visit_str<E: de::Error>(self, text: &str) -> Result<PositionData, E> {
                Ok(PositionData::Expression(text.into()))
            }

            fn visit_seq<A: SeqAccess<'de>>(self, list: A) -> Result<PositionData, A::Error> {
                vector(SeqAccessDeserializer::new(list)).map(PositionData::Numbers)
            }
        }

        deserializer.deserialize_any(PositionVisitor)
    }
}

impl JsonSchema for PositionData {
    fn schema_name() -> Cow<'static, str> {
        "Position".into()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        json_schema!({ "anyOf": [generator.subschema_for::<[f32; 3]>(), { "type": "string" }] })
    }
}
