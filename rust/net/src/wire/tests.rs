use super::bits::{Reader, Writer};
use super::table::{Row, Table};
use super::*;
use proptest::collection::{btree_map, vec};
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::RngSeed;
use std::collections::BTreeSet;
use std::sync::{Arc, LazyLock};
use weald_sim::{Activity, Command, Cover, Ground, Settings, Shape, Vec2, World};

/// Half a step, on each axis.
const NEAR: f32 = 0.71 / 128.0;

pub fn world(name: &str, size: u32) -> World {
    let mut settings = Settings::built_in(name).unwrap();
    settings.map.size = size;
    World::new(settings, 7).unwrap()
}

pub fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig { cases, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Default::default() }
}

fn region(world: &World, min: f32, max: f32) -> Region {
    let map = &world.settings().map;
    Region::covering(Vec2::splat(min), Vec2::splat(max), map.size, map.torus)
}

pub fn whole(world: &World) -> Region {
    region(world, 0.0, world.settings().map.size as f32)
}

pub fn picture(world: &World) -> Picture {
    Picture {
        tick: world.tick(),
        head_counts: (0..).zip(world.species_names()).map(|(id, _)| world.head_count(id)).collect(),
        tables: Tables::of(world, &whole(world).cells().collect()),
        grass: whole(world).cells().map(|cell| (cell, Arc::new(grass_patch(world, cell)))).collect(),
    }
}

fn assert_shows(frame: &Frame, world: &World) {
    let (tick, region) = (world.tick(), frame.region);
    assert_eq!((frame.tick, &frame.head_counts), (tick, &picture(world).head_counts));
    let animals: Vec<_> = world.animals().filter(|animal| region.contains(animal.position)).collect();
    assert_eq!(frame.animals.len(), animals.len(), "tick {tick}");
    for (seen, real) in frame.animals.iter().zip(&animals) {
        let exact = |one: &weald_sim::AnimalView| (one.id, one.species, one.sex, one.activity, one.group);
        assert_eq!(exact(seen), exact(real), "tick {tick}");
        let errors =
            [seen.hunger - real.hunger, seen.growth - real.growth, seen.traits.size - real.traits.size];
        let is_close =
            seen.position.distance(real.position) < NEAR && seen.heading.distance(real.heading) < 0.03;
        assert!(
            is_close && errors.iter().all(|error| error.abs() < 0.01),
            "tick {tick}: {seen:?} for {real:?}"
        );
    }
    let dead = world.carcasses().filter(|carcass| region.contains(carcass.position));
    let exact = |one: weald_sim::CarcassView| (one.id, one.species, one.cause, one.died);
    assert!(frame.carcasses.iter().copied().map(exact).eq(dead.map(exact)), "tick {tick}");
    let trees: Vec<_> = world.trees().filter(|tree| region.contains(tree.position)).collect();
    assert_eq!(frame.trees.len(), trees.len(), "tick {tick}");
    for (seen, real) in frame.trees.iter().zip(&trees) {
        assert_eq!((seen.id, seen.dead), (real.id, real.dead));
        assert!((seen.foliage - real.foliage).abs() < 0.04 && (seen.growth - real.growth).abs() < 0.01);
    }
    let size = world.settings().map.size;
    for (x, y) in (0..size * size).map(|tile| (tile % size, tile / size)) {
        let wanted = region.contains(Vec2::new(x as f32, y as f32));
        let is_right = frame.grass(x, y).map(|grass| (grass - world.grass(x, y)).abs() < 0.04);
        assert_eq!(is_right, wanted.then_some(true), "tick {tick}, tile {x}, {y}");
    }
}

#[test]
fn frames_stay_right_across_skips_pans_and_the_seam() {
    // Its last cells are cut short by the seam.
    let mut world = world("planet", 72);
    let (mut encoder, mut decoder) = (Encoder::default(), Decoder::new(Description::of(&world)));
    let (mut carcasses, mut foliage, mut across_the_seam) = (0, BTreeSet::new(), 0);
    for nth in 0..300 {
        for _ in 0..[1, 2, 1, 2, 9, 1, 2, 200][nth % 8] {
            world.step();
        }
        let corner = (nth / 10) as f32 * 7.0 - 100.0;
        let region = region(&world, corner, corner + 20.0);
        let frame = decoder.decode(&encoder.encode(&picture(&world), region, Notes::default())).unwrap();
        assert_shows(&frame, &world);
        assert!(region.contains(Vec2::splat(corner.rem_euclid(72.0))) && region.cells().count() < 25);
        carcasses += frame.carcasses.len();
        foliage.extend(frame.trees.iter().map(|tree| tree.foliage.to_bits()));
        let has = |near: f32| frame.animals.iter().any(|animal| (animal.position.x - near).abs() < 8.0);
        across_the_seam += u32::from(has(0.0) && has(72.0));
    }
    assert!(carcasses > 0 && foliage.len() > 1 && across_the_seam > 0);
}

#[test]
fn an_animal_takes_under_two_bytes_a_frame_with_plants_and_events() {
    for (name, size) in [("forest", 48), ("planet", 64)] {
        let (mut world, mut encoder) = (world(name, size), Encoder::default());
        (0..1800).for_each(|_| _ = world.step());
        encoder.encode(&picture(&world), whole(&world), Notes::default());
        let (mut bytes, mut animals) = (0, 0);
        for nth in 0..600 {
            let events: Vec<_> = (0..=nth % 2).flat_map(|_| world.step().to_vec()).collect();
            let month = (nth == 0).then(|| Month::of(&world));
            let notes = Notes { events: events.iter().collect(), month: month.as_ref(), ..Notes::default() };
            bytes += 5 + encoder.encode(&picture(&world), whole(&world), notes).len();
            animals += world.animals().count();
        }
        assert!(animals > 600 * 50 && bytes <= 2 * animals, "{name}: {bytes} bytes for {animals} animals");
    }
}

#[test]
fn a_region_is_bounded_whatever_the_view() {
    for (size, torus) in [(8, true), (40, false), (250, true), (260, true), (8192, false), (8192, true)] {
        for (min, max) in
            [(-1e30, 1e30), (f32::MIN, f32::MAX), (-5.0, 5.0), (9e3, 9e4), (0.0, 0.0), (100.0, 900.0)]
        {
            let region = Region::covering(Vec2::splat(min), Vec2::splat(max), size, torus);
            assert_eq!(Region::from_numbers(region.numbers(), size), Some(region), "{size}: {min} to {max}");
        }
    }
    let wide = Region::covering(Vec2::splat(1000.0), Vec2::splat(3000.0), 8192, false);
    assert!(wide.contains(Vec2::splat(1900.0)) && wide.contains(Vec2::splat(2100.0)), "it keeps the middle");
}

#[test]
fn a_vast_world_is_first_seen_where_its_animals_are() {
    let world = world("wilderness", 2048);
    let (min, max) = Description::of(&world).opening_view();
    let region = Region::covering(min, max, 2048, world.settings().map.torus);
    assert!(world.animals().count() > 0 && world.animals().all(|animal| region.contains(animal.position)));
}

#[test]
fn frames_carry_the_far_records_in_and_beside_their_region() {
    let mut world = world("wilderness", 256);
    let (mut encoder, mut decoder) = (Encoder::default(), Decoder::new(Description::of(&world)));
    let (mut shown, mut withheld, mut head_counts) = (0, 0, BTreeSet::new());
    for nth in 0..40 {
        (0..100).for_each(|_| _ = world.step());
        let corner = (nth / 4 * 23) as f32;
        let region = region(&world, corner, corner + 40.0);
        let frame = decoder.decode(&encoder.encode(&picture(&world), region, Notes::default())).unwrap();
        for (column, row, species) in (0..128).map(|nth| (nth % 8, nth / 8 % 8, (nth / 64) as u8)) {
            let (seen, real) = (frame.record(column, row, species), world.record(column, row, species));
            let gap = |line: u32| ((line * 32 + 16) as f32 - (corner + 20.0)).abs() - 36.0;
            if gap(column).max(gap(row)) < 8.0 {
                assert_eq!(seen.map(|it| (it.count, it.young)), real.map(|it| (it.count, it.young)));
            }
            match (seen, real) {
                (Some(seen), Some(real)) => {
                    let errors = [
                        seen.hunger - real.hunger,
                        seen.mean_traits.speed - real.mean_traits.speed,
                        seen.spread.size - real.spread.size,
                    ];
                    assert!(errors.iter().all(|error| error.abs() < 0.01), "{seen:?} for {real:?}");
                    head_counts.insert(seen.count);
                    shown += 1;
                }
                (Some(seen), None) => panic!("{seen:?} is no longer there"),
                (None, real) => withheld += u32::from(real.is_some()),
            }
        }
    }
    assert!(shown > 300 && withheld > shown && head_counts.len() > 10, "{shown} shown, {withheld} not");
}

#[test]
fn the_land_is_the_servers_and_rough_until_its_sheet_comes() {
    let world = world("planet@1", 160);
    let description = Description::from_json(&Description::of(&world).to_json()).unwrap();
    let mut land = Land::new(&description, &Land::encode_overview(&world)).unwrap();
    let tiles = || (0..160 * 160).map(|tile| (tile % 160, tile / 160));
    let wrong = |land: &Land| tiles().filter(|&(x, y)| land.ground(x, y) != world.ground(x, y)).count();
    assert!((1..160 * 160 / 5).contains(&wrong(&land)));
    for place in [[0, 0], [0, 1], [1, 0], [1, 1]] {
        let sheet = Sheet::decode(&Sheet::encode(&world, place), 160).unwrap();
        assert!(land.add(sheet.clone()) && !land.add(sheet));
    }
    assert_eq!(wrong(&land), 0);
    for (x, y) in tiles() {
        let point = Vec2::new(x as f32 + 0.25, y as f32 + 0.75);
        assert!((land.shore_distance(point) - world.shore_distance(point).max(-4.0)).abs() < 0.02);
        assert!((land.rock_distance(point) - world.rock_distance(point)).abs() < 0.02);
    }
    assert!(
        [Ground::Rock, Ground::Water].iter().all(|&kind| tiles().any(|(x, y)| land.ground(x, y) == kind))
    );
    let looks =
        |settings: &Settings| settings.species.values().map(|kind| kind.look.clone()).collect::<Vec<_>>();
    assert_eq!(looks(&land.settings), looks(world.settings()));
    assert!(land.settings.trees.is_some() && land.settings.map.torus);
    assert_eq!((Sheet::encode_layered(&world, [0, 0]), Land::encode_layered_overview(&world)), (None, None));
}

#[test]
fn layers_carry_every_cover_with_heights_and_currents_across_sheets() {
    let mut settings = Settings::built_in("forest").unwrap();
    for (key, value) in [("map.size", "160"), ("land.proportions", "2"), ("land.sea", "0.2")] {
        settings.set(key, value).unwrap();
    }
    let mut world = World::new(settings, 7).unwrap();
    for (nth, &cover) in Cover::ALL.iter().filter(|&&cover| cover != Cover::Outside).enumerate() {
        let shape = Shape::Circle { at: Vec2::new(110.0 + 4.0 * nth as f32, 40.0), radius: 1.0 };
        world.command(Command::Reshape { shape, cover }).unwrap();
    }
    world.step();
    let description = Description::from_json(&Description::of(&world).to_json()).unwrap();
    let mut land = Land::new(&description, &Land::encode_overview(&world)).unwrap();
    let tiles = || (0..160 * 80).map(|tile| (tile % 160, tile / 160));
    let worst = |error: &dyn Fn(Vec2) -> f32| {
        tiles().map(|(x, y)| error(Vec2::new(x as f32, y as f32) + 0.5).abs()).fold(0.0, f32::max)
    };
    let add = |land: &mut Land, bytes: Option<Vec<u8>>| {
        land.add(Sheet::decode_layered(&bytes.unwrap(), 160).unwrap())
    };

    assert!(add(&mut land, Land::encode_layered_overview(&world)) && land.has_relief());
    assert!((0.01..1.0).contains(&worst(&|at| land.height(at) - world.height(at))), "it is rough at first");
    assert!([[0, 0], [1, 0]].into_iter().all(|place| add(&mut land, Sheet::encode_layered(&world, place))));
    assert_eq!(land.extent(), (160, 80));
    assert!(worst(&|at| land.height(at) - world.height(at)) < 0.003);
    assert!(worst(&|at| land.water_depth(at) - world.water_depth(at)) < 0.02);
    assert!(tiles().all(|(x, y)| land.cover(x, y) == world.cover(x, y)));
    assert!(tiles().all(|(x, y)| land.current(x, y).distance(world.current(x, y)) < 0.02));
    assert!(tiles().any(|(x, y)| world.current(x, y).length() > 0.5), "no river runs");
}

#[test]
fn an_unknown_layer_is_passed_over_and_one_that_is_cut_short_is_refused() {
    let over_the_map =
        |named: &[(&str, Vec<u8>)]| Sheet::decode_layered(&[vec![1], layers::pack(named)].concat(), 16);
    let ground = ("ground", vec![1; 128 * 128]);
    let plain = over_the_map(std::slice::from_ref(&ground));
    assert!(plain.is_ok() && over_the_map(&[("lava", vec![9; 5]), ground]) == plain);
    assert!(over_the_map(&[("ground", vec![1; 100])]).is_err());
    let cut_short = miniz_oxide::deflate::compress_to_vec(b"\x04snow\xff\xff\xff\xff", 1);
    assert_eq!(
        Sheet::decode_layered(&[vec![1], cut_short].concat(), 16),
        Err(Malformed("a layer is cut short"))
    );
}

#[test]
fn what_only_another_version_knows_is_passed_over() {
    let mut world = world("forest", 24);
    (0..60).for_each(|_| _ = world.step());
    let mut description = serde_json::to_value(Description::of(&world)).unwrap();
    description["activities"] = vec!["flee"; Activity::ALL.len()].into();
    description["activities"][world.animals().next().unwrap().activity as usize] = "swim".into();
    description["moons"] = 2.into();
    let mut decoder = Decoder::new(Description::from_json(description.to_string().as_bytes()).unwrap());

    let mut bytes = Encoder::default().encode(&picture(&world), whole(&world), Notes::default());
    let event = |kind| format!(r#"{{"tick":60,"id":4,"species":0,"position":[1.5,2],"kind":{kind}}}"#);
    let [new, known] = [r#"{"Eclipse":{}}"#, r#"{"Birth":{"mother":2}}"#].map(event);
    bytes.extend(format!(r#"{{"events":[{new},{known}],"census":[],"tides":1}}"#).bytes());
    let frame = decoder.decode(&bytes).unwrap();
    let shown: BTreeSet<_> = frame.animals.iter().map(|animal| animal.activity).collect();
    assert_eq!(shown, [Activity::Idle, Activity::Flee].into());
    assert_eq!(frame.events.iter().map(|event| event.kind.name()).collect::<Vec<_>>(), ["birth"]);
}

#[test]
fn the_bytes_are_those_of_the_manual() {
    assert_eq!(
        Message::Hash { tick: 900, hash: 0xab }.encode(),
        [4, 0x84, 3, 0, 0, 0xab, 0, 0, 0, 0, 0, 0, 0]
    );
    let look = Request::Look { region: [1, 2, 3, 4], inspected: 258 };
    assert_eq!(look.encode(), [1, 1, 0, 2, 0, 3, 0, 4, 0, 2, 1, 0, 0]);
    let (mut table, mut out) = (Table::<4>::default(), Writer::default());
    for x in [0, 1, 2] {
        table.write([Row { id: 1, fields: [x, 0, -1, 0] }].iter(), 1, &mut out);
    }
    let bits: String = out.finish().iter().map(|byte| format!("{byte:08b}")).collect();
    let (added, moved, as_expected) = ("1 1 010 010 1 1 010 1", "010 1 011 1 1 1 1 1", "1 1 1");
    assert_eq!(bits.trim_end_matches('0'), [added, moved, as_expected].concat().replace(' ', ""));
}

/// A decoder in mid-stream, and the next frame, which has notes of every kind.
static MID_STREAM: LazyLock<(Decoder, Vec<u8>)> = LazyLock::new(|| {
    let mut world = world("planet", 32);
    let (mut encoder, mut decoder) = (Encoder::default(), Decoder::new(Description::of(&world)));
    world.step();
    decoder.decode(&encoder.encode(&picture(&world), region(&world, 0.0, 1.0), Notes::default())).unwrap();
    let events: Vec<_> = std::iter::repeat_with(|| world.step().to_vec()).flatten().take(2).collect();
    let details = world.animals().next().and_then(|animal| world.inspect(animal.id)).map(Details::of);
    let notes = Notes {
        events: events.iter().collect(),
        month: Some(&Month::of(&world)),
        details: details.as_ref(),
        conditions: Some(&Conditions::new(Some(0.3), [2, 1])),
    };
    let next = encoder.encode(&picture(&world), whole(&world), notes);
    let frame = decoder.clone().decode(&next).unwrap();
    assert_eq!((frame.events, frame.census, frame.details), (events, Some(world.census()), details));
    assert_eq!(frame.energy.map(|flow| flow.species.len()), Some(world.species_names().count()));
    (decoder, next)
});

fn assert_safe_to_draw(frame: &Frame) {
    let species = frame.head_counts.len();
    let on_map = |at: Vec2| at.min_element() >= 0.0 && at.max_element() <= 32.0;
    assert!(frame.animals.is_sorted_by(|a, b| (a.species, a.id) < (b.species, b.id)));
    for animal in &frame.animals {
        assert!(
            on_map(animal.position)
                && animal.heading.is_normalized()
                && usize::from(animal.species) < species
        );
        assert!((0.0..=1.0).contains(&animal.growth));
    }
    assert!(frame.carcasses.iter().all(|dead| on_map(dead.position) && dead.died <= frame.tick));
    assert!(frame.trees.iter().all(|tree| on_map(tree.position)));
    assert!(frame.events.iter().all(|event| on_map(event.position) && usize::from(event.species) < species));
    assert!((0..40).all(|along| frame.grass(along, along).is_none_or(|grass| grass <= 1.0)));
}

#[test]
fn a_frame_with_any_bit_flipped_is_refused_or_safe_to_draw() {
    let (decoder, next) = &*MID_STREAM;
    let mut outcomes = [0, 0];
    for byte in 0..next.len() {
        let mut bytes = next.clone();
        bytes[byte] ^= 1 << (byte % 8);
        outcomes[usize::from(decoder.clone().decode(&bytes).inspect(assert_safe_to_draw).is_ok())] += 1;
    }
    assert!(outcomes.iter().all(|&count| count > 100), "refused and accepted: {outcomes:?}");
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn any_sequence_of_tables_is_read_as_it_was_written(
        steps in vec((any::<u16>(), btree_map(prop_oneof![0..12u32, any::<u32>()], any::<[i32; 5]>(), 0..12)), 1..6)
    ) {
        let (mut sent, mut read) = (Table::default(), Table::default());
        for (ticks, rows) in steps {
            let rows: Vec<_> = rows.into_iter().map(|(id, fields)| Row { id, fields }).collect();
            let mut out = Writer::default();
            sent.write(rows.iter(), ticks, &mut out);
            prop_assert_eq!(read.read(ticks, &mut Reader::new(&out.finish())), Ok(()));
            prop_assert!(read.rows().eq(&rows));
            prop_assert_eq!(&read, &sent);
        }
    }

    #[test]
    fn a_frame_that_turns_to_noise_is_refused_or_safe_to_draw(cut: Index, noise in vec(any::<u8>(), 0..300)) {
        let (decoder, next) = &*MID_STREAM;
        for kept in [0, cut.index(16), cut.index(next.len())] {
            _ = decoder.clone().decode(&[&next[..kept], &noise].concat()).inspect(assert_safe_to_draw);
        }
    }

    #[test]
    fn whatever_decodes_as_a_message_encodes_as_the_same_bytes(kind in 0..9u8, rest in vec(any::<u8>(), 0..14)) {
        let bytes = [vec![kind], rest].concat();
        if let Ok(request) = Request::decode(&bytes) {
            prop_assert_eq!(&request.encode(), &bytes);
        }
        if let Ok(message) = Message::decode(&bytes) {
            prop_assert_eq!(Message::decode(&message.encode()).map(Message::encode), Ok(message.encode()));
            prop_assert_eq!(message.encode().len(), bytes.len());
        }
        prop_assert!(Sheet::decode_layered(&bytes, 8192).is_err());
        prop_assert!(Sheet::decode(&bytes, 8192).is_err() && Description::from_json(&bytes).is_err());
    }
}
