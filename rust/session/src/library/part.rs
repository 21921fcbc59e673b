//! Files that never change. Each is named after its contents, so one that exists need not be written again.

use crate::history::{Page, Volume};
use std::sync::Arc;
use xxhash_rust::xxh3::xxh3_64;

/// Far more than ten years of the most species take.
const LARGEST_VOLUME: usize = 16 << 20;

#[derive(Clone)]
pub(crate) struct Part {
    bytes: Arc<[u8]>,
    digest: u64,
}

impl From<Vec<u8>> for Part {
    fn from(bytes: Vec<u8>) -> Self {
        Self { digest: xxh3_64(&bytes), bytes: bytes.into() }
    }
}

impl Part {
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    pub fn len(&self) -> usize {
        self.bytes.len()
    }

    /// The same for two parts only if they are one in memory.
    pub fn identity(&self) -> (u64, usize) {
        (self.digest, self.bytes.as_ptr().addr())
    }

    pub fn checkpoint_name(&self, tick: u64) -> String {
        format!("{tick}-{:016x}.weald", self.digest)
    }

    pub fn volume_name(&self) -> String {
        format!("{:016x}.census", self.digest)
    }

    pub fn page_name(&self) -> String {
        format!("{:016x}.lives", self.digest)
    }

    pub fn of_volume(volume: &Volume) -> &Self {
        volume.packed.get_or_init(|| Self::deflate(volume))
    }

    pub fn of_page(page: &Page) -> &Self {
        page.packed.get_or_init(|| Self::deflate(page))
    }

    /// Deflated JSON, whose named fields let a later version read it.
    fn deflate(contents: &impl serde::Serialize) -> Self {
        miniz_oxide::deflate::compress_to_vec(&serde_json::to_vec(contents).unwrap_or_default(), 1).into()
    }

    fn inflate(&self) -> Option<Vec<u8>> {
        miniz_oxide::inflate::decompress_to_vec_with_limit(&self.bytes, LARGEST_VOLUME).ok()
    }

    pub fn to_page(&self) -> Option<Page> {
        let page: Page = serde_json::from_slice(&self.inflate()?).ok()?;
        page.packed.get_or_init(|| self.clone());
        Some(page)
    }

    pub fn to_volume(&self) -> Option<Volume> {
        let text = self.inflate()?;
        // The first release stored a bare list of censuses.
        match serde_json::from_slice(&text) {
            Ok(censuses) => Some(Volume { censuses, ..Volume::default() }),
            Err(_) => serde_json::from_slice(&text).ok(),
        }
    }
}
