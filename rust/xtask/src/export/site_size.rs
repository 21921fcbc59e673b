//! What a site's size means to its visitors and its host. None of it fails an export, because most of
//! the size is the template's.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

use anyhow::Result;
use flate2::Compression;
use flate2::read::GzEncoder;

use crate::files;

const COMFORTABLE_DOWNLOAD: u64 = 20_000_000;

/// Each host's limit on one file, in bytes and as the host states it.
const HOSTS: &[(&str, u64, &str)] = &[
    ("Cloudflare Pages", 25 << 20, "25 MiB"),
    ("GitHub Pages, published from a branch", 100 << 20, "100 MiB"),
    ("itch.io", 200_000_000, "200 MB"),
];

/// The folders named in `fetched_later` are no part of the first download.
pub fn report(site: &Path, fetched_later: &[&str]) -> Result<()> {
    let download =
        files::under(site, fetched_later)?.iter().map(|file| gzipped(file)).sum::<Result<u64>>()?;
    eprintln!("Every visitor downloads {} gzipped.", megabytes(download));
    let sizes = files::under(site, &[])?
        .into_iter()
        .map(|file| Ok((file.strip_prefix(site)?.to_owned(), file.metadata()?.len())))
        .collect::<Result<Vec<_>>>()?;
    for warning in warnings(download, &sizes) {
        eprintln!("warning: {warning}");
    }
    Ok(())
}

fn warnings(download: u64, sizes: &[(PathBuf, u64)]) -> Vec<String> {
    let mut warnings = Vec::new();
    if download > COMFORTABLE_DOWNLOAD {
        warnings.push(format!(
            "the first download is above {}, so it will be slow on a phone; a template with fewer modules is smaller",
            megabytes(COMFORTABLE_DOWNLOAD)
        ));
    }
    for (file, size) in sizes {
        let refusing: Vec<String> = (HOSTS.iter())
            .filter(|(_, limit, _)| size > limit)
            .map(|(host, _, stated)| format!("{host} ({stated} a file)"))
            .collect();
        if !refusing.is_empty() {
            let (file, size) = (file.display(), megabytes(*size));
            warnings.push(format!("{file} is {size}, too large for {}", refusing.join(" and ")));
        }
    }
    warnings
}

fn gzipped(file: &Path) -> Result<u64> {
    Ok(io::copy(&mut GzEncoder::new(File::open(file)?, Compression::default()), &mut io::sink())?)
}

fn megabytes(bytes: u64) -> String {
    format!("{:.1} MB", bytes as f64 / 1e6)
}

#[cfg(test)]
mod tests {
    use super::warnings;

    #[test]
    fn a_site_at_the_limits_gets_no_warning() {
        assert_eq!(warnings(20_000_000, &[("index.side.wasm".into(), 25 << 20)]), [""; 0]);
    }

    #[test]
    fn a_large_download_is_warned_of() {
        assert!(warnings(20_000_001, &[])[0].contains("above 20.0 MB"));
    }

    #[test]
    fn each_large_file_names_the_hosts_that_refuse_it() {
        let sizes =
            [("index.html".into(), 9), ("index.side.wasm".into(), 41_000_000), ("index.pck".into(), 1 << 27)];
        let [engine, pack] = warnings(0, &sizes).try_into().unwrap();
        assert_eq!(engine, "index.side.wasm is 41.0 MB, too large for Cloudflare Pages (25 MiB a file)");
        assert!(pack.contains("Cloudflare Pages") && pack.contains("GitHub") && !pack.contains("itch.io"));
    }
}
