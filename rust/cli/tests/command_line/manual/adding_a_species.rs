use super::page::Page;
use weald_sim::Settings;

/// The ninth species lives, eats and breeds, and is hunted only after the last step.
pub fn adding_a_species(page: &mut Page) {
    let mut world_file = page.file();
    page.desk.write("elk.toml", &world_file);
    assert!(page.weald("config").run().contains("[species.elk.grazing]"));
    let unhunted = page.weald("run").census();
    world_file += &page.file();
    page.desk.write("elk.toml", &world_file);
    let hunted = page.weald("run").census();

    for (census, is_hunted) in [(unhunted, false), (hunted, true)] {
        assert_eq!(census.survivors().len(), 9, "{:?}", census.survivors());
        assert!(census.of("elk", "eaten")[1..].iter().all(|&eaten| eaten > 0.0));
        // Founders may be pregnant, so only later births show that it mates.
        assert!(census.of("elk", "births")[12..].iter().sum::<f64>() > 0.0);
        assert_eq!(census.total("elk", "deaths_predation") > 0.0, is_hunted);
    }

    // The lists that it repeats must still be the planet's.
    let (settings, planet) =
        (Settings::from_toml(&world_file).unwrap(), Settings::built_in("planet@1").unwrap());
    for (name, mut kind) in settings.species.into_iter().filter(|(name, _)| name != "elk") {
        for list in kind.hunting.iter_mut().flat_map(|hunting| [&mut hunting.prey, &mut hunting.carrion]) {
            list.retain(|name| name != "elk");
        }
        assert_eq!(kind, planet.species[&name]);
    }
}
