//! ESRI ASCII grids: a few named numbers, and then every cell from the north-west.

use super::{Cells, Grid, Header, Raster, Values, Visit, blank_out, unreadable};
use crate::{RasterError, Result, refused};
use std::collections::BTreeMap;
use std::fs::File;
use std::io::{BufRead, BufReader};

const KEYS: [&str; 10] = [
    "ncols",
    "nrows",
    "xllcorner",
    "yllcorner",
    "xllcenter",
    "yllcenter",
    "cellsize",
    "dx",
    "dy",
    "nodata_value",
];
const BYTE_ORDER_MARK: &[u8] = b"\xef\xbb\xbf";
/// More than any number needs, even the largest float written in full.
const LONGEST_WORD: usize = 400;

pub(super) fn begins(start: &[u8]) -> bool {
    let start = start.strip_prefix(BYTE_ORDER_MARK).unwrap_or(start).trim_ascii_start();
    KEYS[..2]
        .iter()
        .any(|key| start.get(..key.len()).is_some_and(|word| word.eq_ignore_ascii_case(key.as_bytes())))
}

struct AsciiGrid {
    words: Words,
    width: u32,
    height: u32,
    no_data: Option<f64>,
}

pub(super) fn open(mut file: BufReader<File>) -> Result<Raster> {
    if file.buffer().starts_with(BYTE_ORDER_MARK) {
        file.consume(BYTE_ORDER_MARK.len());
    }
    let mut words = Words { file, word: Vec::new(), line: 1 };
    let mut given = BTreeMap::new();
    words.advance()?;
    while let Some(key) = KEYS.into_iter().find(|key| words.word.eq_ignore_ascii_case(key.as_bytes())) {
        words.advance()?;
        given.insert(key, words.take_number()?);
    }
    let either = |first: &str, second: &str| {
        let found = given.get(first).or(given.get(second)).copied();
        found.ok_or_else(|| words.fault(format!("the header ends without `{first}`")))
    };
    let count = |key: &str| match either(key, key)? {
        count if count >= 0.0 && count.fract() == 0.0 => Ok(count as u32),
        count => Err(refused(format!("`{key}` must be a whole number, not {count}"))),
    };
    let mut header = Header::new(count("ncols")?, count("nrows")?, Values::Numbers)?;
    let cell = [either("cellsize", "dx")?, either("cellsize", "dy")?];
    if let Some(size) = cell.into_iter().find(|&size| size <= 0.0) {
        return Err(refused(format!("`cellsize` must be above 0, not {size}")));
    }
    let edge = |corner, centre, size: f64| {
        Ok::<_, RasterError>(
            either(corner, centre)? - if given.contains_key(corner) { 0.0 } else { size / 2.0 },
        )
    };
    let (west, south) = (edge("xllcorner", "xllcenter", cell[0])?, edge("yllcorner", "yllcenter", cell[1])?);
    header.grid =
        Some(Grid { corner: [west, south + cell[1] * f64::from(header.height)], cell: [cell[0], -cell[1]] });
    let cells = AsciiGrid {
        words,
        width: header.width,
        height: header.height,
        no_data: given.get("nodata_value").copied(),
    };
    Ok(Raster { header, cells: Box::new(cells) })
}

impl Cells for AsciiGrid {
    fn scan(&mut self, visit: Visit) -> Result<()> {
        let (mut row, promise) =
            (vec![0.0; self.width as usize], format!("{} rows of {}", self.height, self.width));
        for y in 0..self.height {
            for cell in &mut row {
                if self.words.word.is_empty() {
                    return Err(refused(format!(
                        "the file is cut short in row {}, and its header promises {promise}",
                        y + 1
                    )));
                }
                *cell = self.words.take_number()?;
            }
            blank_out(&mut row, self.no_data);
            visit(0, y, &mut row)?;
        }
        match self.words.word.is_empty() {
            true => Ok(()),
            false => Err(self
                .words
                .fault(format!("there are more cells than the {promise} that the header promises"))),
        }
    }
}

struct Words {
    file: BufReader<File>,
    /// The next to be taken. It is empty at the end of the file.
    word: Vec<u8>,
    line: u64,
}

impl Words {
    fn take_number(&mut self) -> Result<f64> {
        let text = String::from_utf8_lossy(&self.word);
        // ArcGIS writes decimal commas in much of the world, and the format has no other use for a comma.
        let number = text.parse().or_else(|_| text.replace(',', ".").parse());
        let number = number.map_err(|_| {
            self.fault(format!("{:?} is not a number", text.chars().take(40).collect::<String>()))
        })?;
        self.advance().map(|()| number)
    }

    fn advance(&mut self) -> Result<()> {
        self.word.clear();
        while self.word.len() < LONGEST_WORD {
            let Some(&byte) = self.file.fill_buf().map_err(unreadable)?.first() else { break };
            match byte.is_ascii_whitespace() {
                true if !self.word.is_empty() => break,
                true => self.line += u64::from(byte == b'\n'),
                false => self.word.push(byte),
            }
            self.file.consume(1);
        }
        Ok(())
    }

    fn fault(&self, message: String) -> RasterError {
        refused(format!("line {}: {message}", self.line))
    }
}
