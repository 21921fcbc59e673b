//! The web export. It is read once and served from memory, so no request ever names a file on disk.

use super::ServeError;
use axum::body::Bytes;
use axum::http::header::{
    ACCEPT_ENCODING, CACHE_CONTROL, CONTENT_ENCODING, CONTENT_TYPE, ETAG, HeaderName, IF_NONE_MATCH, VARY,
};
use axum::http::{HeaderMap, StatusCode, Uri};
use axum::response::{IntoResponse, Redirect, Response};
use flate2::Compression;
use flate2::read::GzEncoder;
use std::collections::BTreeMap;
use std::io::{self, Read};
use std::path::Path;
use std::sync::{Arc, OnceLock};
use xxhash_rust::xxh3::xxh3_64;

const PAGE: &str = "index.html";
const LARGEST: u64 = 256 << 20;

#[derive(Default)]
pub struct Site {
    bytes: u64,
    files: BTreeMap<String, Arc<File>>,
}

struct File {
    kind: &'static str,
    tag: String,
    plain: Bytes,
    /// Made when it is first asked for. `None` if that saves nothing.
    gzipped: OnceLock<Option<Bytes>>,
}

impl Site {
    /// All of the folder, but for hidden files and links to other folders.
    pub fn read(folder: &Path) -> Result<Self, ServeError> {
        let mut site = Self::default();
        let read = match folder.join(PAGE).is_file() {
            true => site.add(folder, ""),
            false => Err(io::Error::other(format!("this is no web export: it has no {PAGE}"))),
        };
        read.map(|()| site).map_err(|cause| ServeError(format!("{}: {cause}", folder.display())))
    }

    fn add(&mut self, folder: &Path, prefix: &str) -> io::Result<()> {
        for entry in folder.read_dir()? {
            let entry = entry?;
            let (path, name) = (entry.path(), entry.file_name().to_string_lossy().into_owned());
            if name.starts_with('.') {
                continue;
            }
            if entry.file_type()?.is_dir() {
                self.add(&path, &format!("{prefix}{name}/"))?;
            } else if path.is_file() {
                self.bytes += path.metadata()?.len();
                if self.bytes > LARGEST {
                    return Err(io::Error::other(format!("a web export has at most {} MiB", LARGEST >> 20)));
                }
                self.files.insert(format!("{prefix}{name}"), Arc::new(File::read(&path)?));
            }
        }
        Ok(())
    }

    pub async fn answer(&self, uri: &Uri, headers: &HeaderMap) -> Response {
        let (name, query) = (uri.path().trim_start_matches('/'), uri.query().unwrap_or_default());
        // The page reads its options from its address. This is relative, so it holds behind any proxy.
        if name.is_empty() && !query.split('&').any(|option| option.starts_with("watch=")) {
            return Redirect::temporary(format!("?watch=ws&{query}").trim_end_matches('&')).into_response();
        }
        let Some(file) = self.files.get(if name.is_empty() { PAGE } else { name }).cloned() else {
            return StatusCode::NOT_FOUND.into_response();
        };
        // An export's names do not change with its contents, so a cached copy is checked before each use.
        let caching = [
            (ETAG, file.tag.clone()),
            (CACHE_CONTROL, "public, no-cache".into()),
            (VARY, "accept-encoding".into()),
        ];
        if listed(headers, IF_NONE_MATCH).any(|tag| tag == file.tag) {
            return (StatusCode::NOT_MODIFIED, caching).into_response();
        }
        let (kind, plain) = ([(CONTENT_TYPE, file.kind)], file.plain.clone());
        if listed(headers, ACCEPT_ENCODING).any(accepts_gzip)
            && let Ok(Some(gzipped)) = tokio::task::spawn_blocking(move || file.gzipped()).await
        {
            return (caching, kind, [(CONTENT_ENCODING, "gzip")], gzipped).into_response();
        }
        (caching, kind, plain).into_response()
    }
}

impl File {
    fn read(path: &Path) -> io::Result<Self> {
        let kind = match path.extension().and_then(|extension| extension.to_str()) {
            Some("html") => "text/html; charset=utf-8",
            Some("js") => "text/javascript",
            Some("json") => "application/json",
            Some("wasm") => "application/wasm",
            Some("png") => "image/png",
            Some("webp") => "image/webp",
            Some("txt") => "text/plain; charset=utf-8",
            _ => "application/octet-stream",
        };
        let plain = Bytes::from(std::fs::read(path)?);
        Ok(Self { kind, tag: format!("W/\"{:016x}\"", xxh3_64(&plain)), plain, gzipped: OnceLock::new() })
    }

    fn gzipped(&self) -> Option<Bytes> {
        let pack = || {
            let mut packed = Vec::new();
            GzEncoder::new(&self.plain[..], Compression::default()).read_to_end(&mut packed).ok()?;
            (packed.len() < self.plain.len()).then(|| packed.into())
        };
        self.gzipped.get_or_init(pack).clone()
    }
}

fn listed(headers: &HeaderMap, name: HeaderName) -> impl Iterator<Item = &str> {
    let lines = headers.get_all(name).into_iter().filter_map(|line| line.to_str().ok());
    lines.flat_map(|line| line.split(',')).map(str::trim)
}

fn accepts_gzip(choice: &str) -> bool {
    let (coding, weight) = choice.split_once(';').unwrap_or((choice, "q=1"));
    coding.trim() == "gzip" && weight.trim().trim_start_matches("q=").parse() != Ok(0.0)
}
