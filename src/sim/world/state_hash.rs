//! Hashes any part of the state, so that two fights which are the same have the same hash.
//!
//! An id is hashed as its name, because its number depends on every file that has been loaded. The
//! sign of a zero and the bits of a NaN are left out, because processors differ in them.

use std::fmt::Error;

use serde::{Serialize, Serializer, ser};
use xxhash_rust::xxh3::Xxh3;

use crate::content::{Id, Names};

pub struct StateHasher<'a> {
    names: &'a Names,
    hasher: Xxh3,
    /// The next `u32` is the number of an id.
    is_in_id: bool,
}

impl<'a> StateHasher<'a> {
    pub fn new(names: &'a Names) -> Self {
        Self { names, hasher: Xxh3::new(), is_in_id: false }
    }

    pub fn add(&mut self, value: &impl Serialize) {
        // Nothing here fails, and the state's own `Serialize` is derived.
        value.serialize(self).ok();
    }

    pub fn finish(&self) -> u64 {
        self.hasher.digest()
    }

    fn write(&mut self, bytes: &[u8]) -> Result<(), Error> {
        self.hasher.update(bytes);
        Ok(())
    }

    /// Starts a compound value. Its tag, or its length, keeps it apart from its neighbours.
    fn open(&mut self, tag: u32) -> Result<&mut Self, Error> {
        self.hasher.update(&tag.to_le_bytes());
        Ok(self)
    }
}

/// For `serialize_with`. It leaves a field out of the hash while it has its default, so that state
/// which a fight does not use does not change the hashes that replays hold. A snapshot always has it.
pub fn unless_default<T: Serialize + Default + PartialEq, S: Serializer>(
    value: &T,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    match serializer.is_human_readable() && *value == T::default() {
        true => serializer.serialize_unit(),
        false => value.serialize(serializer),
    }
}

/// As [`unless_default`], for what cannot be compared.
pub fn unless_none<T: Serialize, S: Serializer>(
    value: &Option<T>,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    match serializer.is_human_readable() && value.is_none() {
        true => serializer.serialize_unit(),
        false => value.serialize(serializer),
    }
}

macro_rules! integers {
    ($($method:ident: $integer:ty),*) => {$(
        fn $method(self, value: $integer) -> Result<(), Error> {
            self.write(&value.to_le_bytes())
        }
    )*};
}

type Name = &'static str;

impl Serializer for &mut StateHasher<'_> {
    type Ok = ();
    type Error = Error;
    type SerializeSeq = Self;
    type SerializeTuple = Self;
    type SerializeTupleStruct = Self;
    type SerializeTupleVariant = Self;
    type SerializeMap = Self;
    type SerializeStruct = Self;
    type SerializeStructVariant = Self;

    integers!(serialize_i8: i8, serialize_i16: i16, serialize_i32: i32, serialize_i64: i64);
    integers!(serialize_u8: u8, serialize_u16: u16, serialize_u64: u64, serialize_u128: u128);

    fn serialize_u32(self, value: u32) -> Result<(), Error> {
        let names = self.names;
        match std::mem::take(&mut self.is_in_id) {
            true => self.serialize_str(names.folded_at(value)),
            false => self.write(&value.to_le_bytes()),
        }
    }

    fn serialize_f32(self, value: f32) -> Result<(), Error> {
        self.serialize_u32(if value.is_nan() { u32::MAX } else { (value + 0.0).to_bits() })
    }

    fn serialize_f64(self, value: f64) -> Result<(), Error> {
        self.serialize_u64(if value.is_nan() { u64::MAX } else { (value + 0.0).to_bits() })
    }

    fn serialize_bool(self, value: bool) -> Result<(), Error> {
        self.serialize_u8(value.into())
    }

    fn serialize_char(self, value: char) -> Result<(), Error> {
        self.serialize_u32(value.into())
    }

    fn serialize_str(self, value: &str) -> Result<(), Error> {
        self.serialize_bytes(value.as_bytes())
    }

    fn serialize_bytes(self, value: &[u8]) -> Result<(), Error> {
        self.open(value.len() as u32)?.write(value)
    }

    fn serialize_none(self) -> Result<(), Error> {
        self.serialize_u8(0)
    }

    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> Result<(), Error> {
        self.write(&[1])?;
        value.serialize(self)
    }

    fn serialize_unit(self) -> Result<(), Error> {
        Ok(())
    }

    fn serialize_unit_struct(self, _: Name) -> Result<(), Error> {
        Ok(())
    }

    fn serialize_unit_variant(self, _: Name, variant: u32, _: Name) -> Result<(), Error> {
        self.serialize_u32(variant)
    }

    fn serialize_newtype_struct<T: Serialize + ?Sized>(
        self,
        name: Name,
        value: &T,
    ) -> Result<(), Error> {
        self.is_in_id = name == Id::<()>::SERDE_NAME;
        value.serialize(self)
    }

    fn serialize_newtype_variant<T: Serialize + ?Sized>(
        self,
        _: Name,
        variant: u32,
        _: Name,
        value: &T,
    ) -> Result<(), Error> {
        value.serialize(self.open(variant)?)
    }

    fn serialize_seq(self, length: Option<usize>) -> Result<Self, Error> {
        self.open(length.unwrap_or(0) as u32)
    }

    fn serialize_map(self, length: Option<usize>) -> Result<Self, Error> {
        self.open(length.unwrap_or(0) as u32)
    }

    fn serialize_tuple(self, _: usize) -> Result<Self, Error> {
        Ok(self)
    }

    fn serialize_tuple_struct(self, _: Name, _: usize) -> Result<Self, Error> {
        Ok(self)
    }

    fn serialize_struct(self, _: Name, _: usize) -> Result<Self, Error> {
        Ok(self)
    }

    fn serialize_tuple_variant(self, _: Name, tag: u32, _: Name, _: usize) -> Result<Self, Error> {
        self.open(tag)
    }

    fn serialize_struct_variant(self, _: Name, tag: u32, _: Name, _: usize) -> Result<Self, Error> {
        self.open(tag)
    }
}

macro_rules! compounds {
    ($($kind:ident { $($method:ident($($name:ty)?)),* })*) => {$(
        impl ser::$kind for &mut StateHasher<'_> {
            type Ok = ();
            type Error = Error;

            $(fn $method<T: Serialize + ?Sized>(&mut self, $(_: $name,)? value: &T) -> Result<(), Error> {
                value.serialize(&mut **self)
            })*

            fn end(self) -> Result<(), Error> {
                Ok(())
            }
        }
    )*};
}

compounds! {
    SerializeSeq { serialize_element() }
    SerializeTuple { serialize_element() }
    SerializeTupleStruct { serialize_field() }
    SerializeTupleVariant { serialize_field() }
    SerializeMap { serialize_key(), serialize_value() }
    SerializeStruct { serialize_field(Name) }
    SerializeStructVariant { serialize_field(Name) }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn hash(names: &Names, value: &impl Serialize) -> u64 {
        let mut hasher = StateHasher::new(names);
        hasher.add(value);
        hasher.finish()
    }

    #[test]
    fn an_id_counts_as_its_name_and_not_its_number() {
        let [mut one, mut other] = [Names::default(), Names::default()];
        let (sword, axe): (Id<()>, Id<()>) = (one.intern("sword"), other.intern("axe"));
        let later_sword: Id<()> = other.intern("sword");
        assert_eq!(hash(&one, &(sword, 7u32)), hash(&other, &(later_sword, 7u32)));
        assert_ne!(hash(&one, &(sword, 7u32)), hash(&other, &(axe, 7u32)));
    }

    #[test]
    fn the_last_bit_of_a_number_counts_but_the_sign_of_zero_does_not() {
        let names = Names::default();
        assert_eq!(hash(&names, &[0.0, f32::NAN]), hash(&names, &[-0.0, -f32::NAN]));
        assert_ne!(hash(&names, &1.0f32), hash(&names, &1.0f32.next_up()));
        assert_ne!(hash(&names, &[vec![1], vec![]]), hash(&names, &[vec![], vec![1]]));
    }
}
