//! Installing the official Godot, from a release served on this machine.
#![cfg(unix)]

mod common;

use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;
use std::path::PathBuf;
use std::{fs, thread};

use common::{Outcome, write_script, xtask};
use sha2::{Digest, Sha512};
use tempfile::TempDir;
use xtask::godot::official::{VERSION, editor_names};
use xtask::{archive, files, paths};

struct Mirror {
    folder: TempDir,
    address: String,
    download: PathBuf,
    sums: PathBuf,
}

impl Mirror {
    fn start() -> Self {
        let folder = TempDir::new().unwrap();
        let (name, program) = editor_names().unwrap();
        let editor = folder.path().join("editor");
        write_script(&editor.join(program), &format!("echo {VERSION}.stable.served"));

        let site = folder.path().join("site");
        let download = site.join(format!("{VERSION}-stable/{name}"));
        files::copy(&archive::zip_contents(&editor).unwrap(), &download).unwrap();
        let sums = download.with_file_name("SHA512-SUMS.txt");
        let sum = Sha512::digest(fs::read(&download).unwrap());
        fs::write(&sums, format!("{}  mono_{name}\n{sum:x}  {name}\n", "0".repeat(128))).unwrap();

        // A path with curl on it and no Godot.
        fs::create_dir(folder.path().join("path")).unwrap();
        std::os::unix::fs::symlink(paths::which("curl").unwrap(), folder.path().join("path/curl")).unwrap();
        Self { address: serve(site), folder, download, sums }
    }

    fn run_godot(&self) -> Outcome {
        let mut command = xtask(&["godot", "--version"]);
        command.env_clear().env("GODOT_MIRROR", &self.address).env("PATH", self.folder.path().join("path"));
        Outcome::of(command.env("XDG_CACHE_HOME", self.folder.path().join("cache")))
    }

    fn kept_files(&self) -> Vec<PathBuf> {
        files::under(&self.folder.path().join(format!("cache/weald/godot-{VERSION}")), &[]).unwrap()
    }
}

fn serve(site: PathBuf) -> String {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = format!("http://{}", listener.local_addr().unwrap());
    thread::spawn(move || {
        for mut stream in listener.incoming().flatten() {
            let lines = BufReader::new(&stream).lines().map_while(Result::ok);
            let request: Vec<String> = lines.take_while(|line| !line.is_empty()).collect();
            let file = fs::read(site.join(&request[0].split(' ').nth(1).unwrap()[1..]));
            let (status, body) = file.map_or(("404 Not Found", Vec::new()), |body| ("200 OK", body));
            write!(stream, "HTTP/1.0 {status}\r\nContent-Length: {}\r\n\r\n", body.len()).unwrap();
            stream.write_all(&body).unwrap();
        }
    });
    address
}

#[test]
fn godot_is_downloaded_once_and_runs() {
    let mirror = Mirror::start();
    mirror.run_godot().exits(0).says("Installing").says("stable.served");
    fs::remove_file(&mirror.download).unwrap();
    mirror.run_godot().exits(0).never_says("Installing").says("stable.served");
}

#[test]
fn a_damaged_download_is_discarded_and_the_next_try_works() {
    let mirror = Mirror::start();
    let whole = fs::read(&mirror.download).unwrap();
    // Still a valid zip, so only the checksum can refuse it.
    fs::write(&mirror.download, [&whole[..], b"\0"].concat()).unwrap();
    mirror.run_godot().exits(1).says("does not match its published checksum").never_says("stable.served");
    assert_eq!(mirror.kept_files(), [] as [PathBuf; 0]);

    fs::write(&mirror.download, whole).unwrap();
    mirror.run_godot().exits(0).says("stable.served");
}

#[test]
fn nothing_is_installed_without_a_checksum() {
    let mirror = Mirror::start();
    fs::write(&mirror.sums, "").unwrap();
    mirror.run_godot().exits(1).says("has no checksum for");
    fs::remove_file(&mirror.sums).unwrap();
    mirror.run_godot().says("cannot download").says("SHA512-SUMS.txt");
    assert_eq!(mirror.kept_files(), [] as [PathBuf; 0]);
}
