//! Asks the processor for memory before it is needed. Nothing here can change a result.

/// The size of a cache line on most processors.
const LINE: usize = 64;
/// Fewer animals than this stay in the cache, so fetching ahead for them would only be more work.
const CROWD: usize = 4096;

pub(crate) fn is_outgrown_by(animals: usize) -> bool {
    animals >= CROWD
}

/// The line at which a value begins.
#[inline(always)]
pub(crate) fn fetch<T>(value: &T) {
    fetch_line(value);
}

/// The line at which an item begins. An index out of range does no harm.
#[inline(always)]
pub(crate) fn fetch_item<T>(items: &[T], index: usize) {
    fetch_line(items.as_ptr().wrapping_add(index));
}

/// Every line of a value.
#[inline(always)]
pub(crate) fn fetch_whole<T>(value: &T) {
    fetch_later(value, 0);
}

/// Every line of the item that lies `ahead` places after this one in its list. One past the end does no harm.
#[inline(always)]
pub(crate) fn fetch_later<T>(item: &T, ahead: usize) {
    let first = std::ptr::from_ref(item).wrapping_add(ahead).cast::<u8>();
    for offset in (0..size_of::<T>()).step_by(LINE) {
        fetch_line(first.wrapping_add(offset));
    }
    if align_of::<T>() < LINE {
        fetch_line(first.wrapping_add(size_of::<T>() - 1));
    }
}

#[inline(always)]
fn fetch_line<T>(address: *const T) {
    branches::prefetch_read_data::<T, 0>(address);
}
