//! Value types that validate as they are deserialised, so that an error points at the value.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fmt;
use std::marker::PhantomData;
use std::ops::{Bound, RangeBounds};

use glam::{EulerRot, Quat, Vec3};
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::de::value::{MapAccessDeserializer, SeqAccessDeserializer, StrDeserializer};
use serde::de::{self, Deserializer, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Serialize};

use super::messages::EXPECTED_TABLE;
use crate::math;

/// A schema transform that sets a number's `minimum` and `maximum` from `range`.
pub fn within(range: impl RangeBounds<f64>) -> impl FnMut(&mut Schema) {
    move |schema| {
        for (key, bound) in [("minimum", range.start_bound()), ("maximum", range.end_bound())] {
            if let Bound::Included(&end) = bound {
                schema.insert(key.into(), end.into());
            }
        }
    }
}

macro_rules! ranged {
    ($(#[$doc:meta])* $name:ident, $range:expr, $expected:literal) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Deserialize, Serialize, JsonSchema)]
        #[serde(try_from = "f32")]
        #[schemars(transform = within($range))]
        pub struct $name(pub f32);

        impl TryFrom<f32> for $name {
            type Error = String;

            fn try_from(value: f32) -> Result<Self, String> {
                let error = || format!("{value} is out of range; use a number {}", $expected);
                $range.contains(&value).then_some(Self(value)).ok_or_else(error)
            }
        }
    };
}

ranged!(
    /// Safe to divide by.
    Positive, 1e-4.., "above 0 (0.0001 or more)"
);
ranged!(
    #[derive(Default)]
    NonNegative,
    0.0..,
    "of 0 or more"
);
ranged!(
    #[derive(Default)]
    Fraction,
    0.0..=1.0,
    "from 0 to 1"
);
ranged!(
    #[derive(Default)]
    Resistance,
    ..=1.0,
    "of 1 or less, where 1 resists everything"
);

/// A list of exactly `N` numbers. A plain array would silently ignore extra items.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(try_from = "Vec<f32>")]
#[schemars(extend("minItems" = N, "maxItems" = N))]
pub struct Numbers<const N: usize>(#[schemars(with = "Vec<f32>")] pub [f32; N]);

impl<const N: usize> TryFrom<Vec<f32>> for Numbers<N> {
    type Error = String;

    fn try_from(list: Vec<f32>) -> Result<Self, String> {
        list.try_into()
            .map(Self)
            .map_err(|list: Vec<_>| format!("this takes {N} numbers, not {}", list.len()))
    }
}

/// Reads `[x, y, z]`, for `deserialize_with`.
pub fn vector<'de, D: Deserializer<'de>, T: From<Vec3>>(deserializer: D) -> Result<T, D::Error> {
    Numbers::deserialize(deserializer).map(|Numbers(axes)| Vec3::from_array(axes).into())
}

/// Written as `[x, y, z]`, or as one number for all three.
#[derive(Clone, Copy, Debug)]
pub struct PerAxis(pub Vec3);

impl<'de> Deserialize<'de> for PerAxis {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct PerAxisVisitor;

        impl<'de> Visitor<'de> for PerAxisVisitor {
            type Value = Vec3;

            fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
                f.write_str("a number, or three in [ ]")
            }

            fn visit_i64<E: de::Error>(self, value: i64) -> Result<Vec3, E> {
                Ok(Vec3::splat(value as f32))
            }

            fn visit_f64<E: de::Error>(self, value: f64) -> Result<Vec3, E> {
                Ok(Vec3::splat(value as f32))
            }

            fn visit_seq<A: SeqAccess<'de>>(self, list: A) -> Result<Vec3, A::Error> {
                vector(SeqAccessDeserializer::new(list))
            }
        }

        deserializer.deserialize_any(PerAxisVisitor).map(Self)
    }
}

impl JsonSchema for PerAxis {
    fn schema_name() -> Cow<'static, str> {
        "PerAxis".into()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        let forms = [generator.subschema_for::<f32>(), generator.subschema_for::<[f32; 3]>()];
        json_schema!({ "anyOf": forms })
    }
}

/// Written as `[min, max]`.
#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[serde(try_from = "Numbers<2>")]
pub struct MinMax(pub [f32; 2]);

impl TryFrom<Numbers<2>> for MinMax {
    type Error = &'static str;

    fn try_from(Numbers([min, max]): Numbers<2>) -> Result<Self, Self::Error> {
        (0.0..=max)
            .contains(&min)
            .then_some(Self([min, max]))
            .ok_or("write [min, max], with neither below 0")
    }
}

/// Written as `[pitch, yaw, roll]` in degrees, and applied roll first, yaw last.
#[derive(Clone, Copy, Debug, Default, Deserialize, JsonSchema)]
#[serde(from = "Numbers<3>")]
pub struct Rotation(#[schemars(with = "Numbers<3>")] pub Quat);

impl From<Numbers<3>> for Rotation {
    fn from(Numbers(degrees): Numbers<3>) -> Self {
        let [pitch, yaw, roll] = degrees.map(f32::to_radians);
        Self(Quat::from_euler(EulerRot::YXZ, yaw, pitch, roll))
    }
}

/// Written as `"#rrggbb"` in sRGB, and stored in linear space.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(try_from = "String")]
#[schemars(extend("pattern" = "^#[0-9a-fA-F]{6}$"))]
pub struct Color(#[schemars(with = "String")] pub Vec3);

impl Color {
    /// From sRGB channels of 0 to 255.
    pub fn from_srgb(channels: [f32; 3]) -> Self {
        let linear =
            |c: f32| if c <= 0.04045 { c / 12.92 } else { math::powf((c + 0.055) / 1.055, 2.4) };
        Self(channels.map(|channel| linear(channel / 255.0)).into())
    }

    pub fn from_hex(rgb: u32) -> Self {
        let [_, channels @ ..] = rgb.to_be_bytes();
        Self::from_srgb(channels.map(f32::from))
    }
}

impl TryFrom<String> for Color {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let is_hex =
            |digits: &&str| digits.len() == 6 && digits.bytes().all(|c| c.is_ascii_hexdigit());
        let digits = text.strip_prefix('#').filter(is_hex);
        let rgb = digits.and_then(|digits| u32::from_str_radix(digits, 16).ok());
        rgb.map(Self::from_hex)
            .ok_or(format!("\"{text}\" is not a colour; write it as \"#rrggbb\""))
    }
}

/// A value with a short form (a name, a number, or `true` for all the defaults) and a long one (a table).
#[derive(Clone, Debug, JsonSchema)]
#[schemars(untagged)]
pub enum ShortOr<Short, Long> {
    Short(Short),
    Long(Long),
}

impl<Long: Clone + Default> ShortOr<bool, Long> {
    /// The table, or its defaults for `true`. Returns `None` for `false`.
    pub fn table(&self) -> Option<Long> {
        match self {
            Self::Short(is_on) => is_on.then(Long::default),
            Self::Long(table) => Some(table.clone()),
        }
    }
}

// A derived untagged enum would lose spans, and report only that no variant matched.
impl<'de, Short: Deserialize<'de>, Long: Deserialize<'de>> Deserialize<'de>
    for ShortOr<Short, Long>
{
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct ShortOrVisitor<Short, Long>(PhantomData<(Short, Long)>);

        impl<'de, Short: Deserialize<'de>, Long: Deserialize<'de>> Visitor<'de>
            for ShortOrVisitor<Short, Long>
        {
            type Value = ShortOr<Short, Long>;

            fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
                use de::value::{BoolDeserializer, Error, I64Deserializer};
                let is_bool = Short::deserialize(BoolDeserializer::<Error>::new(true)).is_ok();
                let is_number = Short::deserialize(I64Deserializer::<Error>::new(1)).is_ok();
                let short = match (is_bool, is_number) {
                    (true, _) => "true",
                    (_, true) => "a number",
                    _ => "a name in quotes",
                };
                write!(f, "{short} or {EXPECTED_TABLE}")
            }

            fn visit_i64<E: de::Error>(self, value: i64) -> Result<Self::Value, E> {
                let short = Short::deserialize(de::value::I64Deserializer::<E>::new(value));
                let unexpected = de::Unexpected::Signed(value);
                short.map(ShortOr::Short).map_err(|_| E::invalid_type(unexpected, &self))
            }

            fn visit_f64<E: de::Error>(self, value: f64) -> Result<Self::Value, E> {
                let short = Short::deserialize(de::value::F64Deserializer::<E>::new(value));
                let unexpected = de::Unexpected::Float(value);
                short.map(ShortOr::Short).map_err(|_| E::invalid_type(unexpected, &self))
            }

            fn visit_bool<E: de::Error>(self, value: bool) -> Result<Self::Value, E> {
                Short::deserialize(de::value::BoolDeserializer::new(value)).map(ShortOr::Short)
            }

            fn visit_str<E: de::Error>(self, value: &str) -> Result<Self::Value, E> {
                Short::deserialize(StrDeserializer::new(value)).map(ShortOr::Short)
            }

            fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<Self::Value, A::Error> {
                Long::deserialize(MapAccessDeserializer::new(map)).map(ShortOr::Long)
            }
        }

        deserializer.deserialize_any(ShortOrVisitor(PhantomData))
    }
}

/// One value, or a list of them.
#[derive(Clone, Debug)]
pub struct OneOrMany<T>(pub Vec<T>);

impl OneOrMany<String> {
    /// Each string, with the span of the whole list.
    pub fn names(list: &super::Spanned<Self>) -> impl Iterator<Item = super::Name> {
        list.get_ref().0.iter().map(|text| super::Name::new(list.span(), text.clone()))
    }
}

impl<T> Default for OneOrMany<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for OneOrMany<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct OneOrManyVisitor<T>(PhantomData<T>);

        impl<'de, T: Deserialize<'de>> Visitor<'de> for OneOrManyVisitor<T> {
            type Value = Vec<T>;

            fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
                f.write_str("text in quotes, or a list of such in [ ]")
            }

            fn visit_str<E: de::Error>(self, value: &str) -> Result<Self::Value, E> {
                T::deserialize(StrDeserializer::new(value)).map(|only| vec![only])
            }

            fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<Self::Value, A::Error> {
                T::deserialize(MapAccessDeserializer::new(map)).map(|only| vec![only])
            }

            fn visit_seq<A: SeqAccess<'de>>(self, list: A) -> Result<Self::Value, A::Error> {
                Vec::deserialize(SeqAccessDeserializer::new(list))
            }
        }

        deserializer.deserialize_any(OneOrManyVisitor(PhantomData)).map(Self)
    }
}

impl<T: JsonSchema> JsonSchema for OneOrMany<T> {
    fn schema_name() -> Cow<'static, str> {
        format!("OneOrMany_{}", T::schema_name()).into()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        let forms = [generator.subschema_for::<T>(), generator.subschema_for::<Vec<T>>()];
        json_schema!({ "anyOf": forms })
    }
}

/// A table with user-defined keys, in the order they were written.
#[derive(Clone, Debug)]
pub struct NamedTable<T>(pub Vec<(super::Name, T)>);

impl<T> Default for NamedTable<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T> NamedTable<T> {
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(|(name, _)| name.get_ref().as_str())
    }
}

impl<T: JsonSchema> JsonSchema for NamedTable<T> {
    fn schema_name() -> Cow<'static, str> {
        format!("Named_{}", T::schema_name()).into()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        BTreeMap::<String, T>::json_schema(generator)
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for NamedTable<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct NamedVisitor<T>(PhantomData<T>);

        impl<'de, T: Deserialize<'de>> Visitor<'de> for NamedVisitor<T> {
            type Value = NamedTable<T>;

            fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
                f.write_str("a table")
            }

            fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Self::Value, A::Error> {
                std::iter::from_fn(|| map.next_entry().transpose())
                    .collect::<Result<_, _>>()
                    .map(NamedTable)
            }
        }

        deserializer.deserialize_map(NamedVisitor(PhantomData))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_colour_is_six_hex_digits_and_nothing_else() {
        let read = |text: &str| Color::try_from(text.to_owned()).ok();
        assert_eq!(read("#Ff8000"), Some(Color::from_hex(0xff8000)));
        assert_eq!(["#+f8000", "#f80", "ff8000"].map(read), [None; 3]);
    }
}
