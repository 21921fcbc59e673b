//! Bytes as short text that is safe in an address: compressed with zlib, in Base64.

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use miniz_oxide::{deflate, inflate};

pub fn pack(bytes: &[u8]) -> String {
    URL_SAFE_NO_PAD.encode(deflate::compress_to_vec_zlib(bytes, 9))
}

/// `None` if the text is damaged, or holds more than `largest` bytes.
pub fn unpack(text: &str, largest: usize) -> Option<Vec<u8>> {
    inflate::decompress_to_vec_zlib_with_limit(&URL_SAFE_NO_PAD.decode(text.trim()).ok()?, largest).ok()
}
