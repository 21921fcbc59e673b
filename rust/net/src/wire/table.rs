//! Things with ids, sent as their difference from what the viewer already has.

use super::bits::{Reader, Writer};
use super::{Decoded, require};

/// The most rows in one table.
pub const MOST_ROWS: usize = 1 << 15;
/// These first fields change so often that they are sent without saying which they are.
const BUSY_FIELDS: usize = 3;
/// Velocities are in steps per this many ticks, which loses nothing over one, two or three.
const VELOCITY_TICKS: i64 = 6;

/// The first two fields are a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Row<const N: usize> {
    pub id: u32,
    pub fields: [i32; N],
}

/// What a viewer has. The server keeps an equal one, so a frame may follow any earlier frame.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Table<const N: usize> {
    /// By id.
    entries: Vec<Entry<N>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Entry<const N: usize> {
    row: Row<N>,
    velocity: [i32; 2],
}

impl<const N: usize> Entry<N> {
    fn new(row: Row<N>) -> Self {
        Self { row, velocity: [0; 2] }
    }

    /// Its fields after `ticks`, if it keeps its course.
    fn expected(&self, ticks: u16) -> [i32; N] {
        let mut fields = self.row.fields;
        for (along, velocity) in fields.iter_mut().zip(self.velocity) {
            *along = along.wrapping_add((i64::from(velocity) * i64::from(ticks) / VELOCITY_TICKS) as i32);
        }
        fields
    }

    fn moved_to(&self, fields: [i32; N], ticks: u16) -> Self {
        let velocity = [0, 1].map(|axis| match fields[axis].wrapping_sub(self.row.fields[axis]) {
            0 => 0,
            moved => (i64::from(moved) * VELOCITY_TICKS / i64::from(ticks.max(1))) as i32,
        });
        Self { row: Row { id: self.row.id, fields }, velocity }
    }
}

impl<const N: usize> Table<N> {
    pub fn rows(&self) -> impl Iterator<Item = &Row<N>> {
        self.entries.iter().map(|entry| &entry.row)
    }

    /// Becomes `rows`, which are in order of id, and writes how.
    pub fn write<'a>(&mut self, rows: impl Iterator<Item = &'a Row<N>>, ticks: u16, out: &mut Writer) {
        let (mut gone, mut changed, mut new) = (Vec::new(), Vec::new(), Vec::new());
        let mut entries = Vec::with_capacity(self.entries.len());
        let mut old = (0..).zip(&self.entries).peekable();
        for row in rows.take(MOST_ROWS) {
            while let Some((place, _)) = old.next_if(|(_, entry)| entry.row.id < row.id) {
                gone.push((place, ()));
            }
            match old.next_if(|(_, entry)| entry.row.id == row.id) {
                Some((place, entry)) => {
                    let expected = entry.expected(ticks);
                    if expected != row.fields {
                        let errors = std::array::from_fn(|nth| row.fields[nth].wrapping_sub(expected[nth]));
                        changed.push((place, errors));
                    }
                    entries.push(entry.moved_to(row.fields, ticks));
                }
                None => {
                    new.push((row.id, row.fields));
                    entries.push(Entry::new(*row));
                }
            }
        }
        gone.extend(old.map(|(place, _)| (place, ())));
        out.list(&changed, Self::write_errors);
        out.list(&gone, |_, ()| {});
        out.list(&new, |out, fields| fields.iter().for_each(|&field| out.signed(field)));
        self.entries = entries;
    }

    fn write_errors(out: &mut Writer, errors: &[i32; N]) {
        let (busy, others) = errors.split_at(BUSY_FIELDS);
        busy.iter().for_each(|&error| out.signed(error));
        let others: Vec<_> = (0..).zip(others).filter(|(_, error)| **error != 0).collect();
        out.list(&others, |out, error| out.signed(**error));
    }

    /// After an error the table is of no further use.
    pub fn read(&mut self, ticks: u16, bits: &mut Reader) -> Decoded<()> {
        let mut fields: Vec<_> = self.entries.iter().map(|entry| entry.expected(ticks)).collect();
        let places = fields.len() as u64;
        bits.list(places, |bits, place| {
            let mut correct = |bits: &mut Reader, nth: usize| {
                fields[place][nth] = fields[place][nth].wrapping_add(bits.signed()?);
                Ok(())
            };
            (0..BUSY_FIELDS).try_for_each(|nth| correct(bits, nth))?;
            bits.list((N - BUSY_FIELDS) as u64, |bits, nth| correct(bits, BUSY_FIELDS + nth))
        })?;
        let mut kept: Vec<_> = self
            .entries
            .iter()
            .zip(fields)
            .map(|(entry, fields)| Some(entry.moved_to(fields, ticks)))
            .collect();
        bits.list(places, |_, place| {
            kept[place] = None;
            Ok(())
        })?;
        self.entries = kept.into_iter().flatten().collect();
        bits.list(1 << u32::BITS, |bits, id| {
            require(self.entries.len() < MOST_ROWS, "a frame holds too many things")?;
            let mut fields = [0; N];
            for field in &mut fields {
                *field = bits.signed()?;
            }
            self.entries.push(Entry::new(Row { id: id as u32, fields }));
            Ok(())
        })?;
        self.entries.sort_by_key(|entry| entry.row.id);
        require(self.entries.is_sorted_by(|a, b| a.row.id < b.row.id), "a frame holds an id twice")
    }
}
