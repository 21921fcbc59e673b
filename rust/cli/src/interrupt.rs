//! Ctrl-C and SIGTERM. A long command sees them between ticks, and keeps what it has done.

use anyhow::{Context, Result};
use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;
use std::process::ExitCode;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, LazyLock};
use std::thread;
use std::time::Duration;

/// After about this long, another Ctrl-C ends the program at once. Not sooner, because programs such as
/// `timeout` send one signal twice.
const PATIENCE: Duration = Duration::from_secs(1);

static STOP: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);
static SIGNAL: LazyLock<Arc<AtomicUsize>> = LazyLock::new(Arc::default);

/// From now on these signals only set the flag that it gives.
pub fn catch() -> Result<&'static AtomicBool> {
    let impatient = Arc::new(AtomicBool::new(false));
    let register = |signal| {
        flag::register_usize(signal, Arc::clone(&SIGNAL), signal as usize)?;
        flag::register(signal, Arc::clone(&STOP))
    };
    flag::register_conditional_default(SIGINT, Arc::clone(&impatient))
        .and_then(|_| register(SIGINT))
        .and_then(|_| register(SIGTERM))
        .context("cannot catch Ctrl-C")?;
    // Without this thread the command still stops in good order, so a failure to start it is no error.
    let _ = thread::Builder::new().spawn(move || {
        while !happened() {
            thread::sleep(PATIENCE);
        }
        thread::sleep(PATIENCE);
        impatient.store(true, Ordering::Relaxed);
    });
    Ok(&STOP)
}

pub fn happened() -> bool {
    STOP.load(Ordering::Relaxed)
}

/// Ends the program by the signal that it caught, if any, so that a shell's loop round it stops too.
pub fn pass_on() -> Option<ExitCode> {
    let signal = happened().then(|| SIGNAL.load(Ordering::Relaxed))?;
    #[cfg(unix)]
    let _ = signal_hook::low_level::emulate_default_handler(signal as i32);
    Some((128 + signal as u8).into())
}
