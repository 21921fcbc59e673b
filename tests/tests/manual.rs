//! The manual's links lead somewhere, and a reader can reach all of it from the README.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..").canonicalize().unwrap()
}

fn files_under(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths.flat_map(|path| if path.is_dir() { files_under(&path) } else { vec![path] }).collect()
}

fn is_page(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension == "md")
}

/// A page without its blocks of code, in which nothing is a link or a heading.
fn prose(page: &Path) -> String {
    fs::read_to_string(page).unwrap().split("```").step_by(2).collect()
}

/// The targets of a page's links and pictures, apart from those on other sites.
fn relative_links(prose: &str) -> Vec<String> {
    let outside_code: String = prose.split('`').step_by(2).collect();
    let targets = outside_code.split("](").skip(1).map(|rest| rest.split(')').next().unwrap());
    targets.filter(|target| !target.contains("://")).map(String::from).collect()
}

/// The anchors that GitHub gives to a page's headings.
fn anchors(prose: &str) -> Vec<String> {
    let headings = prose.lines().filter(|line| line.starts_with('#'));
    let words = headings.map(|line| line.trim_start_matches('#').trim().to_lowercase().replace(' ', "-"));
    words.map(|text| text.chars().filter(|&c| c.is_alphanumeric() || "-_".contains(c)).collect()).collect()
}

/// The file that a link leads to, or why it leads nowhere.
fn follow(page: &Path, link: &str) -> Result<PathBuf, &'static str> {
    let (path, anchor) = link.split_once('#').unwrap_or((link, ""));
    let target = if path.is_empty() { page.to_owned() } else { page.parent().unwrap().join(path) };
    let target = target.canonicalize().map_err(|_| "no such file")?;
    if !anchor.is_empty() && is_page(&target) && !anchors(&prose(&target)).contains(&anchor.into()) {
        return Err("no such heading");
    }
    Ok(target)
}

#[test]
fn every_link_leads_to_a_file_and_a_heading() {
    let mut pages = files_under(&root().join("docs"));
    pages.retain(|path| is_page(path));
    pages.push(root().join("README.md"));

    let mut broken = Vec::new();
    for page in &pages {
        for link in relative_links(&prose(page)) {
            if let Err(fault) = follow(page, &link) {
                broken.push(format!("{}: {link}: {fault}", page.display()));
            }
        }
    }
    assert!(broken.is_empty(), "broken links:\n{}", broken.join("\n"));
}

#[test]
fn every_page_and_picture_can_be_reached_from_the_readme() {
    let (mut reached, mut waiting) = (BTreeSet::new(), vec![root().join("README.md")]);
    while let Some(file) = waiting.pop() {
        if reached.insert(file.clone()) && is_page(&file) {
            waiting.extend(relative_links(&prose(&file)).iter().filter_map(|link| follow(&file, link).ok()));
        }
    }

    let mut unreached = files_under(&root().join("docs"));
    // File browsers leave hidden files of their own.
    unreached.retain(|file| !file.file_name().unwrap().to_string_lossy().starts_with('.'));
    unreached.retain(|file| !reached.contains(file));
    assert!(unreached.is_empty(), "no link leads to {unreached:#?}");
}

#[test]
fn a_broken_link_is_noticed() {
    let text = "See [one\nthing](a.md#b), ![a picture](c.png), `[code](d)` and [a site](https://e.org).";
    assert_eq!(relative_links(text), ["a.md#b", "c.png"]);
    assert_eq!(anchors("# What if?\ntext\n## `--set`, in 2 steps"), ["what-if", "--set-in-2-steps"]);

    let readme = root().join("README.md");
    assert_eq!(follow(&readme, "#weald"), Ok(readme.clone()));
    assert_eq!(follow(&readme, "#absent"), Err("no such heading"));
    assert_eq!(follow(&readme, "docs/absent.md"), Err("no such file"));
}
