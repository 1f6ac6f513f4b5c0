//! Prefetches memory ahead of its use. A crowd outgrows the cache, and a cache miss is slow.
//!
//! A prefetch changes nothing and does not block, and the address need not be valid.

/// How many items ahead a loop prefetches: enough for them to arrive, but not enough to be evicted.
pub const AHEAD: usize = 8;
const CACHE_LINE: usize = 64;

#[inline(always)]
pub fn prefetch<T>(value: *const T) {
    for offset in (0..size_of::<T>()).step_by(CACHE_LINE).chain(size_of::<T>().checked_sub(1)) {
        branches::prefetch_read_data::<_, 0>(value.wrapping_byte_add(offset));
    }
}

/// Prefetches the item that a loop over an array will reach [`AHEAD`] steps after this one.
#[inline(always)]
pub fn prefetch_beyond<T>(item: *const T) {
    prefetch(item.wrapping_add(AHEAD));
}

/// Prefetches the memory that later pushes will write to.
#[inline(always)]
pub fn prefetch_room<T>(list: &[T]) {
    prefetch_beyond(list.as_ptr_range().end);
}
