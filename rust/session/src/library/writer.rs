//! Keeps the packing of an autosave, and the wait for the disk, out of the frame.

use super::{LibraryError, Snapshot};
use std::io;
use std::path::PathBuf;
use std::thread::{self, JoinHandle};

#[derive(Default)]
pub(super) struct Writer {
    job: Option<JoinHandle<Result<(), LibraryError>>>,
    failure: Option<LibraryError>,
}

impl Writer {
    pub fn start(&mut self, snapshot: Snapshot, folder: PathBuf) {
        self.wait();
        let write = move || snapshot.write(&folder);
        // A browser has no threads, but nor has it a disk to wait for: its files are in memory.
        let started = if cfg!(target_family = "wasm") {
            write()
        } else {
            thread::Builder::new().spawn(write).map(|job| self.job = Some(job)).map_err(LibraryError::Write)
        };
        self.failure = started.err();
    }

    pub fn is_busy(&self) -> bool {
        self.job.as_ref().is_some_and(|job| !job.is_finished())
    }

    pub fn wait(&mut self) {
        if let Some(job) = self.job.take() {
            let crashed = |_| Err(LibraryError::Write(io::Error::other("the autosave stopped short")));
            self.failure = job.join().unwrap_or_else(crashed).err();
        }
    }

    pub fn finish(&mut self) -> Result<(), LibraryError> {
        self.wait();
        self.failure.take().map_or(Ok(()), Err)
    }
}

impl Drop for Writer {
    fn drop(&mut self) {
        self.wait();
    }
}
