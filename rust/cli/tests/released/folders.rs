//! The folders of sweeps, searches and training runs that the first release left.

use crate::{attempt, committed, weald};
use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use tempfile::TempDir;

/// Each file under a folder, by its path from there. Locks hold nothing, and are left out.
fn contents(folder: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    let mut files = BTreeMap::new();
    for entry in fs::read_dir(folder).unwrap().map(Result::unwrap) {
        let name = PathBuf::from(entry.file_name());
        if entry.path().is_dir() {
            files.extend(contents(&entry.path()).into_iter().map(|(path, bytes)| (name.join(path), bytes)));
        } else if !name.to_string_lossy().ends_with("lock") {
            files.insert(name, fs::read(entry.path()).unwrap());
        }
    }
    files
}

fn sample(name: &str) -> PathBuf {
    committed("saves/release-1").join(name)
}

fn beside_a_copy_of(name: &str) -> TempDir {
    let folder = TempDir::new().unwrap();
    for (path, bytes) in contents(&sample(name)) {
        let path = folder.path().join(name).join(path);
        fs::create_dir_all(path.parent().unwrap()).and_then(|()| fs::write(path, bytes)).unwrap();
    }
    folder
}

/// Results of two rules versions must not be mixed, so under newer rules the folder is refused and kept.
fn assert_resumes_or_names_the_rules(name: &str, arguments: &str) {
    let folder = beside_a_copy_of(name);
    let output = attempt(folder.path(), &format!("{name} {arguments} --out {name}"));
    let said = String::from_utf8_lossy(&output.stderr);
    if output.status.success() {
        assert!(weald_sim::RULES_VERSION == 1 && said.contains("resuming"), "{said}");
    } else {
        assert!(output.status.code() == Some(2) && said.contains("rules"), "{said}");
        assert!(contents(&folder.path().join(name)) == contents(&sample(name)), "the folder was changed");
    }
}

fn rows(table: &Path) -> Vec<BTreeMap<String, String>> {
    csv::Reader::from_path(table).unwrap().deserialize().map(Result::unwrap).collect()
}

#[test]
fn a_sweep_merges_with_every_result_and_census() {
    let folder = beside_a_copy_of("sweep");
    weald(folder.path(), "merge sweep --out merged");
    let merged = folder.path().join("merged");
    let (then, now) = (rows(&sample("sweep/runs.csv")), rows(&merged.join("runs.csv")));
    assert_eq!((then.len(), now.len()), (4, 4));
    for (then, now) in then.iter().zip(&now) {
        // A command may need more words today to found the same world.
        for (column, value) in then.iter().filter(|(column, _)| *column != "command") {
            assert_eq!(now.get(column), Some(value), "{column}");
        }
        let census = format!("runs/cell{}-seed{}.csv", then["cell"], then["seed"]);
        assert_eq!(rows(&merged.join(&census)), rows(&sample("sweep").join(&census)));
        let command = then["command"].strip_prefix("weald ").unwrap();
        assert!(weald(folder.path(), &format!("{command} --json")).contains("\"tick\":2000"));
    }
    assert!(fs::read_to_string(merged.join("populations.svg")).unwrap().contains("growth 13.5"));
}

#[test]
fn a_sweep_resumes_under_its_own_rules() {
    assert_resumes_or_names_the_rules(
        "sweep",
        "--seeds 1..3 --ticks 2000 --size 20 --vary grass.growth=6,13.5",
    );
}

#[test]
fn a_search_resumes_under_its_own_rules() {
    let search = "--size 16 --vary grass.growth=5..20 --ticks 900 --seeds 1 --check-seeds 2 --candidates 4";
    assert_resumes_or_names_the_rules("tune", &format!("{search} --generations 3"));
}

#[cfg(feature = "train")]
#[test]
fn a_training_run_resumes_under_its_own_rules_and_its_brains_drive_under_any() {
    let course = "water-in-the-open/deer/1 --rounds 0 --steps 25 --months 0 --population 2";
    assert_resumes_or_names_the_rules("train", &format!("{course} --generations 1"));
    let run =
        |options: &str| weald(&sample("train"), &format!("run --size 16 --ticks 90 --trace - {options}"));
    assert!(run("--controller neural --brain evolved.safetensors") != run("--controller neural"));
}
