use crate::*;
use std::fs;

#[test]
fn the_web_export_is_compressed_cacheable_and_all_that_is_served() {
    let folder = tempfile::tempdir().unwrap();
    let (site, engine) = (folder.path().join("web"), "engine ".repeat(1000));
    fs::create_dir_all(site.join("sprites")).unwrap();
    for name in ["index.html", "index.wasm", "sprites/oak.webp", ".hidden", "../outside"] {
        fs::write(site.join(name), &engine).unwrap();
    }
    let host = Host::new(world("forest", 16), |config| config.web = Some(site));

    let (head, body) = host.get("/index.wasm", "Accept-Encoding: br, gzip\r\n");
    assert!(head.contains("content-encoding: gzip") && head.contains("application/wasm"), "{head}");
    assert!(body.len() < 200);
    assert_eq!(std::io::read_to_string(flate2::read::GzDecoder::new(&body[..])).unwrap(), engine);
    assert_eq!(host.get("/sprites/oak.webp", "Accept-Encoding: gzip;q=0\r\n").1, engine.as_bytes());

    let tag = head.lines().find_map(|line| line.strip_prefix("etag: w/")).unwrap();
    assert!(host.get("/index.wasm", &format!("If-None-Match: W/{tag}\r\n")).0.contains(" 304 "));
    assert!(host.get("/index.wasm", "If-None-Match: W/\"older\"\r\n").0.contains(" 200 "));

    assert!(host.get("/?zoom=2", "").0.contains("location: ?watch=ws&zoom=2\r\n"));
    assert!(host.get("/?watch=ws", "").0.contains("text/html"));
    for path in ["/.hidden", "/../outside", "/%2e%2e/outside", "/sprites", "/missing"] {
        assert!(host.get(path, "").0.contains(" 404 "), "{path}");
    }
}

/// Each file holds its own name.
fn export_of(names: &[&str]) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    for name in ["index.html"].iter().chain(names) {
        let path = folder.path().join("web").join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, name).unwrap();
    }
    folder
}

fn serve(export: &tempfile::TempDir) -> Host {
    Host::new(world("forest", 16), |config| config.web = Some(export.path().join("web")))
}

#[test]
fn names_are_decoded_and_files_have_their_media_types() {
    let files = [
        ("our forest.html", "/our%20forest.html", "text/html; charset=utf-8"),
        ("лес/100%.txt", "/%D0%BB%D0%B5%D1%81/100%25.txt", "text/plain; charset=utf-8"),
        ("a+b.css", "/a+b.css", "text/css"),
        ("icon.svg", "/icon.svg?v=2", "image/svg+xml"),
        ("index.js", "/index.js", "text/javascript"),
        ("PHOTO.JPG", "/PHOTO.JPG", "image/jpeg"),
        ("font.woff2", "/font.woff2", "font/woff2"),
        ("index.pck", "/index.pck", "application/octet-stream"),
    ];
    let host = serve(&export_of(&files.map(|(name, ..)| name)));
    for (name, path, kind) in files {
        let (head, body) = host.get(path, "Accept-Encoding: gzip\r\n");
        assert!(head.contains(&format!("content-type: {kind}\r\n")), "{path}: {head}");
        assert!(head.contains("cache-control: public, no-cache\r\n"), "{path}: {head}");
        assert_eq!(body, name.as_bytes());
    }
    assert_eq!(host.get("/index.pck", "Range: bytes=6-\r\n").1, b"pck");
}

#[test]
fn a_tag_follows_a_files_contents_and_not_its_date() {
    let tag_of = |export: &tempfile::TempDir| {
        let head = serve(export).get("/index.html", "").0;
        head.lines().find(|line| line.starts_with("etag:")).unwrap().to_owned()
    };
    let (first, second) = (export_of(&[]), export_of(&[]));
    let page = fs::File::options().write(true).open(second.path().join("web/index.html")).unwrap();
    page.set_modified(std::time::UNIX_EPOCH + Duration::from_secs(1 << 30)).unwrap();
    assert_eq!(tag_of(&first), tag_of(&second));
    (&page).write_all(b"I").unwrap();
    assert_ne!(tag_of(&first), tag_of(&second));
}

#[cfg(unix)]
#[test]
fn a_link_is_followed_only_to_what_is_served_anyway() {
    let export = export_of(&["sprites/oak.webp", ".hidden", "../notes/private.txt", "../web-old/page.html"]);
    let links = [
        ("tree.webp", "sprites/oak.webp"),
        ("pictures", "sprites"),
        ("sprites/top", ".."),
        ("shown", ".hidden"),
        ("private.txt", "../notes/private.txt"),
        ("old.html", "../web-old/page.html"),
        ("notes", "../notes"),
        ("broken", "nothing"),
    ];
    for (link, target) in links {
        std::os::unix::fs::symlink(target, export.path().join("web").join(link)).unwrap();
    }
    let host = serve(&export);
    for path in ["/tree.webp", "/pictures/oak.webp"] {
        assert_eq!(host.get(path, "").1, b"sprites/oak.webp", "{path}");
    }
    for path in ["/shown", "/private.txt", "/old.html", "/notes/private.txt", "/broken"] {
        assert!(host.get(path, "Accept-Encoding: gzip\r\n").0.contains(" 404 "), "{path}");
    }
}
