//! Narrows the search for an id in a long list that is in order of id.

use crate::{Id, cache};

/// Bisecting a shorter list is as quick.
const SHORTEST: usize = 256;
const ITEMS_PER_PAGE: usize = 4;

/// Where each range of ids, a page, begins. It is only a hint: a search checks it against the list,
/// so one that is out of date costs time and nothing else.
#[derive(Clone, Debug, Default)]
pub(crate) struct Directory {
    lowest: Id,
    /// A page spans two to this power of ids.
    shift: u32,
    starts: Vec<u32>,
}

impl Directory {
    pub fn rebuild<T>(&mut self, items: &[T], id_of: impl Fn(&T) -> Id) {
        self.starts.clear();
        if items.len() < SHORTEST {
            return;
        }
        self.lowest = id_of(&items[0]);
        let span = id_of(&items[items.len() - 1]) - self.lowest;
        self.shift = (span / (items.len() / ITEMS_PER_PAGE) as u32).max(1).ilog2();
        self.starts.resize((span >> self.shift) as usize + 2, 0);
        let (lowest, shift, starts) = (self.lowest, self.shift, &mut self.starts[..]);
        for (end, item) in (1..).zip(items) {
            starts[((id_of(item) - lowest) >> shift) as usize + 1] = end;
        }
        let mut latest = 0;
        for start in starts {
            latest = latest.max(*start);
            *start = latest;
        }
    }

    #[inline]
    fn page(&self, id: Id) -> usize {
        (id.wrapping_sub(self.lowest) >> self.shift) as usize
    }

    /// An index at or just before this id's.
    #[inline]
    pub fn guess(&self, id: Id) -> Option<usize> {
        self.starts.get(self.page(id)).map(|&start| start as usize)
    }

    /// What [`Self::guess`] reads.
    #[inline]
    pub fn fetch(&self, id: Id) {
        cache::fetch_item(&self.starts, self.page(id));
    }

    /// The first few items of an id's page.
    #[inline]
    pub fn fetch_page<T>(&self, items: &[T], id: Id) {
        if let Some(start) = self.guess(id) {
            (start..start + ITEMS_PER_PAGE).for_each(|index| cache::fetch_item(items, index));
        }
    }

    #[inline]
    pub fn find<T>(&self, items: &[T], id_of: impl Fn(&T) -> Id, id: Id) -> Option<usize> {
        if let Some(&[start, end, ..]) = self.starts.get(self.page(id)..)
            && let Some(page) = items.get(start as usize..end as usize)
            && let Ok(within) = page.binary_search_by_key(&id, &id_of)
        {
            return Some(start as usize + within);
        }
        items.binary_search_by_key(&id, id_of).ok()
    }
}
