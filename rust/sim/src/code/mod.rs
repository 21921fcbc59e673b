//! World codes: an edition of a built-in world, its size, its seed and the rules version, short enough to read aloud.
//!
//! In Crockford's base 32 a code has one symbol for the world, two for the rules, three for the size,
//! 2, 6, 10 or 14 for the seed and four to check the rest. So it always comes in groups of four,
//! and a dropped or doubled symbol shows in its length.

#[cfg(test)]
mod tests;

use crate::settings::{Editions, Settings};
use crate::world::{RULES_VERSION, World};
use std::fmt;
use std::str::FromStr;

const ALPHABET: &[u8; 32] = b"0123456789ABCDEFGHJKMNPQRSTVWXYZ";
const GROUP: usize = 4;
const WORLD: usize = 1;
const RULES: usize = 2;
const SIZE: usize = 3;
const SEEDS: [usize; 4] = [2, 6, 10, 14];
const CHECK: usize = 4;

/// Names a world that anyone can found again. It prints as a code, and parses from one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct WorldCode {
    /// Its edition's place among those of all built-in worlds.
    world: u8,
    rules: u32,
    size: u32,
    seed: u64,
}

/// Why a text is no code, or why a world has none.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum CodeError {
    #[error("a world code never holds {0:?}")]
    Character(char),
    #[error("a world code has 12, 16, 20 or 24 letters and digits, and this has {0}")]
    Length(usize),
    #[error("this world code has a typo")]
    Typo,
    #[error("this code names a world that only a newer Weald has")]
    UnknownWorld,
    #[error("a world with custom settings has no code; share its world file and seed, or a save")]
    Custom,
    #[error("a world that commands have changed has no code; share a save")]
    Commanded,
}

impl WorldCode {
    /// The code of a world founded with these settings, if they are built in apart from the size.
    pub fn new(settings: &Settings, seed: u64) -> Result<Self, CodeError> {
        Self::among(Editions::shipped(), settings, seed)
    }

    fn among(editions: &Editions, settings: &Settings, seed: u64) -> Result<Self, CodeError> {
        let code = |world| Self { world: world as u8, rules: RULES_VERSION, size: settings.map.size, seed };
        let mut newest_first = (0..editions.all().len()).rev().map(code);
        newest_first
            .find(|code| code.unchecked_settings(editions).is_ok_and(|built_in| built_in == *settings))
            .filter(|_| settings.check().is_ok())
            .ok_or(CodeError::Custom)
    }

    pub fn seed(&self) -> u64 {
        self.seed
    }

    pub fn rules_version(&self) -> u32 {
        self.rules
    }

    /// The settings to found it with.
    pub fn settings(&self) -> Result<Settings, CodeError> {
        let settings = self.unchecked_settings(Editions::shipped())?;
        settings.check().map_err(|_| CodeError::UnknownWorld)?;
        Ok(settings)
    }

    fn unchecked_settings(&self, editions: &Editions) -> Result<Settings, CodeError> {
        let edition = editions.all().get(usize::from(self.world)).ok_or(CodeError::UnknownWorld)?;
        let mut settings = edition.settings.clone();
        settings.map.size = self.size;
        Ok(settings)
    }

    /// Its world as [`Settings::built_in`] takes it: `forest`, or `forest@1` once there is a later edition.
    pub fn world_name(&self) -> String {
        Editions::shipped().shortest_name(self.world.into())
    }

    /// What to tell whoever opens a code that was made under other rules.
    pub fn notice(&self) -> Option<String> {
        (self.rules != RULES_VERSION).then(|| {
            format!(
                "this code was made under rules version {} and this Weald has version {RULES_VERSION}, \
                 so the world's history will differ",
                self.rules
            )
        })
    }

    fn symbols(&self) -> Vec<u8> {
        let seed = u128::from(self.seed);
        let seed_width = SEEDS.into_iter().find(|width| seed >> (5 * width) == 0).unwrap_or(SEEDS[3]);
        let fields = [
            (self.world.into(), WORLD),
            (self.rules.into(), RULES),
            (self.size.into(), SIZE),
            (seed, seed_width),
        ];
        let mut symbols: Vec<u8> = fields
            .into_iter()
            .flat_map(|(value, width)| (0..width).rev().map(move |place| (value >> (5 * place)) as u8 & 31))
            .collect();
        symbols.extend(check_symbols(&symbols));
        symbols
    }
}

impl World {
    /// The code that founds this world again.
    pub fn code(&self) -> Result<WorldCode, CodeError> {
        let code = WorldCode::new(self.founding_settings(), self.seed())?;
        let has_forgotten = self.exact_since() > 0 && !self.is_from_older_rules();
        if !self.log().is_empty() || has_forgotten {
            return Err(CodeError::Commanded);
        }
        Ok(WorldCode { rules: self.journal.founded_under, ..code })
    }
}

impl fmt::Display for WorldCode {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let spell =
            |group: &[u8]| group.iter().map(|&symbol| char::from(ALPHABET[usize::from(symbol)])).collect();
        formatter.pad(&self.symbols().chunks(GROUP).map(spell).collect::<Vec<String>>().join("-"))
    }
}

impl FromStr for WorldCode {
    type Err = CodeError;

    fn from_str(text: &str) -> Result<Self, CodeError> {
        let symbols = text.chars().filter(|&letter| !is_filler(letter)).map(symbol);
        let symbols = symbols.collect::<Result<Vec<u8>, _>>()?;
        let seed_width = (SEEDS.into_iter())
            .find(|width| WORLD + RULES + SIZE + width + CHECK == symbols.len())
            .ok_or(CodeError::Length(symbols.len()))?;
        let mut rest = symbols.iter();
        let mut take = |width| rest.by_ref().take(width).fold(0, |value, &next| value << 5 | u64::from(next));
        let code = Self {
            world: take(WORLD) as u8,
            rules: take(RULES) as u32,
            size: take(SIZE) as u32,
            seed: take(seed_width),
        };
        if code.symbols() != symbols {
            return Err(CodeError::Typo);
        }
        code.settings().map(|_| code)
    }
}

/// Spaces, and the dashes and invisible marks that chat programs and word processors put in.
fn is_filler(letter: char) -> bool {
    letter.is_whitespace()
        || matches!(letter, '-' | '_' | '\u{ad}' | '\u{200b}'..='\u{2015}' | '\u{2212}' | '\u{feff}')
}

fn symbol(letter: char) -> Result<u8, CodeError> {
    let meant = match letter.to_ascii_uppercase() {
        'O' => '0',
        'I' | 'L' => '1',
        'U' => 'V',
        other => other,
    };
    let place = ALPHABET.iter().position(|&known| char::from(known) == meant);
    place.map(|place| place as u8).ok_or(CodeError::Character(letter))
}

/// A Reed–Solomon remainder over GF(32). Two codes of one length differ in at least five symbols.
fn check_symbols(symbols: &[u8]) -> [u8; CHECK] {
    /// (x − α)(x − α²)(x − α³)(x − α⁴) without its leading 1.
    const GENERATOR: [u8; CHECK] = [30, 6, 9, 17];
    // Starting from the length keeps a run of zeros from being a code.
    symbols.iter().fold([0, 0, 0, symbols.len() as u8], |remainder, symbol| {
        let carry = remainder[0] ^ symbol;
        std::array::from_fn(|place| {
            remainder.get(place + 1).unwrap_or(&0) ^ multiply(carry, GENERATOR[place])
        })
    })
}

/// In GF(32), modulo x⁵ + x² + 1.
fn multiply(a: u8, b: u8) -> u8 {
    (0..5).rev().fold(0, |product, bit| {
        let doubled = (product << 1) ^ ((product >> 4) * 0b10_0101);
        doubled ^ ((b >> bit & 1) * a)
    })
}
