//! The web export's routes. It is served from memory, so no request ever names a file on disk.

mod files;

use super::ServeError;
use axum::body::Body;
use axum::extract::Request;
use axum::http::header::{CACHE_CONTROL, CONTENT_TYPE, ETAG, IF_NONE_MATCH, VARY};
use axum::http::{HeaderMap, HeaderValue, StatusCode, Uri};
use axum::response::{IntoResponse, Redirect, Response};
use files::{Files, Lookup};
use std::io::ErrorKind;
use std::path::Path;
use std::sync::Arc;
use tower_http::services::ServeDir;

const PAGE: &str = "/index.html";

pub struct Site(Arc<Files>);

impl Site {
    pub fn read(folder: &Path, log: fn(&str)) -> Result<Self, ServeError> {
        let read = Files::read(folder, log);
        read.map(|files| Self(files.into()))
            .map_err(|cause| ServeError::new(format!("{}: {cause}", folder.display())))
    }

    pub async fn answer(&self, mut request: Request) -> Response {
        if request.uri().path() == "/" {
            // The page reads its options from its address. This is relative, so it holds behind any proxy.
            let query = request.uri().query().unwrap_or_default();
            if !query.split('&').any(|option| option.starts_with("watch=")) {
                return Redirect::temporary(format!("?watch=ws&{query}").trim_end_matches('&'))
                    .into_response();
            }
            *request.uri_mut() = Uri::from_static(PAGE);
        }
        let (asked, lookup) = (request.headers().clone(), Lookup::new(self.0.clone()));
        let mut folder = ServeDir::with_backend("", lookup.clone())
            .append_index_html_on_directories(false)
            .precompressed_gzip();
        let mut response = match folder.try_call(request).await {
            Ok(response) => response.map(Body::new),
            Err(error) if error.kind() == ErrorKind::NotFound => {
                return StatusCode::NOT_FOUND.into_response();
            }
            Err(_) => return StatusCode::INTERNAL_SERVER_ERROR.into_response(),
        };
        let Some(tag) = lookup.found_tag().filter(|_| response.status().is_success()) else {
            return response;
        };
        // The library would tag a file by its date, which every export changes. Names do not change with
        // contents either, so a cached copy is checked before each use.
        let caching = [(ETAG, tag), (CACHE_CONTROL, "public, no-cache"), (VARY, "accept-encoding")];
        if has_cached(&asked, tag) {
            return (StatusCode::NOT_MODIFIED, caching).into_response();
        }
        state_encoding(response.headers_mut());
        (caching, response).into_response()
    }
}

fn has_cached(asked: &HeaderMap, tag: &str) -> bool {
    let lines = asked.get_all(IF_NONE_MATCH).into_iter().filter_map(|line| line.to_str().ok());
    lines.flat_map(|line| line.split(',')).any(|cached| cached.trim() == tag)
}

/// Left to guess, a browser may take a page or a licence for Windows-1252.
fn state_encoding(headers: &mut HeaderMap) {
    let stated = match headers.get(CONTENT_TYPE).map(HeaderValue::as_bytes) {
        Some(b"text/html") => "text/html; charset=utf-8",
        Some(b"text/plain") => "text/plain; charset=utf-8",
        _ => return,
    };
    headers.insert(CONTENT_TYPE, HeaderValue::from_static(stated));
}
