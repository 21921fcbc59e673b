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
