//! A web export's files in memory, in the form in which `tower-http` asks for them.

use axum::body::Bytes;
use flate2::Compression;
use flate2::read::GzEncoder;
use std::collections::BTreeMap;
use std::future::{Ready, ready};
use std::io::{self, Cursor, ErrorKind, Read, SeekFrom};
use std::path::{Path, PathBuf};
use std::pin::Pin;
use std::sync::{Arc, OnceLock};
use std::task::{Context, Poll};
use std::time::SystemTime;
use tokio::io::{AsyncRead, AsyncSeek, ReadBuf};
use tower_http::services::fs::{self, Backend};
use xxhash_rust::xxh3::xxh3_64;

const LARGEST: u64 = 256 << 20;

#[derive(Default)]
pub struct Files {
    bytes: u64,
    /// By a path such as `./sprites/oak.webp`.
    by_name: BTreeMap<PathBuf, Arc<File>>,
}

struct File {
    tag: String,
    plain: Bytes,
    /// Made when it is first asked for. `None` if that saves nothing.
    gzipped: OnceLock<Option<Bytes>>,
}

impl Files {
    /// All of the folder, but for hidden files and for links that lead out of it.
    pub fn read(folder: &Path, log: fn(&str)) -> io::Result<Self> {
        let mut files = Self::default();
        if folder.join("index.html").is_file() {
            files.add(&mut vec![folder.canonicalize()?], Path::new("."), log)?;
        }
        match files.by_name.contains_key(Path::new("./index.html")) {
            true => Ok(files),
            false => Err(io::Error::other("this is no web export: it has no index.html")),
        }
    }

    /// Adds the last of `descent`, which holds the real paths of the folders that led there.
    fn add(&mut self, descent: &mut Vec<PathBuf>, served_as: &Path, log: fn(&str)) -> io::Result<()> {
        for entry in descent[descent.len() - 1].read_dir()? {
            let entry = entry?;
            if is_hidden(entry.file_name().as_ref()) {
                continue;
            }
            let is_inside =
                |real: &PathBuf| real.strip_prefix(&descent[0]).is_ok_and(|path| !is_hidden(path));
            let Some(real) = entry.path().canonicalize().ok().filter(is_inside) else {
                log(&format!(
                    "{} is not served: it links to no visible file of the export",
                    entry.path().display()
                ));
                continue;
            };
            let name = served_as.join(entry.file_name());
            if real.is_file() {
                self.bytes += real.metadata()?.len();
                if self.bytes > LARGEST {
                    return Err(io::Error::other(format!("a web export has at most {} MiB", LARGEST >> 20)));
                }
                self.by_name.insert(name, Arc::new(File::read(&real)?));
            } else if real.is_dir() && !descent.contains(&real) {
                descent.push(real);
                self.add(descent, &name, log)?;
                descent.pop();
            }
        }
        Ok(())
    }
}

fn is_hidden(path: &Path) -> bool {
    path.iter().any(|name| name.as_encoded_bytes().starts_with(b"."))
}

impl File {
    fn read(path: &Path) -> io::Result<Self> {
        let plain = Bytes::from(std::fs::read(path)?);
        Ok(Self { tag: format!("W/\"{:016x}\"", xxh3_64(&plain)), plain, gzipped: OnceLock::new() })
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

/// One request's view of the files, in which each has a `.gz` beside it. It notes which file was found.
#[derive(Clone)]
pub struct Lookup {
    files: Arc<Files>,
    found: Arc<OnceLock<Arc<File>>>,
}

impl Lookup {
    pub fn new(files: Arc<Files>) -> Self {
        Self { files, found: Arc::default() }
    }

    pub fn found_tag(&self) -> Option<&str> {
        self.found.get().map(|file| file.tag.as_str())
    }

    async fn contents(self, name: PathBuf) -> io::Result<Bytes> {
        let find = |name: &Path| self.files.by_name.get(name).cloned();
        let (file, contents) = match find(&name) {
            Some(file) => (file.clone(), file.plain.clone()),
            None if name.extension().is_some_and(|extension| extension == "gz") => {
                let file = find(&name.with_extension("")).ok_or(ErrorKind::NotFound)?;
                let packing = file.clone();
                (
                    file,
                    tokio::task::spawn_blocking(move || packing.gzipped())
                        .await?
                        .ok_or(ErrorKind::NotFound)?,
                )
            }
            None => return Err(ErrorKind::NotFound.into()),
        };
        self.found.get_or_init(|| file);
        Ok(contents)
    }
}

type Pending<T> = Pin<Box<dyn Future<Output = io::Result<T>> + Send>>;

impl Backend for Lookup {
    type File = OpenFile;
    type Metadata = Length;
    type OpenFuture = Pending<OpenFile>;
    type MetadataFuture = Pending<Length>;

    fn open(&self, name: PathBuf) -> Pending<OpenFile> {
        let contents = self.clone().contents(name);
        Box::pin(async { Ok(OpenFile(Cursor::new(contents.await?))) })
    }

    fn metadata(&self, name: PathBuf) -> Pending<Length> {
        let contents = self.clone().contents(name);
        Box::pin(async { Ok(Length(contents.await?.len())) })
    }
}

pub struct Length(usize);

impl fs::Metadata for Length {
    fn is_dir(&self) -> bool {
        false
    }

    fn modified(&self) -> io::Result<SystemTime> {
        Err(ErrorKind::Unsupported.into())
    }

    fn len(&self) -> u64 {
        self.0 as u64
    }
}

pub struct OpenFile(Cursor<Bytes>);

impl fs::File for OpenFile {
    type Metadata = Length;
    type MetadataFuture<'a> = Ready<io::Result<Length>>;

    fn metadata(&self) -> Self::MetadataFuture<'_> {
        ready(Ok(Length(self.0.get_ref().len())))
    }
}

impl AsyncRead for OpenFile {
    fn poll_read(
        mut self: Pin<&mut Self>,
        context: &mut Context,
        buffer: &mut ReadBuf,
    ) -> Poll<io::Result<()>> {
        Pin::new(&mut self.0).poll_read(context, buffer)
    }
}

impl AsyncSeek for OpenFile {
    fn start_seek(mut self: Pin<&mut Self>, position: SeekFrom) -> io::Result<()> {
        Pin::new(&mut self.0).start_seek(position)
    }

    fn poll_complete(mut self: Pin<&mut Self>, context: &mut Context) -> Poll<io::Result<u64>> {
        Pin::new(&mut self.0).poll_complete(context)
    }
}
