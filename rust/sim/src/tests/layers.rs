//! The crate's layers point one way, and only storage fetches memory ahead.

use std::path::{Path, PathBuf};

/// As `lib.rs` lists them.
fn layers() -> Vec<&'static str> {
    let modules =
        include_str!("../lib.rs").lines().filter_map(|line| line.split_once("mod ")?.1.strip_suffix(';'));
    modules.take_while(|&module| module != "fixtures").collect()
}

/// The code of a layer's files, without tests and comments.
#[expect(clippy::disallowed_methods, reason = "a test may read files")]
fn sources(path: &Path) -> Vec<(PathBuf, String)> {
    if path.file_stem().is_some_and(|name| name == "tests") {
        return Vec::new();
    }
    if let Ok(folder) = path.read_dir() {
        return folder.flat_map(|entry| sources(&entry.unwrap().path())).collect();
    }
    let text = std::fs::read_to_string(path).unwrap();
    let code =
        text.lines().take_while(|&line| line != "mod tests {").filter(|line| !line.trim().starts_with("//"));
    vec![(path.to_owned(), code.collect::<Vec<_>>().join("\n"))]
}

fn layer(name: &str) -> Vec<(PathBuf, String)> {
    sources(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src").join(name))
}

#[test]
fn each_layer_uses_only_those_before_it() {
    let (layers, mut uses) = (layers(), 0);
    for (number, name) in layers.iter().enumerate() {
        for (path, code) in layer(name) {
            for rest in code.split("crate::").skip(1) {
                let used = rest.split(|letter: char| !letter.is_alphanumeric()).next().unwrap();
                assert!(layers[..=number].contains(&used), "{} uses `crate::{rest:.30}`", path.display());
                uses += 1;
            }
        }
    }
    assert!(layers.len() >= 10 && uses > 200, "only {uses} uses in {layers:?}");
}

#[test]
fn only_storage_and_grids_fetch_ahead() {
    let fetches = |name: &&str| layer(name).iter().any(|(_, code)| code.contains("cache::"));
    assert_eq!(layers().into_iter().filter(fetches).collect::<Vec<_>>(), ["land", "state", "senses"]);
}
