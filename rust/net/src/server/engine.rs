//! The thread that owns the world.

use super::ServeError;
use super::clock::{self, Clock};
use super::frame_maker::{FrameMaker, Interest, LandPart, SharedFrame};
use super::saver::Saver;
use crate::wire::{Description, HASH_TICKS, Message, Month, VERSION};
use axum::body::Bytes;
use serde_json::{Value, json};
use std::collections::BTreeMap;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};
use tokio::sync::{oneshot, watch};
use weald_sim::{LimitPassed, TICKS_PER_SECOND, World};

const TICK: Duration = Duration::from_nanos(1_000_000_000 / TICKS_PER_SECOND);
/// While the world catches up, it answers and publishes this often.
const LONGEST_BURST: Duration = Duration::from_millis(100);
/// Further behind than this, and gaining, it has newcomers wait.
const CATCHING_UP: u64 = 5 * TICKS_PER_SECOND;
const LAG_MEASURED_EVERY: Duration = Duration::from_secs(3);
const SNAPSHOT_PIECE: usize = 1 << 14;

/// What every viewer wants: frames of something, or else hashes.
pub type Audience = BTreeMap<u64, Option<Interest>>;

type Question = Box<dyn FnOnce(&mut Engine) + Send>;

/// How other threads reach the engine. It stops when the last of these is dropped.
#[derive(Clone)]
pub struct Handle {
    questions: mpsc::Sender<Question>,
    audience: Arc<Mutex<Audience>>,
    /// A tick and its hash.
    pub hashes: watch::Receiver<(u64, u64)>,
    pub frames: watch::Receiver<Arc<SharedFrame>>,
}

impl Handle {
    /// Runs between two ticks. `None` if the engine has stopped.
    pub async fn ask<T: Send + 'static>(&self, question: fn(&mut Engine) -> T) -> Option<T> {
        let (answer, answered) = oneshot::channel();
        self.questions.send(Box::new(move |engine| _ = answer.send(question(engine)))).ok()?;
        answered.await.ok()
    }

    /// A sleeping engine notices a newcomer only at its next question.
    pub fn audience(&self) -> MutexGuard<'_, Audience> {
        lock(&self.audience)
    }
}

fn lock(audience: &Mutex<Audience>) -> MutexGuard<'_, Audience> {
    audience.lock().unwrap_or_else(PoisonError::into_inner)
}

/// It ends with the tick that the store holds, or with the reason why the world could not go on.
pub type Thread = JoinHandle<Result<u64, ServeError>>;

pub fn start(world: World, clock: Clock, saver: Saver) -> std::io::Result<(Handle, Thread)> {
    let (questions, inbox) = mpsc::channel();
    // On a vast map these take seconds, which must not fall between two ticks.
    let mut frame_maker = FrameMaker::default();
    frame_maker.overview(&world);
    frame_maker.month = Some(Month::of(&world));
    let engine = Engine {
        world,
        clock,
        saver,
        frame_maker,
        audience: Arc::default(),
        hashes: watch::Sender::default(),
        frames: watch::Sender::default(),
        hash: Throttled::default(),
        snapshot: Throttled::default(),
        lag: Lag { measured: Instant::now(), ticks: u64::MAX, is_shrinking: true },
        step_cost: Duration::ZERO,
        punctuality: Punctuality::default(),
    };
    let (hashes, frames) = (engine.hashes.subscribe(), engine.frames.subscribe());
    let handle = Handle { questions, audience: engine.audience.clone(), hashes, frames };
    Ok((handle, std::thread::Builder::new().name("world".to_owned()).spawn(move || engine.run(&inbox))?))
}

pub struct Engine {
    world: World,
    clock: Clock,
    saver: Saver,
    frame_maker: FrameMaker,
    audience: Arc<Mutex<Audience>>,
    hashes: watch::Sender<(u64, u64)>,
    frames: watch::Sender<Arc<SharedFrame>>,
    hash: Throttled<u64>,
    snapshot: Throttled<Arc<[Bytes]>>,
    lag: Lag,
    step_cost: Duration,
    punctuality: Punctuality,
}

/// How far behind its clock the world was.
struct Lag {
    measured: Instant,
    ticks: u64,
    is_shrinking: bool,
}

/// Of the ticks that anyone watched.
#[derive(Default)]
struct Punctuality {
    ticks: u64,
    /// Finished after the next was due.
    late: u64,
    worst: Duration,
}

impl Engine {
    fn run(mut self, inbox: &mpsc::Receiver<Question>) -> Result<u64, ServeError> {
        let (lived, tick) = (self.live(inbox), self.world.tick());
        let is_over_limit = lived.is_err();
        let message = match (lived, self.saver.finish(&self.world, self.clock)) {
            (Ok(()), Ok(())) => return Ok(tick),
            (Ok(()), Err(failure)) => format!("tick {tick} was not saved: {failure}"),
            (Err(limit), Ok(())) => format!("stopped at tick {tick}, which the store holds: {limit}"),
            (Err(limit), Err(failure)) => format!("{limit}; and tick {tick} was not saved: {failure}"),
        };
        Err(ServeError { message, is_over_limit })
    }

    /// Keeps up with the clock until every handle is dropped.
    fn live(&mut self, inbox: &mpsc::Receiver<Question>) -> Result<(), LimitPassed> {
        let mut was_watched = false;
        loop {
            self.catch_up(was_watched)?;
            // A crowd's questions wait for a tick, and never the other way round.
            let answering = Instant::now();
            loop {
                was_watched = !lock(&self.audience).is_empty();
                let next = self.world.tick() + if was_watched { 1 } else { self.ticks_to_sleep() };
                let wait =
                    if self.behind() > 0 { Duration::ZERO } else { self.clock.until(next, clock::now()) };
                if wait.is_zero() && answering.elapsed() > TICK / 4 {
                    break;
                }
                match inbox.recv_timeout(wait) {
                    Ok(question) => {
                        if !wait.is_zero() {
                            self.catch_up(was_watched)?;
                        }
                        question(self);
                    }
                    Err(RecvTimeoutError::Timeout) => break,
                    Err(RecvTimeoutError::Disconnected) => return Ok(()),
                }
            }
        }
    }

    /// Unwatched, it sleeps to the month's end, or for as many ticks as it can make up in one burst.
    fn ticks_to_sleep(&self) -> u64 {
        let affordable = LONGEST_BURST.div_duration_f32(self.step_cost) as u64;
        (self.world.tempo().ticks_per_month() - self.world.tick() % self.world.tempo().ticks_per_month())
            .min(affordable)
            .max(1)
    }

    fn behind(&self) -> u64 {
        self.clock.tick(clock::now()).saturating_sub(self.world.tick())
    }

    /// Steps for up to one burst.
    fn catch_up(&mut self, is_watched: bool) -> Result<(), LimitPassed> {
        let (began, first) = (Instant::now(), self.world.tick());
        self.clock.keep_up_with(first, clock::now());
        while self.behind() > 0 && began.elapsed() < LONGEST_BURST {
            self.step(is_watched);
            self.world.limit_passed().map_or(Ok(()), Err)?;
        }
        let stepped = self.world.tick() - first;
        if stepped > 0 {
            self.step_cost = began.elapsed().div_f64(stepped as f64);
        }
        // Two ticks in three make ten frames a second.
        if is_watched && (stepped > 1 || stepped == 1 && self.world.tick() % 3 != 1) {
            self.make_frame();
        }
        if self.lag.measured.elapsed() >= LAG_MEASURED_EVERY {
            let (ticks, before) = (self.behind(), self.lag.ticks);
            self.lag = Lag {
                measured: Instant::now(),
                ticks,
                is_shrinking: ticks < before || before <= CATCHING_UP,
            };
        }
        Ok(())
    }

    fn step(&mut self, is_watched: bool) {
        self.frame_maker.note(self.world.step());
        let tick = self.world.tick();
        if tick.is_multiple_of(self.world.tempo().ticks_per_month()) {
            let month = self.frame_maker.month.insert(Month::of(&self.world));
            self.saver.offer(&self.world, month.census.clone(), self.clock);
        }
        if !is_watched {
            return;
        }
        if tick.is_multiple_of(HASH_TICKS) && lock(&self.audience).values().any(Option::is_none) {
            self.hashes.send_replace((tick, self.world.hash()));
        }
        let lateness = self.clock.since(tick, clock::now());
        self.punctuality.ticks += 1;
        self.punctuality.late += u64::from(lateness > TICK);
        self.punctuality.worst = self.punctuality.worst.max(lateness);
    }

    fn make_frame(&mut self) {
        let interests: BTreeMap<_, _> = lock(&self.audience)
            .iter()
            .filter_map(|(&viewer, interest)| Some((viewer, (*interest)?)))
            .collect();
        if !interests.is_empty() {
            self.frames.send_replace(Arc::new(self.frame_maker.make_frame(&self.world, interests)));
        }
    }

    /// Or how many ticks a newcomer must wait for. A world too heavy ever to catch up is shown as it is.
    pub fn describe(&mut self) -> Result<(Description, Bytes), u64> {
        if self.behind() > CATCHING_UP && self.lag.is_shrinking {
            return Err(self.behind());
        }
        let description = Description::of(&self.world);
        let greeting = Message::Greeting { version: VERSION, description: &description.to_json() }.encode();
        Ok((description, greeting.into()))
    }

    pub fn overview(&mut self) -> LandPart {
        self.frame_maker.overview(&self.world)
    }

    /// Its tick, and its messages.
    pub fn snapshot(&mut self) -> (u64, Arc<[Bytes]>) {
        self.snapshot.of(&self.world, |world| {
            let save = world.save();
            let mut bytes_to_come = save.len() as u32;
            let message = |piece: &[u8]| {
                bytes_to_come -= piece.len() as u32;
                Message::Snapshot { bytes_to_come, piece }.encode().into()
            };
            save.chunks(SNAPSHOT_PIECE).map(message).collect()
        })
    }

    pub fn health(&mut self) -> Value {
        let (tick, hash) = self.hash.of(&self.world, World::hash);
        let audience = lock(&self.audience);
        let following = audience.values().filter(|interest| interest.is_none()).count();
        json!({
            "tick": tick,
            "hash": format!("{hash:016x}"),
            "seed": self.world.seed().to_string(),
            "ticks_behind": self.behind(),
            "viewers": { "follow": following, "frames": audience.len() - following },
            "watched_ticks": self.punctuality.ticks,
            "late_ticks": self.punctuality.late,
            "worst_delay_ms": self.punctuality.worst.as_millis() as u64,
        })
    }
}

/// Something made from the whole world. However often it is asked for, it takes a small share of the time.
#[derive(Default)]
struct Throttled<T> {
    /// With its tick, and the time until which it will do for later ticks too.
    made: Option<(u64, T, Instant)>,
}

impl<T: Clone> Throttled<T> {
    const REST_PER_WORK: u32 = 20;

    fn of(&mut self, world: &World, make: impl FnOnce(&World) -> T) -> (u64, T) {
        let now = Instant::now();
        self.made.take_if(|(tick, _, good_until)| *tick != world.tick() && now >= *good_until);
        let (tick, made, _) = self
            .made
            .get_or_insert_with(|| (world.tick(), make(world), now + now.elapsed() * Self::REST_PER_WORK));
        (*tick, made.clone())
    }
}
