//! Asks for memory ahead of its use. A crowd outgrows the cache, and a read that misses it is slow.
//!
//! Asking changes nothing and does not wait, and the address need not be a valid one.

/// How many items ahead a loop asks: enough for them to arrive, and too few to be pushed out.
pub const AHEAD: usize = 8;
const CACHE_LINE: usize = 64;

#[inline(always)]
pub fn prefetch<T>(value: *const T) {
    for offset in (0..size_of::<T>()).step_by(CACHE_LINE).chain(size_of::<T>().checked_sub(1)) {
        branches::prefetch_read_data::<_, 0>(value.wrapping_byte_add(offset));
    }
}

/// What a walk along an array will come to after this item.
#[inline(always)]
pub fn prefetch_beyond<T>(item: *const T) {
    prefetch(item.wrapping_add(AHEAD));
}

/// Where later pushes will go.
#[inline(always)]
pub fn prefetch_room<T>(list: &[T]) {
    prefetch_beyond(list.as_ptr_range().end);
}
