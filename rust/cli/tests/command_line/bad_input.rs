use crate::Desk;
use std::io::Read;
use std::process::Stdio;

#[test]
fn bad_input_is_refused_by_name_and_touches_no_file() {
    let desk = Desk::new();
    let code = desk.json("run --size 24 --seed 5 --ticks 9 --save s")["code"].as_str().unwrap().to_owned();
    let typo = format!("{}{}", if code.starts_with('7') { '8' } else { '7' }, &code[1..]);
    let save = std::fs::read(desk.path("s")).unwrap();
    desk.write("cut", &save[..save.len() / 2]);
    desk.write("typo.toml", "[map]\nsise = 24\n");
    desk.write("w.toml", "[map]\ntorus = true\n");
    desk.write("kept.csv", "precious");
    let cases = [
        ("--world nowhere", "forest"),
        ("--world gone.toml", "gone.toml"),
        ("--world typo.toml", "sise"),
        ("--world s", "--load"),
        ("--seed -1", "a seed is a whole number"),
        ("--seed 18446744073709551616", "a seed is a whole number"),
        ("--size 0", "map.size"),
        ("--size 1000000", "map.size"),
        ("--set grass.growth", "KEY=VALUE"),
        ("--set grass.grwth=1", "growth"),
        ("--set grass.growth=nan", "grass.growth"),
        ("--ticks 5", "--ticks"),
        (&format!("--code {typo}"), "typo"),
        (&format!("--code {code} --seed 2"), "--seed"),
        ("--load gone", "gone"),
        ("--load cut", "cut short"),
        ("--load typo.toml", "not a Weald save"),
        ("--load s --seed 6", "seed 5, not 6"),
        ("--load s --size 32", "size 24, not 32"),
        ("--load s --world w.toml", "w.toml"),
        ("--load s --set map.size=32", "map.size"),
        ("--load s --trace s", "same file"),
        ("--world w.toml --plot w.toml", "same file"),
        ("--trace ./kept.csv", "same file"),
        ("--trace .", "--trace"),
        ("--save nowhere/s", "nowhere/s"),
    ];
    for (options, cause) in cases {
        desk.refuses(&format!("run --years 1000 --census kept.csv --events new.jsonl {options}"), cause);
        assert_eq!(desk.read("kept.csv"), "precious", "{options}");
        assert!(!desk.path("new.jsonl").exists(), "{options}");
    }
    assert_eq!(std::fs::read(desk.path("s")).unwrap(), save);
    desk.refuses("run", "--years");
    for years in ["-1", "nan", "1e30"] {
        desk.refuses(&format!("why --years {years}"), "--years");
    }
}

#[test]
fn a_bad_sweep_is_refused_before_its_folder_is_made() {
    let desk = Desk::new();
    let cases = [
        ("--seeds 5..1", "backwards"),
        ("--seeds 0..18446744073709551615", "at most"),
        ("--seeds 1..99999 --vary grass.growth=1,2", "100000 runs"),
        ("--seeds 1 --vary grass.growth=1,-2", "grass.growth"),
        ("--seeds 1 --vary grass.growth=1,1", "twice"),
        ("--seeds 1 --vary grass.growth=6,7,6.0", "`grass.growth=6` and `grass.growth=6.0`"),
        ("--seeds 1 --vary grass.growth=6,7 --vary grass.'growth'=8", "twice"),
        ("--seeds 1 --world planet --vary map.size=24,8192", "with `map.size=8192`"),
        ("--seeds 1 --vary map.size=24,8192", "with `map.size=8192`"),
        ("--seeds 1 --set limits.animals=500 --vary map.size=24,256", "`limits.animals` is 500"),
        ("--seeds 1 --vary map.size=24,32 --size 24", "map.size"),
        ("--seeds 1 --shard 3/2", "I/N"),
        ("--seeds 1 --shard 0/0", "I/N"),
        ("--seeds 1 --threads 0", "--threads"),
        ("--seeds 1 --settle 1001", "--settle"),
    ];
    for (options, cause) in cases {
        desk.refuses(&format!("sweep --years 1000 --out s {options}"), cause);
        assert!(!desk.path("s").exists(), "{options}");
    }
    desk.write("runs.csv", "precious");
    desk.refuses("sweep --years 1000 --seeds 1 --out .", "another folder");
    desk.refuses("sweep --years 1000 --seeds 1 --out runs.csv", "runs.csv");
    desk.refuses("merge .", "sweep.json");
    assert_eq!(desk.read("runs.csv"), "precious");
}

#[test]
fn a_closed_pipe_ends_the_run_quietly() {
    let desk = Desk::new();
    for record in ["--trace", "--census", "--events"] {
        let mut command = desk.command(&format!("run --size 24 --years 1000 {record} -"));
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        child.stdout.take().unwrap().read_exact(&mut [0; 10]).unwrap();
        let output = child.wait_with_output().unwrap();
        assert_eq!((output.status.code(), String::from_utf8_lossy(&output.stderr)), (Some(141), "".into()));
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_reported_with_the_name_of_the_file() {
    let desk = Desk::new();
    let expect = |mut command: std::process::Command, name: &str| {
        let output = command.output().unwrap();
        let message = String::from_utf8_lossy(&output.stderr);
        assert_eq!(output.status.code(), Some(1), "{message}");
        assert!(message.contains(name) && message.contains("No space"), "{message}");
    };
    for flag in ["--census", "--events", "--trace", "--plot", "--save"] {
        expect(desk.command(&format!("run --size 24 --ticks 2700 {flag} /dev/full")), "/dev/full");
    }
    let mut config = desk.command("config");
    config.stdout(std::fs::OpenOptions::new().write(true).open("/dev/full").unwrap());
    expect(config, "standard output");
}
