//! The SQLite file: the clock, the last snapshots and the census. Every write is one transaction.

#[cfg(test)]
mod tests;

use super::ServeError;
use super::clock::{self, Clock};
use rusqlite::{Connection, params};
use serde_json::Value;
use std::fmt::Display;
use std::fs::{File, TryLockError};
use std::io::Read;
use std::path::{Path, PathBuf};
use weald_sim::{Census, LoadError, TICKS_PER_MONTH, World};

/// SQLite's `user_version`. It rises when the tables change.
const VERSION: u32 = 1;
/// SQLite's `application_id`.
const APPLICATION: u32 = u32::from_be_bytes(*b"WELD");
const SQLITE_MAGIC: &[u8] = b"SQLite format 3\0";
/// One to spare, should the newest be damaged.
const SNAPSHOTS_KEPT: u32 = 2;
/// The census keeps every one of the last so many months, and at most as many again from before.
pub const MONTHS_KEPT: u64 = 1200;

const TABLES: &str = "
    CREATE TABLE world (seed TEXT NOT NULL, settings TEXT NOT NULL, origin_unix_ms INTEGER NOT NULL);
    CREATE TABLE snapshots (tick INTEGER PRIMARY KEY, save BLOB NOT NULL);
    CREATE TABLE census (
        tick INTEGER NOT NULL, species TEXT NOT NULL, count INTEGER NOT NULL,
        births INTEGER NOT NULL, deaths INTEGER NOT NULL, kills INTEGER NOT NULL,
        mean_hunger REAL NOT NULL, mean_age_months REAL NOT NULL, grass REAL NOT NULL,
        PRIMARY KEY (tick, species)
    ) WITHOUT ROWID;";

/// The sole right to a store, which ends with the process. It is held on a file beside the store, so that
/// other programs can still read that.
pub struct Lock {
    store: PathBuf,
    _held: File,
}

impl Lock {
    pub fn take(store: &Path) -> Result<Self, ServeError> {
        let refused = |cause: &dyn Display| ServeError(format!("{}: {cause}", store.display()));
        if store.exists() && !could_be_sqlite(store).map_err(|error| refused(&error))? {
            return Err(refused(&NOT_A_STORE));
        }
        // Every link to one store leads to one lock. SQLite gives meanings to some relative names.
        let real =
            store.canonicalize().or_else(|_| std::path::absolute(store)).map_err(|error| refused(&error))?;
        let mut name = real.clone().into_os_string();
        name.push(".lock");
        let held = File::options().append(true).create(true).open(name).map_err(|error| refused(&error))?;
        match held.try_lock() {
            Ok(()) => Ok(Self { store: real, _held: held }),
            Err(TryLockError::WouldBlock) => Err(refused(&"this store is in use by another server")),
            Err(TryLockError::Error(error)) => Err(refused(&error)),
        }
    }
}

const NOT_A_STORE: &str = "this is not a Weald store";

/// A crash in the very first transaction may leave a blank page, with the journal that undoes it.
fn could_be_sqlite(path: &Path) -> std::io::Result<bool> {
    let mut head = Vec::new();
    let is_file = path.is_file();
    if is_file {
        File::open(path)?.take(SQLITE_MAGIC.len() as u64).read_to_end(&mut head)?;
    }
    Ok(is_file && (head == SQLITE_MAGIC || head.iter().all(|&byte| byte == 0)))
}

/// What one transaction adds.
pub struct Checkpoint {
    pub tick: u64,
    pub save: Vec<u8>,
    pub clock: Clock,
    pub censuses: Vec<Census>,
}

pub struct Store {
    database: Connection,
    species: Vec<String>,
    lock: Lock,
}

type Outcome<T> = Result<T, Box<dyn std::error::Error>>;

impl Store {
    /// Gives the world to carry on with. A store that is refused has not been written to.
    pub fn open(lock: Lock, founded: World, log: fn(&str)) -> Result<(Self, World, Clock), ServeError> {
        let name = lock.store.display().to_string();
        let open = || -> Outcome<_> {
            let species = founded.species_names().map(str::to_owned).collect();
            let mut store = Self { database: Connection::open(&lock.store)?, species, lock };
            let (world, clock) = match store.is_blank()? {
                true => store.found(founded)?,
                false => store.resume(&founded, log)?,
            };
            Ok((store, world, clock))
        };
        open().map_err(|cause| ServeError(format!("{name}: {cause}")))
    }

    pub fn write(&mut self, checkpoint: &Checkpoint) -> Result<(), ServeError> {
        let mut write = || {
            let transaction = self.database.transaction()?;
            add(&transaction, checkpoint, &self.species)?;
            transaction.commit()
        };
        write().map_err(|cause| ServeError(format!("{}: {cause}", self.lock.store.display())))
    }

    fn is_blank(&self) -> Outcome<bool> {
        let number = |query| self.database.query_row(query, [], |row| row.get::<_, i64>(0));
        let (application, version) = (number("PRAGMA application_id")?, number("PRAGMA user_version")?);
        if (application, version, number("SELECT count(*) FROM sqlite_schema")?) == (0, 0, 0) {
            Ok(true)
        } else if application != i64::from(APPLICATION) {
            Err(NOT_A_STORE.into())
        } else if version != i64::from(VERSION) {
            Err(format!("this store has version {version}, and this Weald reads version {VERSION}").into())
        } else {
            Ok(false)
        }
    }

    fn found(&mut self, world: World) -> Outcome<(World, Clock)> {
        let clock = Clock::showing(world.tick(), clock::now());
        let transaction = self.database.transaction()?;
        transaction.pragma_update(None, "application_id", APPLICATION)?;
        transaction.pragma_update(None, "user_version", VERSION)?;
        transaction.execute_batch(TABLES)?;
        let about = params![world.seed().to_string(), world.founding_settings().to_toml(), clock.origin];
        transaction.execute("INSERT INTO world VALUES (?, ?, ?)", about)?;
        let first =
            Checkpoint { tick: world.tick(), save: world.save(), clock, censuses: vec![world.census()] };
        add(&transaction, &first, &self.species)?;
        transaction.commit()?;
        Ok((world, clock))
    }

    fn resume(&self, founded: &World, log: fn(&str)) -> Outcome<(World, Clock)> {
        let world = self.newest_world(log)?;
        if let Some(difference) = difference(&world, founded) {
            return Err(format!("this store was made for {difference}").into());
        }
        let origin = self.database.query_row("SELECT origin_unix_ms FROM world", [], |row| row.get(0))?;
        Ok((world, Clock { origin }))
    }

    fn newest_world(&self, log: fn(&str)) -> Outcome<World> {
        let mut query = self.database.prepare("SELECT tick, save FROM snapshots ORDER BY tick DESC")?;
        let mut rows = query.query([])?;
        while let Some(row) = rows.next()? {
            let (tick, save): (u64, Vec<u8>) = (row.get(0)?, row.get(1)?);
            match World::load(&save) {
                Ok(world) => return Ok(world),
                // Going back to an older snapshot would undo what a newer Weald has lived.
                Err(error @ LoadError::Newer { .. }) => return Err(error.into()),
                Err(error) => log(&format!("passing over the snapshot of tick {tick}: {error}")),
            }
        }
        Err("none of this store's snapshots loads".into())
    }
}

fn add(database: &Connection, checkpoint: &Checkpoint, species: &[String]) -> rusqlite::Result<()> {
    let Checkpoint { tick, save, clock, censuses } = checkpoint;
    database.execute("UPDATE world SET origin_unix_ms = ?", [clock.origin])?;
    // Any that is later was passed over as damaged.
    database.execute(
        "DELETE FROM snapshots WHERE tick NOT IN
            (SELECT tick FROM snapshots WHERE tick < ? ORDER BY tick DESC LIMIT ?)",
        params![tick, SNAPSHOTS_KEPT - 1],
    )?;
    database.execute("INSERT INTO snapshots VALUES (?, ?)", params![tick, save])?;

    let mut insert = database.prepare("INSERT OR REPLACE INTO census VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)")?;
    for census in censuses {
        for (name, kind) in species.iter().zip(&census.species) {
            let (tally, hunger, age) = (kind.tally, kind.mean_hunger, kind.mean_age_months);
            let deaths: u64 = tally.deaths.iter().sum();
            let row = params![
                census.tick,
                name,
                kind.count,
                tally.births,
                deaths,
                tally.kills,
                hunger,
                age,
                census.grass
            ];
            insert.execute(row)?;
        }
    }
    // Whole years apart, so that the seasons do not beat against the stride.
    let old_months = (tick / TICKS_PER_MONTH).saturating_sub(MONTHS_KEPT);
    let stride = 12 * old_months.div_ceil(12 * MONTHS_KEPT).next_power_of_two();
    let thinning = [old_months, stride].map(|months| months * TICKS_PER_MONTH);
    database.execute("DELETE FROM census WHERE tick < ? AND tick % ? != 0", thinning).map(drop)
}

/// The first way in which two worlds did not begin alike, as "seed 7, not 8".
fn difference(stored: &World, asked: &World) -> Option<String> {
    let plain = |world: &World| {
        // By way of text, which keeps a number as short as it was written.
        let text = serde_json::to_string(world.founding_settings()).unwrap_or_default();
        serde_json::from_str(&text).unwrap_or(Value::Null)
    };
    let [stored_settings, asked_settings] = [stored, asked].map(World::founding_settings);
    if stored.seed() != asked.seed() {
        Some(format!("seed {}, not {}", stored.seed(), asked.seed()))
    } else if stored_settings.name != asked_settings.name {
        Some(format!("the world {}, not {}", stored_settings.name, asked_settings.name))
    } else if stored_settings.map.size != asked_settings.map.size {
        Some(format!("size {}, not {}", stored_settings.map.size, asked_settings.map.size))
    } else if let Some(setting) = first_difference("", &plain(stored), &plain(asked)) {
        Some(format!("other settings: {setting}"))
    } else {
        (stored.log() != asked.log()).then(|| "a world that was given other commands".to_owned())
    }
}

fn first_difference(key: &str, stored: &Value, asked: &Value) -> Option<String> {
    let spell = |value: &Value| match value {
        Value::Null => "absent".to_owned(),
        Value::Object(_) => "present".to_owned(),
        plain => plain.to_string(),
    };
    match (stored, asked) {
        (Value::Object(one), Value::Object(other)) => (one.keys().chain(other.keys()))
            .find_map(|name| first_difference(&format!("{key}.{name}"), &stored[name], &asked[name])),
        _ if stored == asked => None,
        _ => Some(format!("`{}` is {}, not {}", key.trim_start_matches('.'), spell(stored), spell(asked))),
    }
}
