use std::fs;
use std::path::Path;
use weald_files::{previous, write_atomically, write_keeping_previous};

fn file_count(folder: &Path) -> usize {
    fs::read_dir(folder).unwrap().count()
}

#[test]
fn the_last_two_versions_are_kept_and_nothing_else() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("world.weald");
    for version in ["one", "two", "three"] {
        write_keeping_previous(&path, version.as_bytes()).unwrap();
    }
    assert_eq!([&path, &previous(&path)].map(|path| fs::read_to_string(path).unwrap()), ["three", "two"]);
    assert_eq!(file_count(folder.path()), 2);
}

#[test]
fn a_folder_or_a_read_only_file_is_left_alone() {
    let folder = tempfile::tempdir().unwrap();
    assert!(write_atomically(folder.path(), b"new").is_err());
    assert!(write_atomically(&folder.path().join("missing/world"), b"new").is_err());

    let path = folder.path().join("world");
    fs::write(&path, "old").unwrap();
    let mut permissions = fs::metadata(&path).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(&path, permissions).unwrap();
    assert!(write_atomically(&path, b"new").is_err());
    assert_eq!((fs::read(&path).unwrap(), file_count(folder.path())), (b"old".to_vec(), 1));
}

#[cfg(unix)]
mod unix {
    use super::*;
    use std::process::{Command, ExitStatus};

    const TARGET: &str = "WEALD_TEST_TARGET";

    /// Runs `test` again in a process that can write only a few kilobytes to a file. There it writes more,
    /// and exits with 3 if that is reported.
    fn overfill(test: &str, setup: &str) -> (tempfile::TempDir, ExitStatus) {
        if let Some(path) = std::env::var_os(TARGET) {
            let failed = write_keeping_previous(Path::new(&path), &[1; 1 << 20]).is_err();
            std::process::exit(if failed { 3 } else { 0 });
        }
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("world");
        write_keeping_previous(&path, b"older").unwrap();
        write_keeping_previous(&path, b"old").unwrap();
        let mut child = Command::new("sh");
        child.args(["-c", &format!("{setup} ulimit -c 0; ulimit -f 8; exec \"$0\" --exact unix::{test}")]);
        let status = child.arg(std::env::current_exe().unwrap()).env(TARGET, &path).output().unwrap().status;
        assert_eq!([&path, &previous(&path)].map(|path| fs::read_to_string(path).unwrap()), ["old", "older"]);
        (folder, status)
    }

    #[test]
    fn running_out_of_room_loses_nothing() {
        let (folder, status) = overfill("running_out_of_room_loses_nothing", "trap '' XFSZ;");
        assert_eq!((status.code(), file_count(folder.path())), (Some(3), 2));
    }

    #[test]
    fn a_kill_in_mid_write_loses_nothing() {
        let (folder, status) = overfill("a_kill_in_mid_write_loses_nothing", "");
        assert_eq!(status.code(), None, "the limit's signal should have killed it");
        assert_eq!(file_count(folder.path()), 3, "it should have died with its draft half written");
    }

    #[test]
    fn a_new_file_has_the_usual_permissions_and_an_old_one_keeps_its_own() {
        use std::os::unix::fs::PermissionsExt;
        let folder = tempfile::tempdir().unwrap();
        let (usual, path) = (folder.path().join("usual"), folder.path().join("world"));
        let mode = |path: &Path| fs::metadata(path).unwrap().permissions().mode() & 0o777;
        fs::write(&usual, "").unwrap();
        write_atomically(&path, b"old").unwrap();
        assert_eq!(mode(&path), mode(&usual));
        fs::set_permissions(&path, fs::Permissions::from_mode(0o741)).unwrap();
        write_atomically(&path, b"new").unwrap();
        assert_eq!(mode(&path), 0o741);
    }

    #[test]
    fn a_link_stays_a_link() {
        let folder = tempfile::tempdir().unwrap();
        let (file, link) = (folder.path().join("file"), folder.path().join("link"));
        fs::write(&file, "old").unwrap();
        std::os::unix::fs::symlink(&file, &link).unwrap();
        write_atomically(&link, b"new").unwrap();
        assert!(link.is_symlink());
        assert_eq!(fs::read(file).unwrap(), b"new");
    }
}
