//! A region of the world at one tick, as its difference from the last frame that this viewer was sent.

use super::bits::{Reader, Writer};
use super::notes::{self, Conditions, Notes};
use super::region::{CELL, Cell};
use super::rows::{
    ANIMAL, CARCASS, FULL_GRASS, Patch, RECORD, RecordKey, TERRITORY, TREE, Tables, patches_round,
};
use super::table::{Row, Table};
use super::{Decoded, Description, Details, LAST_TICK, Malformed, Region, require};
use std::cell::LazyCell;
use std::collections::BTreeMap;
use std::sync::Arc;
use weald_sim::{
    AnimalView, CarcassView, Census, EnergyFlow, Event, Id, RecordView, SpeciesId, TerritoryView, TreeView,
    Vec2,
};

const PATCH_TILES: usize = size_of::<Patch>();

/// All that a viewer knows of one tick.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Frame {
    pub tick: u64,
    pub region: Region,
    /// Over the whole map, by species.
    pub head_counts: Vec<u32>,
    /// By species, then by id.
    pub animals: Vec<AnimalView>,
    pub carcasses: Vec<CarcassView>,
    pub trees: Vec<TreeView>,
    pub territories: Vec<TerritoryView>,
    /// Since the frame before: those in the region, and extinctions.
    pub events: Vec<Event>,
    /// Both are the latest month's, when that is new.
    pub census: Option<Census>,
    pub energy: Option<EnergyFlow>,
    /// Of the animal that was asked after, about once a second.
    pub details: Option<Details>,
    pub(super) conditions: Conditions,
    grass: Vec<Patch>,
    records: BTreeMap<RecordKey, RecordView>,
}

impl Frame {
    /// The mean over the map, in metres, if the world's rules have snow.
    pub fn snow_depth(&self) -> Option<f32> {
        self.conditions.snow
    }

    /// Whether an animal in the region has its species' disease.
    pub fn is_ill(&self, id: Id) -> bool {
        self.conditions.ill.binary_search(&id).is_ok()
    }

    /// As [`weald_sim::World::record`], for the patches in and beside the region.
    pub fn record(&self, column: u32, row: u32, species: SpeciesId) -> Option<RecordView> {
        self.records.get(&(column, row, species)).copied()
    }

    /// From 0 when bare to 1 when full; `None` outside the region.
    pub fn grass(&self, x: u32, y: u32) -> Option<f32> {
        let patch = self.grass.get(self.region.place(Region::cell_of(Vec2::new(x as f32, y as f32)))?)?;
        Some(f32::from(patch[(y % CELL * CELL + x % CELL) as usize]) / f32::from(FULL_GRASS))
    }
}

/// One tick of all the cells that anyone is looking at. Every viewer's frame is cut from it.
#[derive(Default)]
pub struct Picture {
    pub tick: u64,
    pub head_counts: Vec<u32>,
    pub tables: Tables,
    /// A cell that is missing keeps the grass that it had.
    pub grass: BTreeMap<Cell, Arc<Patch>>,
}

/// What the frames so far add up to. Both ends keep one, and they stay equal.
#[derive(Clone, Debug, Default, PartialEq)]
struct Baseline {
    tick: u64,
    region: Region,
    head_counts: Vec<u32>,
    animals: Table<ANIMAL>,
    carcasses: Table<CARCASS>,
    trees: Table<TREE>,
    territories: Table<TERRITORY>,
    records: Table<RECORD>,
    /// In the order of the region's cells.
    grass: Vec<Patch>,
}

impl Baseline {
    /// Gives the ticks that passed, as far as they matter for predicting motion.
    fn move_on(&mut self, tick: u64, region: Region, species: usize) -> u16 {
        if region != self.region {
            let known = |cell| self.region.place(cell).map_or([FULL_GRASS; _], |place| self.grass[place]);
            self.grass = region.cells().map(known).collect();
            self.region = region;
        }
        self.head_counts.resize(species, 0);
        u16::try_from(tick - std::mem::replace(&mut self.tick, tick)).unwrap_or(u16::MAX)
    }
}

#[derive(Default)]
pub struct Encoder(Baseline);

impl Encoder {
    /// The tick of the last frame, or 0.
    pub fn tick(&self) -> u64 {
        self.0.tick
    }

    /// `picture` is later than the last.
    pub fn encode(&mut self, picture: &Picture, region: Region, notes: Notes) -> Vec<u8> {
        fn within<const N: usize>(rows: &[Row<N>], region: Region) -> impl Iterator<Item = &Row<N>> {
            rows.iter().filter(move |row| region.place(row.cell()).is_some())
        }
        let (known, mut out) = (&mut self.0, Writer::default());
        out.number(picture.tick - known.tick);
        out.number((region != known.region).into());
        if region != known.region {
            region.numbers().into_iter().for_each(|number| out.number(number.into()));
        }
        let ticks = known.move_on(picture.tick, region, picture.head_counts.len());

        let counts = (0..).zip(known.head_counts.iter().zip(&picture.head_counts));
        let counts: Vec<_> = counts.filter(|(_, (old, new))| old != new).collect();
        out.list(&counts, |out, (old, new)| out.signed(new.wrapping_sub(**old) as i32));
        known.head_counts.clone_from(&picture.head_counts);

        let tables = &picture.tables;
        known.animals.write(within(&tables.animals, region), ticks, &mut out);
        known.carcasses.write(within(&tables.carcasses, region), ticks, &mut out);
        known.trees.write(within(&tables.trees, region), ticks, &mut out);
        known.territories.write(within(&tables.territories, region), ticks, &mut out);
        let patches = LazyCell::new(|| patches_round(region.cells()));
        known.records.write(
            tables.records.iter().filter(|row| patches.contains(&row.patch())),
            ticks,
            &mut out,
        );

        let mut changes = Vec::new();
        for (place, (cell, old)) in region.cells().zip(&mut known.grass).enumerate() {
            let Some(new) = picture.grass.get(&cell).filter(|new| ***new != *old) else { continue };
            let tiles = ((place * PATCH_TILES) as u32..).zip(old.iter().zip(new.iter()));
            let changed = tiles.filter(|(_, (old, new))| old != new);
            changes.extend(changed.map(|(tile, (&old, &new))| (tile, i32::from(new) - i32::from(old))));
            *old = **new;
        }
        out.list(&changes, |out, &change| out.signed(change));

        let mut bytes = out.finish();
        notes.append_to(&mut bytes);
        bytes
    }
}

#[derive(Clone)]
pub struct Decoder {
    world: Description,
    known: Baseline,
    conditions: Conditions,
}

impl Decoder {
    pub fn new(world: Description) -> Self {
        Self { world, known: Baseline::default(), conditions: Conditions::default() }
    }

    /// After an error the decoder is of no further use.
    pub fn decode(&mut self, bytes: &[u8]) -> Decoded<Frame> {
        let mut bits = Reader::new(bytes);
        self.catch_up(&mut bits)?;
        let Self { world, known, conditions } = self;
        let mut frame = Frame {
            tick: known.tick,
            region: known.region,
            head_counts: known.head_counts.clone(),
            animals: known.animals.rows().map(|row| world.animal(row)).collect::<Decoded<_>>()?,
            carcasses: known
                .carcasses
                .rows()
                .map(|row| world.carcass(row, known.tick))
                .collect::<Decoded<_>>()?,
            trees: known.trees.rows().map(|row| world.tree(row)).collect(),
            territories: known.territories.rows().map(|row| world.territory(row)).collect::<Decoded<_>>()?,
            grass: known.grass.clone(),
            records: known.records.rows().map(|row| world.record(row)).collect::<Decoded<_>>()?,
            conditions: conditions.clone(),
            ..Frame::default()
        };
        frame.animals.sort_by_key(|animal| animal.species);
        notes::read(bits.rest(), world, &mut frame)?;
        conditions.clone_from(&frame.conditions);
        Ok(frame)
    }

    fn catch_up(&mut self, bits: &mut Reader) -> Decoded<()> {
        let Self { world, known, .. } = self;
        let tick = known.tick + bits.number()?;
        require(known.tick < tick && tick <= LAST_TICK, "a frame's tick is impossible")?;
        let numbers = match bits.number()? {
            0 => known.region.numbers(),
            _ => [bits.narrow()?, bits.narrow()?, bits.narrow()?, bits.narrow()?],
        };
        let region = Region::from_numbers(numbers, world.size).ok_or(Malformed("a frame is off the map"))?;
        let ticks = known.move_on(tick, region, world.species.len());

        bits.list(world.species.len() as u64, |bits, species| {
            known.head_counts[species] = known.head_counts[species].wrapping_add_signed(bits.signed()?);
            Ok(())
        })?;
        known.animals.read(ticks, bits)?;
        known.carcasses.read(ticks, bits)?;
        known.trees.read(ticks, bits)?;
        known.territories.read(ticks, bits)?;
        known.records.read(ticks, bits)?;
        let grass = known.grass.as_flattened_mut();
        bits.list(grass.len() as u64, |bits, tile| {
            grass[tile] = bits.signed()?.saturating_add(grass[tile].into()).clamp(0, FULL_GRASS.into()) as u8;
            Ok(())
        })
    }
}
