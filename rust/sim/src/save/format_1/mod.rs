//! Format 1, frozen, and its one conversion: into the parts of format 2, whose defaults supply whatever is newer.

mod layout;
mod settings;

use super::format_2;
use super::parts::{Write, Writer, write_as, write_each, written};
use bincode::config::legacy;
use glam::Vec2;
use layout::{Block, Journal, Population, State};

pub(super) fn convert(contents: &[u8]) -> Result<Vec<u8>, String> {
    // A length inside the contents can claim no more memory than a small multiple of their own.
    // The decoder takes its limit as a constant, hence the steps.
    let (journal, state) = match contents.len() {
        ..0x40_0000 => decode::<0x40_0000>(contents),
        0x40_0000..0x800_0000 => decode::<0x800_0000>(contents),
        _ => decode::<{ super::LARGEST }>(contents),
    }?;
    Ok(format_2::write(&journal, &Converted(state)))
}

fn decode<const LIMIT: usize>(contents: &[u8]) -> Result<(Journal, State), String> {
    match bincode::serde::decode_from_slice(contents, legacy().with_limit::<LIMIT>()) {
        Ok((parts, read)) if read == contents.len() => Ok(parts),
        _ => Err("its contents are not laid out as its format says".to_owned()),
    }
}

/// A world's luck was its seed.
struct Converted(State);

impl Write for Converted {
    fn write(items: &[&Self], name: &str, out: &mut Writer) {
        State::write(&items.iter().map(|state| &state.0).collect::<Vec<_>>(), name, out);
        write_each(items.iter().map(|state| &state.0.seed), name, "luck", out);
    }
}

/// The items are the one world's populations, in order of species. The steps of life see every animal at once.
impl Write for Population {
    fn write(items: &[&Self], name: &str, out: &mut Writer) {
        let part = |field: &str| format!("{name}.{field}");
        write_each(items.iter().map(|all| &all.ids), name, "ids", out);
        write_each(items.iter().map(|all| &all.animals), name, "animals", out);
        write_each(items.iter().map(|all| &all.packs), name, "packs", out);
        write_each(items.iter().map(|all| &all.tally), name, "tally", out);
        write_each(items.iter().map(|all| &all.intake), name, "intake", out);
        write_as(items, &part("bodies"), out, |all| all.lanes().map(Body::of).collect::<Vec<_>>());
        write_as(items, &part("think_in"), out, |all| {
            all.lanes().map(|(block, lane)| block.think_in[lane]).collect::<Vec<_>>()
        });
        write_as(items, &part("check_in"), out, |all| vec![0_u8; all.ids.len()]);
        write_as(items, &part("lost"), out, |_| 0_i128);
        out.put(&part("species"), &(0..items.len()).map(|species| species as u8).collect::<Vec<_>>());
    }
}

impl Population {
    fn lanes(&self) -> impl Iterator<Item = (&Block, usize)> {
        self.blocks.iter().flat_map(|block| (0..8).map(move |lane| (block, lane))).take(self.bodies as usize)
    }
}

struct Body {
    position: Vec2,
    heading: Vec2,
    goal: Vec2,
    speed: f32,
    turn: Vec2,
    veer: f32,
    push: Vec2,
    clearance: f32,
    young: bool,
    swerves: bool,
}

written! { Body { position, heading, goal, speed, turn, veer, push, clearance, young, swerves } }

impl Body {
    fn of((block, lane): (&Block, usize)) -> Self {
        let vector = |[xs, ys]: [[f32; 8]; 2]| Vec2::new(xs[lane], ys[lane]);
        Self {
            position: vector(block.position),
            heading: vector(block.heading),
            goal: vector(block.goal),
            speed: block.speed[lane],
            turn: vector(block.turn),
            veer: block.veer[lane],
            push: vector(block.push),
            clearance: block.clearance[lane],
            young: block.young[lane],
            swerves: block.swerves[lane],
        }
    }
}

impl Write for settings::Settings {
    fn write(items: &[&Self], name: &str, out: &mut Writer) {
        write_as(items, name, out, format_2::as_toml);
    }
}

/// Chance is no longer state.
impl<T> Write for layout::Dropped<T> {
    fn write(_: &[&Self], _: &str, _: &mut Writer) {}
}
