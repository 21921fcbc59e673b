//! What is seen of a world as whole numbers, and back.

use super::region::{CELL, Cell, Region};
use super::table::Row;
use super::{Decoded, Description, Malformed};
use std::collections::BTreeSet;
use std::f32::consts::TAU;
use weald_sim::{
    AnimalView, CarcassView, RecordView, Sex, SpeciesId, TerritoryView, Traits, TreeView, Vec2, World,
};

/// Steps in a tile, in a turn, and from 0 to 1 of each other measure.
const TILE: f32 = 128.0;
const TURN: f32 = 128.0;
const GROWTH: f32 = 1023.0;
const TRAIT: f32 = 100.0;
const SHARE: f32 = 63.0;
const FOLIAGE: f32 = 15.0;
pub const FULL_GRASS: u8 = 15;

pub const ANIMAL: usize = 12;
pub const CARCASS: usize = 10;
pub const TREE: usize = 5;
pub const TERRITORY: usize = 5;
pub const RECORD: usize = 12;

/// The column and row of a tiered world's patch, and a species.
pub type RecordKey = (u32, u32, SpeciesId);

/// The grass of one cell, row by row.
pub type Patch = [u8; (CELL * CELL) as usize];

pub fn grass_patch(world: &World, (column, row): Cell) -> Patch {
    std::array::from_fn(|tile| {
        let (x, y) =
            (u32::from(column) * CELL + tile as u32 % CELL, u32::from(row) * CELL + tile as u32 / CELL);
        steps(world.grass(x, y), FULL_GRASS.into()) as u8
    })
}

/// Each in order of id.
#[derive(Default)]
pub struct Tables {
    pub animals: Vec<Row<ANIMAL>>,
    pub carcasses: Vec<Row<CARCASS>>,
    pub trees: Vec<Row<TREE>>,
    pub territories: Vec<Row<TERRITORY>>,
    pub records: Vec<Row<RECORD>>,
}

impl Tables {
    /// What is in the `wanted` cells.
    pub fn of(world: &World, wanted: &BTreeSet<Cell>) -> Self {
        let seen = |position| wanted.contains(&Region::cell_of(position));
        let patches = world.settings().tiers.iter().flat_map(|_| patches_round(wanted.iter().copied()));
        let keys = patches.flat_map(|(column, row)| {
            (0..).zip(world.species_names()).map(move |(species, _)| (column, row, species))
        });
        Self {
            animals: by_id(world.animals().filter(|view| seen(view.position)).map(animal)),
            carcasses: by_id(world.carcasses().filter(|view| seen(view.position)).map(carcass)),
            trees: by_id(world.trees().filter(|view| seen(view.position)).map(tree)),
            territories: by_id(world.territories().filter(|view| seen(view.centre)).map(territory)),
            records: by_id(keys.filter_map(|key| Some(record(key, world.record(key.0, key.1, key.2)?)))),
        }
    }
}

impl<const N: usize> Row<N> {
    pub fn cell(&self) -> Cell {
        let line = |steps: i32| (steps / (TILE as i32 * CELL as i32)) as u16;
        (line(self.fields[0]), line(self.fields[1]))
    }
}

impl Row<RECORD> {
    pub fn patch(&self) -> (u32, u32) {
        (self.fields[0] as u32, self.fields[1] as u32)
    }
}

/// Those under these cells or beside them, since stand-ins stroll a little way off their patch.
pub fn patches_round(cells: impl Iterator<Item = Cell>) -> BTreeSet<(u32, u32)> {
    let lines =
        |line: u16| [line.saturating_sub(1), line + 1].map(|line| u32::from(line) * CELL / World::PATCH);
    cells.flat_map(|(column, row)| lines(row).map(|y| lines(column).map(|x| (x, y)))).flatten().collect()
}

fn by_id<const N: usize>(rows: impl Iterator<Item = Row<N>>) -> Vec<Row<N>> {
    let mut rows: Vec<_> = rows.collect();
    rows.sort_by_key(|row| row.id);
    rows.dedup_by_key(|row| row.id);
    rows
}

fn steps(value: f32, per_unit: f32) -> i32 {
    (value * per_unit + 0.5) as i32
}

fn share(steps: i32, per_unit: f32) -> f32 {
    (steps as f32 / per_unit).clamp(0.0, 1.0)
}

/// Rounded down, so that nothing changes its cell.
fn point(position: Vec2) -> [i32; 2] {
    position.to_array().map(|along| (along * TILE) as i32)
}

fn angle(heading: Vec2) -> i32 {
    (heading.to_angle() / TAU * TURN).round() as i32
}

fn animal(view: AnimalView) -> Row<ANIMAL> {
    let [x, y] = point(view.position);
    let fields = [
        x,
        y,
        angle(view.heading),
        view.activity as i32,
        steps(view.growth, GROWTH),
        steps(view.hunger, SHARE),
        view.group.unwrap_or(0) as i32,
        view.species.into(),
        view.sex as i32,
        steps(view.traits.size, TRAIT),
        steps(view.traits.speed, TRAIT),
        steps(view.traits.wariness, TRAIT),
    ];
    Row { id: view.id, fields }
}

fn carcass(view: CarcassView) -> Row<CARCASS> {
    let [x, y] = point(view.position);
    let fields = [
        x,
        y,
        angle(view.heading),
        steps(view.meat, SHARE),
        steps(view.decay, SHARE),
        steps(view.growth, GROWTH),
        view.species.into(),
        view.sex as i32,
        view.cause as i32,
        view.died as i32,
    ];
    Row { id: view.id, fields }
}

fn tree(view: TreeView) -> Row<TREE> {
    let [x, y] = point(view.position);
    Row {
        id: view.id,
        fields: [x, y, steps(view.foliage, FOLIAGE), steps(view.growth, SHARE), view.dead.into()],
    }
}

fn territory(view: TerritoryView) -> Row<TERRITORY> {
    let [x, y] = point(view.centre);
    Row { id: view.pack, fields: [x, y, view.members as i32, steps(view.radius, TILE), view.species.into()] }
}

fn record((column, row, species): RecordKey, view: RecordView) -> Row<RECORD> {
    let (mean, spread) = (view.mean_traits, view.spread);
    let fields = [
        column as i32,
        row as i32,
        view.count as i32,
        view.young as i32,
        steps(view.hunger, SHARE),
        species.into(),
        steps(mean.size, TRAIT),
        steps(mean.speed, TRAIT),
        steps(mean.wariness, TRAIT),
        steps(spread.size, TRAIT),
        steps(spread.speed, TRAIT),
        steps(spread.wariness, TRAIT),
    ];
    Row { id: row << 20 | column << 8 | u32::from(species), fields }
}

/// Reads rows as views that are safe to draw: on the map, in range, and of a species that exists.
impl Description {
    pub(super) fn animal(&self, row: &Row<ANIMAL>) -> Decoded<AnimalView> {
        let [x, y, turn, activity, growth, hunger, group, species, male, size, speed, wariness] = row.fields;
        Ok(AnimalView {
            id: row.id,
            species: self.species(species)?,
            sex: sex(male),
            position: self.position(x, y),
            heading: heading(turn),
            activity: self.activity(activity),
            hunger: share(hunger, SHARE),
            growth: share(growth, GROWTH),
            traits: traits([size, speed, wariness]),
            group: (group != 0).then_some(group as u32),
        })
    }

    pub(super) fn carcass(&self, row: &Row<CARCASS>, tick: u64) -> Decoded<CarcassView> {
        let [x, y, turn, meat, decay, growth, species, male, cause, died] = row.fields;
        Ok(CarcassView {
            id: row.id,
            species: self.species(species)?,
            sex: sex(male),
            position: self.position(x, y),
            heading: heading(turn),
            growth: share(growth, GROWTH),
            cause: self.cause(cause),
            died: tick.saturating_sub((tick as u32).wrapping_sub(died as u32).into()),
            meat: share(meat, SHARE),
            decay: share(decay, SHARE),
        })
    }

    pub(super) fn tree(&self, row: &Row<TREE>) -> TreeView {
        let [x, y, foliage, growth, dead] = row.fields;
        TreeView {
            id: row.id,
            position: self.position(x, y),
            growth: share(growth, SHARE),
            foliage: share(foliage, FOLIAGE),
            dead: dead != 0,
        }
    }

    pub(super) fn territory(&self, row: &Row<TERRITORY>) -> Decoded<TerritoryView> {
        let [x, y, members, radius, species] = row.fields;
        Ok(TerritoryView {
            pack: row.id,
            species: self.species(species)?,
            centre: self.position(x, y),
            radius: (radius as f32 / TILE).clamp(0.0, self.size as f32),
            members: members.max(0) as u32,
        })
    }

    pub(super) fn record(&self, row: &Row<RECORD>) -> Decoded<(RecordKey, RecordView)> {
        let [_, _, count, young, hunger, species, size, speed, wariness, spread @ ..] = row.fields;
        let view = RecordView {
            count: count.max(1) as u32,
            young: young.clamp(0, count.max(1)) as u32,
            hunger: share(hunger, SHARE),
            mean_traits: traits([size, speed, wariness]),
            spread: traits(spread),
        };
        Ok(((row.patch().0, row.patch().1, self.species(species)?), view))
    }

    fn position(&self, x: i32, y: i32) -> Vec2 {
        let last = (self.size as f32 * TILE) as i32 - 1;
        (Vec2::from([x, y].map(|steps| steps.clamp(0, last) as f32)) + 0.5) / TILE
    }

    fn species(&self, index: i32) -> Decoded<SpeciesId> {
        let known = SpeciesId::try_from(index).ok().filter(|&index| usize::from(index) < self.species.len());
        known.ok_or(Malformed("a frame names a species that the world lacks"))
    }
}

fn traits(steps: [i32; 3]) -> Traits {
    let [size, speed, wariness] = steps.map(|steps| (steps as f32 / TRAIT).clamp(0.0, 10.0));
    Traits { size, speed, wariness }
}

fn sex(male: i32) -> Sex {
    if male == 0 { Sex::Female } else { Sex::Male }
}

fn heading(steps: i32) -> Vec2 {
    Vec2::from_angle(steps as f32 % TURN / TURN * TAU)
}
