use super::*;
use crate::fixtures::{forest, seeded, set, small_world};
use proptest::prelude::*;

fn code(size: u32, seed: u64) -> WorldCode {
    WorldCode::new(&forest(&[("map.size", &size.to_string())]), seed).unwrap()
}

/// Codes are written down and posted, so their spelling never changes.
#[test]
fn the_spelling_is_fixed() {
    let spelt = |seed| WorldCode { world: 0, rules: 1, size: 96, seed }.to_string();
    assert_eq!([spelt(7), spelt(u64::MAX)], ["0010-3007-ZVY2", "0010-300F-ZZZZ-ZZZZ-ZZZZ-HF0F"]);
}

#[test]
fn a_code_founds_the_same_world() {
    for seed in [0, 1023, 1024, (1 << 53) + 1, u64::MAX] {
        let world = small_world(seed);
        let read: WorldCode = world.code().unwrap().to_string().parse().unwrap();
        assert_eq!(World::new(read.settings().unwrap(), read.seed()).unwrap().hash(), world.hash());
        assert_eq!(read.notice(), None);
    }
}

#[test]
fn case_spaces_and_look_alikes_are_forgiven() {
    let code = code(33, 27 * 32 + 1);
    let text = code.to_string();
    assert!(text.contains('0') && text.contains('1') && text.contains('V'));
    let retyped = [
        text.to_lowercase(),
        text.replace('-', ""),
        format!("\u{feff} {}\r\n", text.replace('-', " \u{2013}\u{a0}")),
        text.replace('0', "o").replace('1', "l"),
        text.replace('0', "O").replace('1', "I").replace('V', "u"),
    ];
    for text in retyped {
        assert_eq!(text.parse(), Ok(code), "{text}");
    }
}

#[test]
fn every_single_slip_is_reported() {
    for seed in [7, 123_456, 1 << 40, u64::MAX] {
        let right = code(96, seed).to_string().replace('-', "").into_bytes();
        let mut slips = Vec::new();
        for place in 0..right.len() {
            let (before, after) = right.split_at(place);
            slips.extend([before.to_vec(), [before, &after[1..]].concat()]);
            for &other in ALPHABET {
                slips.extend([[before, &[other], &after[1..]].concat(), [before, &[other], after].concat()]);
            }
            for other in 0..place {
                let mut swapped = right.clone();
                swapped.swap(place, other);
                slips.push(swapped);
            }
        }
        for slip in slips.into_iter().filter(|slip| *slip != right) {
            let text = String::from_utf8(slip).unwrap();
            assert!(
                matches!(text.parse::<WorldCode>(), Err(CodeError::Typo | CodeError::Length(_))),
                "{text}"
            );
        }
    }
}

#[test]
fn a_code_from_other_rules_opens_with_a_notice() {
    let text = WorldCode { rules: RULES_VERSION + 1, ..code(48, 7) }.to_string();
    let read: WorldCode = text.parse().unwrap();
    assert_eq!((read.seed(), read.settings().unwrap().map.size), (7, 48));
    assert!(read.notice().unwrap().contains("history will differ"));
}

#[test]
fn a_later_edition_has_its_own_codes_and_leaves_the_old_ones_alone() {
    let later = Editions::of_a_later_weald();
    let [first, second] = [0, 3].map(|row| &later.all()[row].settings);
    assert_ne!(first, second);
    let released: WorldCode = "0010-3007-ZVY2".parse().unwrap();
    assert_eq!(released.unchecked_settings(&later).as_ref(), Ok(first));
    assert_eq!(WorldCode::among(&later, first, 7), Ok(WorldCode { rules: RULES_VERSION, ..released }));
    let new = WorldCode::among(&later, second, 7).unwrap();
    assert_eq!(new.unchecked_settings(&later).as_ref(), Ok(second));
    assert_eq!([released, new].map(|code| later.shortest_name(code.world.into())), ["forest@1", "forest"]);
}

#[test]
fn a_code_for_a_world_that_we_lack_is_refused() {
    for unknown in [WorldCode { world: 31, ..code(48, 7) }, WorldCode { size: 30_000, ..code(48, 7) }] {
        assert_eq!(unknown.to_string().parse::<WorldCode>(), Err(CodeError::UnknownWorld));
    }
}

#[test]
fn a_custom_or_commanded_world_has_no_code() {
    assert_eq!(WorldCode::new(&forest(&[("map.torus", "true")]), 7), Err(CodeError::Custom));
    let mut world = small_world(7);
    world.command(set("grass.growth", "1")).unwrap();
    assert_eq!(world.code(), Err(CodeError::Commanded));
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn every_code_reads_back(size in 8..=2048_u32, seed: u64, shift in 0..64) {
        let code = WorldCode { world: 0, rules: RULES_VERSION, size, seed: seed >> shift };
        prop_assert_eq!(code.to_string().parse(), Ok(code));
    }

    #[test]
    fn up_to_four_wrong_symbols_are_reported(
        seed: u64,
        slips in prop::collection::btree_map(0..20_usize, 1..32_u8, 1..=4),
    ) {
        let mut symbols = WorldCode { world: 0, rules: 1, size: 96, seed: seed | 1 << 49 }.symbols();
        for (place, change) in slips {
            symbols[place] ^= change;
        }
        let text: String = symbols.iter().map(|&symbol| char::from(ALPHABET[usize::from(symbol)])).collect();
        prop_assert_eq!(text.parse::<WorldCode>(), Err(CodeError::Typo));
    }

    #[test]
    fn other_text_is_no_code(text in ".{0,30}|[0-9A-Z]{12}|[0-9a-z]{24}|0{12,24}") {
        prop_assert!(text.parse::<WorldCode>().is_err());
    }
}
