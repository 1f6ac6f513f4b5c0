//! Interned names, their typed ids, and tables indexed by those ids.

use std::collections::HashMap;
use std::fmt;
use std::marker::PhantomData;
use std::sync::Arc;

use super::files::fold_name;

/// The interned name of a `T`. It stays valid across reloads, though the `T` may no longer exist.
pub struct Id<T>(u32, PhantomData<fn() -> T>);

/// The name interner. It only grows, and each load starts from that of the previous load.
#[derive(Clone, Debug, Default)]
pub struct Names {
    texts: Vec<Arc<str>>,
    /// Each text with its case and accents folded.
    folded: Vec<Arc<str>>,
    indices: HashMap<Arc<str>, u32>,
}

impl<T> Id<T> {
    /// An id that refers to nothing.
    pub const NONE: Self = Self(u32::MAX, PhantomData);

    /// The newtype name passed to serialisers, which lets them recognise an id and look up its
    /// text.
    pub const SERDE_NAME: &str = "Id";

    /// The id of the same name for another type.
    pub fn cast<U>(self) -> Id<U> {
        Id(self.0, PhantomData)
    }
}

impl Names {
    pub fn intern<T>(&mut self, name: &str) -> Id<T> {
        self.find(name).unwrap_or_else(|| {
            let index = self.texts.len() as u32;
            self.texts.push(name.into());
            self.folded.push(fold_name(name).into());
            self.indices.insert(name.into(), index);
            Id(index, PhantomData)
        })
    }

    pub fn find<T>(&self, name: &str) -> Option<Id<T>> {
        self.indices.get(name).map(|&index| Id(index, PhantomData))
    }

    pub fn text<T>(&self, id: Id<T>) -> &str {
        self.texts.get(id.0 as usize).map_or("", |text| text)
    }

    /// In the order of their ids.
    pub fn texts(&self) -> impl Iterator<Item = &str> {
        self.texts.iter().map(|text| &**text)
    }

    /// The name whose id is serialised as `number`, in a form that is the same however a file system
    /// spells it.
    pub fn folded_at(&self, number: u32) -> &str {
        self.folded.get(number as usize).map_or("", |text| text)
    }
}

/// A map from ids to values that iterates in insertion order.
#[derive(Debug)]
pub struct Table<T> {
    rows: Vec<(Id<T>, T)>,
    row_of: Vec<Option<u32>>,
}

impl<T> Table<T> {
    /// Adds a value. One that replaces an existing value keeps its position.
    pub fn insert(&mut self, id: Id<T>, value: T) {
        let slot = id.0 as usize;
        self.row_of.resize(self.row_of.len().max(slot + 1), None);
        if let Some(row) = self.row_of[slot] {
            self.rows[row as usize].1 = value;
        } else {
            self.row_of[slot] = Some(self.rows.len() as u32);
            self.rows.push((id, value));
        }
    }

    pub fn get(&self, id: Id<T>) -> Option<&T> {
        let row = (*self.row_of.get(id.0 as usize)?)?;
        Some(&self.rows[row as usize].1)
    }

    pub fn iter(&self) -> impl Iterator<Item = (Id<T>, &T)> + Clone {
        self.rows.iter().map(|(id, value)| (*id, value))
    }

    pub fn values_mut(&mut self) -> impl Iterator<Item = &mut T> {
        self.rows.iter_mut().map(|(_, value)| value)
    }

    pub fn len(&self) -> usize {
        self.rows.len()
    }
}

// Deriving these traits would require `T` to implement them too.

impl<T> Default for Table<T> {
    fn default() -> Self {
        Self { rows: Vec::new(), row_of: Vec::new() }
    }
}

impl<T> Clone for Id<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Id<T> {}

impl<T> PartialEq for Id<T> {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

impl<T> Eq for Id<T> {}

impl<T> std::hash::Hash for Id<T> {
    fn hash<H: std::hash::Hasher>(&self, hasher: &mut H) {
        self.0.hash(hasher);
    }
}

impl<T> fmt::Debug for Id<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "#{}", self.0)
    }
}

impl<T> serde::Serialize for Id<T> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_newtype_struct(Self::SERDE_NAME, &self.0)
    }
}

impl<'de, T> serde::Deserialize<'de> for Id<T> {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        u32::deserialize(deserializer).map(|index| Self(index, PhantomData))
    }
}
