//! The SQLite file: the clock, the last snapshots and the census. Every write is one transaction.

mod agreement;
#[cfg(test)]
mod tests;

use super::clock::{self, Clock};
use super::{Config, ServeError};
use rusqlite::{Connection, params};
use std::fmt::Display;
use std::fs::{File, TryLockError};
use std::io::Read;
use std::path::{Path, PathBuf};
use weald_sim::{Census, LoadError, RULES_VERSION, SaveInfo, Tempo, World};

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
        let refused = |cause: &dyn Display| ServeError::new(format!("{}: {cause}", store.display()));
        if store.exists() && !could_be_sqlite(store).map_err(|error| refused(&error))? {
            return Err(refused(&NOT_A_STORE));
        }
        // Every link to one store leads to one lock. SQLite gives meanings to some relative names.
        let real =
            store.canonicalize().or_else(|_| std::path::absolute(store)).map_err(|error| refused(&error))?;
        let mut name = real.clone().into_os_string();
        name.push(".lock");
        // Windows will not lock a file that is open only for appending.
        let opened = File::options().read(true).write(true).create(true).truncate(false).open(name);
        let held = opened.map_err(|error| refused(&error))?;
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
    tempo: Tempo,
    lock: Lock,
}

type Outcome<T> = Result<T, Box<dyn std::error::Error>>;

impl Store {
    /// Gives the world to carry on with. A store that is refused has not been written to.
    pub fn open(lock: Lock, founded: World, config: &Config) -> Result<(Self, World, Clock), ServeError> {
        let name = lock.store.display().to_string();
        let open = || -> Outcome<_> {
            let mut store = Self {
                database: Connection::open(&lock.store)?,
                species: Vec::new(),
                tempo: founded.tempo(),
                lock,
            };
            let (world, clock) = match store.is_blank()? {
                true => store.found(founded)?,
                false => store.resume(&founded, config)?,
            };
            (store.species, store.tempo) = (species_of(&world), world.tempo());
            Ok((store, world, clock))
        };
        open().map_err(|cause| ServeError::new(format!("{name}: {cause}")))
    }

    pub fn write(&mut self, checkpoint: &Checkpoint) -> Result<(), ServeError> {
        let mut write = || {
            let transaction = self.database.transaction()?;
            add(&transaction, checkpoint, &self.species, self.tempo)?;
            transaction.commit()
        };
        write().map_err(|cause| ServeError::new(format!("{}: {cause}", self.lock.store.display())))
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
        agreement::check_limits(&world)?;
        let clock = Clock::showing(world.tick(), clock::now());
        let transaction = self.database.transaction()?;
        transaction.pragma_update(None, "application_id", APPLICATION)?;
        transaction.pragma_update(None, "user_version", VERSION)?;
        transaction.execute_batch(TABLES)?;
        let about = params![world.seed().to_string(), world.founding_settings().to_toml(), clock.origin];
        transaction.execute("INSERT INTO world VALUES (?, ?, ?)", about)?;
        let first =
            Checkpoint { tick: world.tick(), save: world.save(), clock, censuses: vec![world.census()] };
        add(&transaction, &first, &species_of(&world), world.tempo())?;
        transaction.commit()?;
        Ok((world, clock))
    }

    fn resume(&self, asked: &World, config: &Config) -> Outcome<(World, Clock)> {
        let mut world = self.newest_world(config.log)?;
        agreement::reconcile(&mut world, asked, config)?;
        agreement::check_limits(&world)?;
        let origin = self.database.query_row("SELECT origin_unix_ms FROM world", [], |row| row.get(0))?;
        Ok((world, Clock { origin }))
    }

    fn newest_world(&self, log: fn(&str)) -> Outcome<World> {
        let mut query = self.database.prepare("SELECT tick, save FROM snapshots ORDER BY tick DESC")?;
        let mut rows = query.query([])?;
        while let Some(row) = rows.next()? {
            let (tick, save): (u64, Vec<u8>) = (row.get(0)?, row.get(1)?);
            match World::load(&save) {
                Ok(world) => {
                    if SaveInfo::read(&save)?.rules < RULES_VERSION {
                        log(&format!(
                            "note: this world lived under older rules until tick {tick}, and carries on under these"
                        ));
                    }
                    return Ok(world);
                }
                // Going back to an older snapshot would undo what a newer Weald has lived.
                Err(error @ LoadError::Newer { .. }) => return Err(error.into()),
                Err(error) => log(&format!("passing over the snapshot of tick {tick}: {error}")),
            }
        }
        Err("none of this store's snapshots loads".into())
    }
}

fn species_of(world: &World) -> Vec<String> {
    world.species_names().map(str::to_owned).collect()
}

fn add(
    database: &Connection,
    checkpoint: &Checkpoint,
    species: &[String],
    tempo: Tempo,
) -> rusqlite::Result<()> {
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
    let old_months = (tick / tempo.ticks_per_month()).saturating_sub(MONTHS_KEPT);
    let stride = 12 * old_months.div_ceil(12 * MONTHS_KEPT).next_power_of_two();
    let thinning = [old_months, stride].map(|months| months * tempo.ticks_per_month());
    database.execute("DELETE FROM census WHERE tick < ? AND tick % ? != 0", thinning).map(drop)
}
