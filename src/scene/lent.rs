//! A frame's long lists, whose storage goes back to the scene when the frame is dropped.

use std::ops::{Deref, DerefMut};
use std::sync::{Arc, Mutex};

pub struct Shelf<T>(Arc<Mutex<Vec<T>>>);

pub struct Lent<T> {
    list: Vec<T>,
    shelf: Option<Shelf<T>>,
}

impl<T> Shelf<T> {
    /// An empty list, with the room of the last one that came back.
    pub fn lend(&self) -> Lent<T> {
        let list = self.0.lock().map(|mut list| std::mem::take(&mut *list)).unwrap_or_default();
        Lent { list, shelf: Some(Self(self.0.clone())) }
    }
}

impl<T> Drop for Lent<T> {
    fn drop(&mut self) {
        self.list.clear();
        if let Some(mut shelved) = self.shelf.as_ref().and_then(|shelf| shelf.0.lock().ok()) {
            *shelved = std::mem::take(&mut self.list);
        }
    }
}

impl<T> Default for Shelf<T> {
    fn default() -> Self {
        Self(Arc::default())
    }
}

impl<T> Default for Lent<T> {
    fn default() -> Self {
        Self { list: Vec::new(), shelf: None }
    }
}

impl<T> Deref for Lent<T> {
    type Target = Vec<T>;

    fn deref(&self) -> &Vec<T> {
        &self.list
    }
}

impl<T> DerefMut for Lent<T> {
    fn deref_mut(&mut self) -> &mut Vec<T> {
        &mut self.list
    }
}

impl<'a, T> IntoIterator for &'a Lent<T> {
    type Item = &'a T;
    type IntoIter = std::slice::Iter<'a, T>;

    fn into_iter(self) -> Self::IntoIter {
        self.list.iter()
    }
}
