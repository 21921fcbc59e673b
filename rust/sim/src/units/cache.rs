//! Asks the processor for memory before it is needed. Nothing here can change a result, and only storage
//! and grids use it.

/// The size of a cache line on most processors.
const LINE: usize = 64;
/// Fewer animals than this stay in the cache, so fetching ahead for them would only be more work.
const CROWD: usize = 4096;

pub(crate) fn is_outgrown_by(animals: usize) -> bool {
    animals >= CROWD
}

/// Every line of an item. An index out of range does no harm.
#[inline(always)]
pub(crate) fn fetch<T>(items: &[T], index: usize) {
    fetch_start(items, index, size_of::<T>());
}

/// The lines that hold the first bytes of an item.
#[inline(always)]
pub(crate) fn fetch_start<T>(items: &[T], index: usize, bytes: usize) {
    let first = items.as_ptr().wrapping_add(index).cast::<u8>();
    for offset in (0..bytes).step_by(LINE) {
        branches::prefetch_read_data::<u8, 0>(first.wrapping_add(offset));
    }
    if align_of::<T>() < LINE && bytes > align_of::<T>() {
        branches::prefetch_read_data::<u8, 0>(first.wrapping_add(bytes - 1));
    }
}

/// Every line of a list, which costs about as much as waiting for one line in forty.
pub(crate) fn fetch_all<T>(items: &[T]) {
    let first = items.as_ptr().cast::<u8>();
    (0..size_of_val(items))
        .step_by(LINE)
        .for_each(|at| branches::prefetch_read_data::<u8, 1>(first.wrapping_add(at)));
}
