//! Vectors whose storage returns to a pool when they are dropped, so that frames do not reallocate.

use std::ops::{Deref, DerefMut};
use std::sync::{Arc, Mutex};

pub struct VecPool<T>(Arc<Mutex<Vec<T>>>);

pub struct PooledVec<T> {
    list: Vec<T>,
    pool: Option<VecPool<T>>,
}

impl<T> VecPool<T> {
    /// Returns an empty vector with the capacity of the last one that was dropped.
    pub fn take(&self) -> PooledVec<T> {
        let list = self.0.lock().map(|mut list| std::mem::take(&mut *list)).unwrap_or_default();
        PooledVec { list, pool: Some(Self(self.0.clone())) }
    }
}

impl<T> Drop for PooledVec<T> {
    fn drop(&mut self) {
        self.list.clear();
        if let Some(mut spare) = self.pool.as_ref().and_then(|pool| pool.0.lock().ok()) {
            *spare = std::mem::take(&mut self.list);
        }
    }
}

impl<T> Default for VecPool<T> {
    fn default() -> Self {
        Self(Arc::default())
    }
}

impl<T> Default for PooledVec<T> {
    fn default() -> Self {
        Self { list: Vec::new(), pool: None }
    }
}

impl<T> Deref for PooledVec<T> {
    type Target = Vec<T>;

    fn deref(&self) -> &Vec<T> {
        &self.list
    }
}

impl<T> DerefMut for PooledVec<T> {
    fn deref_mut(&mut self) -> &mut Vec<T> {
        &mut self.list
    }
}

impl<'a, T> IntoIterator for &'a PooledVec<T> {
    type Item = &'a T;
    type IntoIter = std::slice::Iter<'a, T>;

    fn into_iter(self) -> Self::IntoIter {
        self.list.iter()
    }
}
