use super::page::Page;
use super::reference::serve;

const INSTALL: &str = "install --locked --path rust/cli";

pub fn readme(page: &mut Page) {
    page.cargo("xtask play");
    page.cargo(INSTALL);
    assert_eq!(page.weald("run").adding("--size 48").census().survivors(), ["deer", "wolf"]);
}

pub fn contributing(page: &mut Page) {
    page.cargo("xtask play");
    page.cargo("xtask test");
}

pub fn making_games(page: &mut Page) {
    page.cargo("xtask export addon");
    page.cargo("xtask export sprites");
}

/// The package's own tests run the guide's Python, and the training.
pub fn python(page: &mut Page) {
    page.elsewhere("pip install ./rust/python");
    page.cargo("xtask play -- --load \"$PWD/episode.weald\"");
    page.elsewhere("pip install stable-baselines3");
    page.elsewhere("python examples/python/train_prey.py --out prey");
    page.elsewhere(
        "weald run --brain prey/prey.safetensors --set species.deer.mind.controller=neural --years 1",
    );
}

pub fn watching(page: &mut Page) {
    page.cargo("xtask play");
    page.cargo("xtask play -- --world planet --seed 7");
}

pub fn experimenting(page: &mut Page) {
    page.cargo(INSTALL);
    let first = page.weald("run").census();
    assert_eq!((first.survivors(), first.of("deer", "count").len()), (vec!["deer", "wolf"], 1 + 10 * 12));

    page.save_as("moor.toml");
    assert_eq!(page.weald("run --world moor.toml").census().survivors(), ["deer", "wolf"]);

    page.save_as("hunt.toml");
    page.weald("run").run();
    let hunted = &page.weald("compare --load").json()["treatments"]["hunt"]["deer"];
    assert!(hunted["high"].as_f64().unwrap() < 0.0, "{hunted}");

    page.weald("sweep").replacing("--years 10", "--years 1").run();
    let runs = page.desk.csv("hunting/runs.csv");
    assert_eq!(runs.len(), 4 * 2);
    let alone = page.desk.json(runs[7]["command"].strip_prefix("weald ").unwrap());
    assert_eq!(alone["hash"], runs[7]["hash"]);

    let report = page.weald("why").run();
    assert!(
        report.contains("wolf population died out") && report.contains("cargo xtask play --"),
        "{report}"
    );

    let search = page.weald("tune").json();
    assert!(search["after"]["lasted"].as_u64() > search["before"]["lasted"].as_u64(), "{search}");
    assert!(page.weald("run --world rescued/best.toml").census().lately("deer", 1) > 0.0);

    let trials = page.weald("scenarios").json();
    assert!(trials["by_family"]["water-behind-wall"]["passed"].as_u64() > Some(0), "{trials}");
}

pub fn teaching(page: &mut Page) {
    page.cargo("xtask play -- --lesson st-matthew");

    page.save_as("drought.toml");
    page.cargo(INSTALL);
    let told = page.weald("lesson drought.toml").run();
    assert!(told.contains("The drought left") && told.contains("6. explain"), "{told}");
    assert!(page.desk.read("sample.html").contains("The drought left"));
    let link = page.weald("lesson drought.toml --link").run();
    let packed = link.trim().strip_prefix("https://example.org/weald/#lesson=").unwrap();
    assert!(page.desk.weald(&format!("lesson --list {packed}")).contains("A dry spell"));

    page.save_as("survey.csv");
    page.weald("run").run();
    assert!(page.desk.read("survey.svg").contains("counted"));
    let brief = "--generations 1 --seeds 1 --check-seeds 2";
    let search = page.weald("tune").replacing("--generations 5", brief).json();
    assert!(search["best"]["misfit"].as_f64().unwrap() <= search["start"]["misfit"].as_f64().unwrap());

    page.cargo("xtask export web");
    std::fs::create_dir_all(page.desk.path("dist/web")).unwrap();
    page.desk.write("dist/web/index.html", "<html><head></head><body>the export</body></html>");
    assert!(serve(page, "/index.html").contains("the export"));
}
