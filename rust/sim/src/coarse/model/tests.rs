use super::{Books, Month, Range, Scene};
use crate::coarse::founders;
use crate::state::Record;
use crate::units::Cause;
use crate::units::chance::{Dice, Purpose};
use crate::units::energy::share;
use crate::{Settings, World};

/// If they were not, each month of a famine would be worse than the last, until none were left.
#[test]
fn the_survivors_of_a_famine_are_better_off_than_the_herd_would_have_been() {
    let world = World::new(Settings::from_toml("base = 'wilderness'\nmap.size = 96").unwrap(), 1).unwrap();
    let (book, dice) = (&world.book, &mut Dice::new(1, Purpose::named("famine"), 0, 0));
    let (settings, kinds, rates) = (&book.settings, &book.kinds[..], &world.state.far.rates);
    let range = Range { area: 40_000.0, cover: 0.0, grass: 0, capacity: 1 };
    let empty = Scene { settings, kinds, rates, tick: 0, weather: 1.0, range, records: &[] };
    let mut before = [0, 1].map(|species| founders::record(&kinds[species], range.area, dice));
    let [deer, wolves] = &mut before;
    (*wolves, deer.unborn) = (Record::EMPTY, 0);
    deer.energy = deer.flesh(&kinds[0]) + share(deer.sated(&kinds[0]), 0.1);

    let (scene, mut after, mut books) = (Scene { records: &before, ..empty }, before, Books::new(2));
    Month { scene, records: &mut after, grass: &mut 0, books: &mut books, dice }.live();

    let starved: u64 = books.species[0].deaths[Cause::Starvation as usize].iter().sum();
    assert!(starved > u64::from(before[0].count) / 5, "{starved} of {}", before[0].count);
    let with_no_deaths = scene.hunger(0) - scene.burnt(0) / before[0].sated(&kinds[0]) as f32;
    assert!(after[0].hunger(&kinds[0], 0) > with_no_deaths + 0.05);
}
