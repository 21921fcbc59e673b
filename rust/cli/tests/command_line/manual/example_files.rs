use super::page::{Page, read};

/// The guide to experimenting gives the same command, and its test runs it.
pub fn broken(page: &mut Page) {
    let guide = read("docs/guides/experimenting.md").replace("\\\n", "");
    let words = guide.split_whitespace().collect::<Vec<_>>().join(" ");
    assert!(words.contains(&page.weald("tune").arguments));
}

pub fn planet_ranges(page: &mut Page) {
    let search = page.weald("tune").replacing("--years 15", "--ticks 3");
    search.adding("--size 24 --generations 1 --seeds 1 --check-seeds 2").run();
    assert!(page.desk.read("tuned/best.toml").contains("\nbase = \"planet"));
}

pub fn evolving(page: &mut Page) {
    page.cargo("xtask play -- --world examples/worlds/evolving.toml");
    let contest = page.weald("contest").replacing("--evolve 50 --years 8", "--evolve 2 --years 1");
    let result = contest.adding("--size 24 --seeds 1 --settle 0").json();
    assert!(
        ["descendants", "control"].iter().all(|side| result[side]["generations"].as_f64() > Some(0.0)),
        "{result}"
    );
}

/// The tests of the ecology follow the deer on the whole map.
pub fn no_safeguards(page: &mut Page) {
    let report = page.weald("why").adding("--size 32").run();
    assert!(report.contains("wolf population died out"), "{report}");
}

#[cfg(unix)]
mod scripts {
    use super::super::page::root;
    use crate::Desk;
    use std::os::unix::fs::PermissionsExt;

    /// Runs an example script, with stand-ins for some programs first on its path.
    fn run(desk: &Desk, script: &str, arguments: &str, programs: &[(&str, &str)]) {
        std::fs::create_dir_all(desk.path("bin")).unwrap();
        for (name, text) in programs {
            let name = format!("bin/{name}");
            desk.write(&name, format!("#!/usr/bin/env bash\nset -e\n{text}\n"));
            std::fs::set_permissions(desk.path(&name), PermissionsExt::from_mode(0o755)).unwrap();
        }
        assert_cmd::Command::new(root().join(script))
            .args(arguments.split(' '))
            .current_dir(desk.path(""))
            .env("PATH", format!("{}:{}", desk.path("bin").display(), std::env::var("PATH").unwrap()))
            .env("REAL_WEALD", env!("CARGO_BIN_EXE_weald"))
            .env_remove("WEALD")
            .assert()
            .success();
    }

    #[test]
    fn every_sweep_of_the_ecologys_tables_starts() {
        let desk = Desk::new();
        // Each year becomes a tick.
        run(
            &desk,
            "examples/ecology/tables.sh",
            "tables",
            &[("weald", r#"exec "$REAL_WEALD" "${@/--years/--ticks}""#)],
        );
        assert_eq!(desk.csv("tables/size/runs.csv").len(), 8 * 3);
        assert_eq!(desk.csv("tables/without-patrols/runs.csv").len(), 2);
    }

    #[test]
    fn each_world_of_the_wildernesss_table_runs_with_tiers_and_without() {
        let desk = Desk::new();
        let brief = r#"
            case "$*" in *"--tiers on"*) set -- "$@" --set tiers.trial_years=1 ;; esac
            exec "$REAL_WEALD" "${@/--years/--ticks}""#;
        run(&desk, "examples/ecology/tiers.sh", "tiers", &[("weald", brief)]);
        let [on, off] = ["on", "off"].map(|tiers| desk.csv(&format!("tiers/few-young-128-{tiers}/runs.csv")));
        assert_eq!([on.len(), off.len()], [3, 3]);
        assert_ne!(on[0]["hash"], off[0]["hash"]);
    }

    #[test]
    fn the_planets_predators_are_each_removed() {
        let desk = Desk::new();
        let program = ("weald", r#"exec "$REAL_WEALD" "${@/--years/--ticks}""#);
        run(&desk, "examples/ecology/removals.sh", "removals 1", &[program]);
        assert_eq!(desk.csv("removals/1/runs.csv").len(), 1 + 3);
    }

    #[test]
    fn the_slurm_script_divides_a_sweep_and_merges_it() {
        const SBATCH: &str = r#"
            tasks=1
            while [ "$1" != /dev/stdin ]; do
                case $1 in --array=1-*) tasks=${1#--array=1-} ;; esac
                shift
            done
            job=$(cat)
            for task in $(seq "$tasks"); do
                SLURM_ARRAY_TASK_ID=$task SLURM_ARRAY_TASK_COUNT=$tasks SLURM_CPUS_PER_TASK=1 sh -c "$job" "$@" >&2
            done
            echo 1"#;
        let desk = Desk::new();
        let programs = [("sbatch", SBATCH), ("weald", r#"exec "$REAL_WEALD" "$@""#)];
        run(&desk, "examples/slurm/sweep.sh", "3 parts --seeds 1..5 --size 16 --ticks 30", &programs);
        assert_eq!(desk.csv("parts/runs.csv").len(), 5);

        desk.write("luck.toml", "[[schedule]]\nnew_luck = 1");
        let compare = "3 pairs --seeds 1..2 --size 16 --ticks 30 --treatment luck=luck.toml";
        run(&desk, "examples/slurm/sweep.sh", compare, &programs);
        assert_eq!(desk.csv("pairs/differences.csv").last().unwrap()["runs"], "2");
    }
}
