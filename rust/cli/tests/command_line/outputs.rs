//! Outputs that would spoil each other or an input, or could not be written, are found before the run.

use crate::Desk;
use weald_sim::World;

#[test]
fn outputs_that_would_garble_standard_output_are_refused() {
    let desk = Desk::new();
    let mut cases = vec!["--save - --json", "--plot - --json", "--save - --trace -"];
    if cfg!(target_os = "linux") {
        cases.extend(["--save /dev/stdout --json", "--trace /dev/stdout --plot -"]);
    }
    for command in ["run --years 1000", "why --years 1000", "scenarios cornered/deer/1"] {
        cases.iter().for_each(|outputs| desk.refuses(&format!("{command} {outputs}"), "standard output"));
    }
    desk.refuses("run --years 1000 --census - --events -", "standard output");
}

#[test]
fn standard_output_carries_one_whole_file() {
    let desk = Desk::new();
    for name in ["-"].into_iter().chain(cfg!(target_os = "linux").then_some("/dev/stdout")) {
        let outcome = desk.attempt(&format!("run --size 24 --ticks 9 --save {name}")).success();
        assert_eq!(World::load(&outcome.get_output().stdout).unwrap().tick(), 9);
    }
    desk.write("lines", desk.weald("run --size 24 --years 1 --events - --json"));
    let lines = desk.events("lines");
    assert!(lines[0]["kind"].is_string() && lines[lines.len() - 1]["hash"].is_string());
    let (run, both) = ("run --size 24 --ticks 9", desk.weald("run --size 24 --ticks 9 --census - --json"));
    assert_eq!(both, desk.weald(&format!("{run} --census -")) + &desk.weald(&format!("{run} --json")));
    #[cfg(unix)]
    desk.weald("run --size 24 --ticks 9 --census /dev/null --trace /dev/null --json");
}

#[test]
fn a_link_is_the_file_that_it_names() {
    let desk = Desk::new();
    desk.write("w.toml", "map.size = 24");
    desk.weald("run --world w.toml --ticks 9 --save s");
    let save = std::fs::read(desk.path("s")).unwrap();
    for (file, link) in [("w.toml", "w-link"), ("s", "s-link")] {
        std::fs::hard_link(desk.path(file), desk.path(link)).unwrap();
    }
    for flag in ["--census", "--events", "--trace", "--plot"] {
        desk.refuses(&format!("run --world w.toml --ticks 9 {flag} w-link"), "same file");
        desk.refuses(&format!("why --load s --ticks 9 {flag} s-link"), "same file");
    }
    desk.refuses("run --ticks 9 --census s --trace s-link", "same file");
    assert_eq!((desk.read("w.toml"), std::fs::read(desk.path("s")).unwrap()), ("map.size = 24".into(), save));
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink("new.csv", desk.path("pointer")).unwrap();
        desk.refuses("run --ticks 9 --census pointer --trace new.csv", "same file");
        assert!(!desk.path("new.csv").exists() && desk.path("pointer").is_symlink());
    }
}

#[cfg(unix)]
#[test]
fn a_read_only_folder_is_refused_before_the_work() {
    use std::fs;
    use std::os::unix::fs::{MetadataExt, PermissionsExt};
    use std::os::unix::process::CommandExt;
    const NOBODY: u32 = 65534;

    let desk = Desk::new();
    let allow =
        |name: &str, mode| fs::set_permissions(desk.path(name), fs::Permissions::from_mode(mode)).unwrap();
    let sweep = "sweep --size 24 --ticks 9 --out swept --seeds";
    desk.weald(&format!("{sweep} 1"));
    fs::create_dir(desk.path("shut")).unwrap();
    desk.write("shut/old", "precious");
    let modes =
        [("", 0o755), ("shut/old", 0o666), ("shut", 0o555), ("swept", 0o777), ("swept/sweep.lock", 0o666)];
    modes.into_iter().chain([("swept/runs", 0o555)]).for_each(|(name, mode)| allow(name, mode));
    // Nothing is read-only to root, so there the program runs as another user, from where that one can reach it.
    let is_root = fs::metadata(desk.path("")).unwrap().uid() == 0;
    let (built, program) = (env!("CARGO_BIN_EXE_weald"), desk.path("weald"));
    if fs::hard_link(built, &program).is_err() {
        assert!(std::process::Command::new("cp").arg(built).arg(&program).status().unwrap().success());
    }

    let more_seeds = format!("{sweep} 2");
    let mut cases = vec![
        ("run --years 1000 --save shut/old", "shut/old"),
        ("run --years 1000 --census shut/new", "shut/new"),
        ("why --years 1000 --plot shut/old", "shut/old"),
        ("scenarios --plot shut/old", "shut/old"),
        ("sweep --years 1000 --seeds 1 --out shut", "folder shut"),
        (&more_seeds, "folder swept/runs"),
        ("merge swept --partial --out shut", "folder shut"),
        ("tune --years 1000 --size 24 --vary grass.growth=5..20 --out shut", "folder shut"),
    ];
    cases.extend(cfg!(feature = "train").then_some(("train cornered/deer/1 --out shut", "folder shut")));
    for (arguments, cause) in cases {
        let mut command = std::process::Command::new(&program);
        command.current_dir(desk.path("")).args(arguments.split(' '));
        if is_root {
            command.uid(NOBODY).gid(NOBODY);
        }
        let output = command.output().unwrap();
        let message = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.code() == Some(2) && message.contains(cause), "{arguments}: {message}");
    }
    assert_eq!(desk.read("shut/old"), "precious");
    ["shut", "swept/runs"].into_iter().for_each(|name| allow(name, 0o755));
}

#[test]
fn a_result_that_cannot_be_replaced_is_refused_before_the_work() {
    let desk = Desk::new();
    desk.weald("sweep --size 24 --ticks 9 --seeds 1 --out s");
    std::fs::remove_file(desk.path("s/phase.svg")).unwrap();
    std::fs::create_dir(desk.path("s/phase.svg")).unwrap();
    desk.refuses("sweep --size 24 --ticks 9 --seeds 2 --out s", "phase.svg");
    assert!(!desk.path("s/runs/cell0-seed2.csv").exists());
}

#[test]
fn no_name_puts_into_a_figure_what_xml_forbids() {
    let desk = Desk::new();
    desk.write(
        "w.toml",
        r#"
        name = "w\uFFFE"
        map = { size = 16, ponds = 0 }
        species.deer = false
        species."d\uFFFF" = { like = "deer", drinking.fatal_months = 1 }
        species.wolf.hunting.prey = ["d\uFFFF"]
        "#,
    );
    desk.weald("run --world w.toml --ticks 900 --plot run.svg");
    desk.weald("why --world w.toml --years 1 --plot why.svg");
    desk.weald("sweep --world w.toml --ticks 900 --seeds 1 --vary name=a\u{fffe},b --out s");
    for file in ["run.svg", "why.svg", "s/populations.svg", "s/phase.svg", "s/survival.svg"] {
        let figure = desk.read(file);
        assert!(figure.contains('\u{fffd}') && !figure.contains(['\u{fffe}', '\u{ffff}']), "{file}");
    }
}
