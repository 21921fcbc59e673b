//! Writes to the store on a thread of its own, so that a slow disk delays no tick.

use super::ServeError;
use super::clock::Clock;
use super::store::{Checkpoint, MONTHS_KEPT, Store};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};
use weald_sim::{Census, World};

/// While catching up, months pass faster than they are worth saving.
const LEAST_APART: Duration = Duration::from_millis(500);

pub struct Saver {
    work: Sender<Checkpoint>,
    /// Holds a message whenever the thread is idle: the censuses that it failed to write.
    idle: Receiver<Vec<Census>>,
    unsaved: Vec<Census>,
    last: Instant,
    thread: JoinHandle<Store>,
}

impl Saver {
    pub fn start(mut store: Store, log: fn(&str)) -> std::io::Result<Self> {
        let ((work, checkpoints), (done, idle)) = (channel::<Checkpoint>(), channel());
        let thread = std::thread::Builder::new().name("store".to_owned()).spawn(move || {
            let mut unwritten = Vec::new();
            while let Ok(checkpoint) =
                done.send(unwritten).map_err(drop).and_then(|()| checkpoints.recv().map_err(drop))
            {
                unwritten = match store.write(&checkpoint) {
                    Ok(()) => Vec::new(),
                    Err(error) => {
                        log(&format!(
                            "tick {} was not saved, and the world goes on: {error}",
                            checkpoint.tick
                        ));
                        checkpoint.censuses
                    }
                };
            }
            store
        })?;
        Ok(Self { work, idle, unsaved: Vec::new(), last: Instant::now(), thread })
    }

    /// Call it at each month's end. A month that is not saved now is saved with a later one, or lived again.
    pub fn offer(&mut self, world: &World, census: Census, clock: Clock) {
        self.unsaved.push(census);
        if self.last.elapsed() < LEAST_APART {
            return;
        }
        let Ok(mut censuses) = self.idle.try_recv() else { return };
        censuses.drain(..censuses.len().saturating_sub(MONTHS_KEPT as usize));
        censuses.append(&mut self.unsaved);
        _ = self.work.send(Checkpoint { tick: world.tick(), save: world.save(), clock, censuses });
        self.last = Instant::now();
    }

    /// Writes the present moment and every month that is still unsaved, and frees the store.
    pub fn finish(self, world: &World, clock: Clock) -> Result<(), ServeError> {
        drop(self.work);
        let mut store = self.thread.join().map_err(|_| ServeError::new("the store has failed".to_owned()))?;
        let censuses = self.idle.try_iter().flatten().chain(self.unsaved).collect();
        store.write(&Checkpoint { tick: world.tick(), save: world.save(), clock, censuses })
    }
}
