//! A table that has the action keys beside keys of its own. Serde's `flatten` would read one, but it
//! cannot reject unknown keys or keep their source positions.

use std::borrow::Cow;
use std::fmt;
use std::marker::PhantomData;
use std::rc::Rc;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::de::value::StrDeserializer;
use serde::de::{DeserializeSeed, Deserializer, Error, MapAccess, Visitor};
use serde::{Deserialize, forward_to_deserialize_any};
use serde_json::Value;

use super::ActionsData;

/// Where `T` has a key with the name of an action, the key is `T`'s.
pub struct WithActions<T> {
    pub keys: T,
    pub actions: ActionsData,
}

/// A table of actions alone.
#[derive(Deserialize)]
#[serde(transparent)]
pub struct Branch(pub WithActions<NoKeys>);

/// A [`Branch`] in a table that is cloned.
#[derive(Clone)]
pub struct SharedBranch(pub Rc<Branch>);

#[derive(Deserialize)]
pub struct NoKeys {}

impl<'de> Deserialize<'de> for SharedBranch {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Branch::deserialize(deserializer).map(|branch| Self(branch.into()))
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for WithActions<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct TableVisitor<T>(PhantomData<T>);

        impl<'de, T: Deserialize<'de>> Visitor<'de> for TableVisitor<T> {
            type Value = WithActions<T>;

            fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
                f.write_str("a table")
            }

            fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<Self::Value, A::Error> {
                let mut actions = ActionsData::default();
                let keys = T::deserialize(Router { map, actions: &mut actions, keys: &[] })?;
                Ok(WithActions { keys, actions })
            }
        }

        deserializer.deserialize_map(TableVisitor(PhantomData))
    }
}

/// Shows a struct its own keys, and reads the others into `actions`.
struct Router<'a, A> {
    map: A,
    actions: &'a mut ActionsData,
    keys: &'static [&'static str],
}

impl<'de, A: MapAccess<'de>> Deserializer<'de> for Router<'_, A> {
    type Error = A::Error;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, A::Error> {
        visitor.visit_map(self)
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        keys: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, A::Error> {
        visitor.visit_map(Router { keys, ..self })
    }

    forward_to_deserialize_any! {
        bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str string bytes byte_buf option unit
        unit_struct newtype_struct seq tuple tuple_struct map enum identifier ignored_any
    }
}

impl<'de, A: MapAccess<'de>> MapAccess<'de> for Router<'_, A> {
    type Error = A::Error;

    fn next_key_seed<K: DeserializeSeed<'de>>(
        &mut self,
        seed: K,
    ) -> Result<Option<K::Value>, A::Error> {
        while let Some(key) = self.map.next_key_seed(KnownKey(self.keys))? {
            if self.keys.contains(&key) {
                return seed.deserialize(StrDeserializer::new(key)).map(Some);
            }
            self.actions.read(key, &mut self.map)?;
        }
        Ok(None)
    }

    fn next_value_seed<V: DeserializeSeed<'de>>(&mut self, seed: V) -> Result<V::Value, A::Error> {
        self.map.next_value_seed(seed)
    }
}

/// Reads one of these keys or an action's. It fails while the key is being read, so that the error
/// points at it.
struct KnownKey(&'static [&'static str]);

impl<'de> DeserializeSeed<'de> for KnownKey {
    type Value = &'static str;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Self::Value, D::Error> {
        let (key, known) =
            (String::deserialize(deserializer)?, self.0.iter().chain(ActionsData::KEYS));
        known.clone().find(|known| **known == key).copied().ok_or_else(|| {
            let known: Vec<&str> = known.copied().collect();
            Error::custom(format!(
                "unknown field `{key}`, expected one of `{}`",
                known.join("`, `")
            ))
        })
    }
}

impl<T: JsonSchema> JsonSchema for WithActions<T> {
    fn schema_name() -> Cow<'static, str> {
        T::schema_name()
    }

    fn schema_id() -> Cow<'static, str> {
        format!("WithActions<{}>", T::schema_id()).into()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        let (mut schema, mut actions) =
            (T::json_schema(generator), ActionsData::json_schema(generator));
        if let (Some(Value::Object(keys)), Some(Value::Object(actions))) =
            (schema.get_mut("properties"), actions.remove("properties"))
        {
            actions.into_iter().for_each(|(key, action)| _ = keys.entry(key).or_insert(action));
        }
        schema
    }
}

impl JsonSchema for Branch {
    fn schema_name() -> Cow<'static, str> {
        "Branch".into()
    }

    /// Schemas are inlined, so one that holds itself cannot list its keys again.
    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({ "title": "Actions", "type": "object", "additionalProperties": true })
    }
}

impl JsonSchema for SharedBranch {
    fn schema_name() -> Cow<'static, str> {
        Branch::schema_name()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        Branch::json_schema(generator)
    }
}
