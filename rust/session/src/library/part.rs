//! Files that never change. Each is named after its contents, so one that exists need not be written again.

use crate::history::Volume;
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

    /// Deflated JSON, whose named fields let a later version read it.
    pub fn of_volume(volume: &Volume) -> &Self {
        volume.packed.get_or_init(|| {
            let text = serde_json::to_vec(volume).unwrap_or_default();
            miniz_oxide::deflate::compress_to_vec(&text, 1).into()
        })
    }

    pub fn to_volume(&self) -> Option<Volume> {
        let text = miniz_oxide::inflate::decompress_to_vec_with_limit(&self.bytes, LARGEST_VOLUME).ok()?;
        // The first release stored a bare list of censuses.
        match serde_json::from_slice(&text) {
            Ok(censuses) => Some(Volume { censuses, ..Volume::default() }),
            Err(_) => serde_json::from_slice(&text).ok(),
        }
    }
}
