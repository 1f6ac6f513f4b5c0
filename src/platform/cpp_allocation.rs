//! C++'s `operator new` and `operator delete`, which meshopt needs and a page has no library for.
#![expect(unsafe_code, reason = "C++ calls these by name, with raw pointers")]

use std::alloc::{Layout, alloc, dealloc, handle_alloc_error};

/// `delete` is not told a block's size, so that is kept in a header. This is also the alignment.
const HEADER_BYTES: usize = 16;

fn layout(size: usize) -> Layout {
    Layout::from_size_align(size.saturating_add(HEADER_BYTES), HEADER_BYTES)
        .expect("a block fits in memory")
}

#[unsafe(export_name = "_Znwm")]
extern "C" fn new(size: usize) -> *mut u8 {
    // SAFETY: the layout is not empty, and its header is large and aligned enough for a `usize`.
    unsafe {
        let block = alloc(layout(size));
        if block.is_null() {
            handle_alloc_error(layout(size));
        }
        block.cast::<usize>().write(size);
        block.add(HEADER_BYTES)
    }
}

#[unsafe(export_name = "_ZdlPv")]
unsafe extern "C" fn delete(pointer: *mut u8) {
    if !pointer.is_null() {
        // SAFETY: C++ passes only what `new` returned, which follows its header.
        unsafe {
            let block = pointer.sub(HEADER_BYTES);
            dealloc(block, layout(block.cast::<usize>().read()));
        }
    }
}
