//! How failures become exceptions.

use pyo3::exceptions::{PyRuntimeError, PyValueError};
use pyo3::prelude::*;
use std::fmt::Display;
use std::io;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Mutex, MutexGuard};
use weald_lab::LabError;

pyo3::create_exception!(weald, InputError, PyValueError, "Something that Weald was given is wrong.");
pyo3::create_exception!(
    weald,
    LimitError,
    PyRuntimeError,
    "A world has more animals than its `limits` allow."
);

/// The name that `_source.py` gives to TOML that it wrote itself, whose lines the user never saw.
const UNSEEN: &str = "<dict>: ";

pub enum Failure {
    Input(String),
    Limit(String),
    File(io::Error),
    Internal(String),
}

pub type Fallible<T> = Result<T, Failure>;

pub fn refused(cause: impl Display) -> Failure {
    Failure::Input(cause.to_string())
}

pub fn in_file(name: &str, cause: impl Display) -> Failure {
    refused(format!("{name}: {cause}"))
}

/// Does some work while other Python threads run. A panic becomes an ordinary exception.
pub fn detached<T: Send>(py: Python<'_>, work: impl FnOnce() -> Fallible<T> + Send) -> PyResult<T> {
    Ok(py.detach(|| guarded(work))?)
}

pub fn guarded<T>(work: impl FnOnce() -> Fallible<T>) -> Fallible<T> {
    catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|panic| {
        let text =
            panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
        Err(Failure::Internal(format!("Weald has a fault of its own: {}", text.unwrap_or("no reason given"))))
    })
}

pub fn lock<T>(shared: &Mutex<T>) -> Fallible<MutexGuard<'_, T>> {
    shared.lock().map_err(|_| Failure::Internal("an earlier fault has left this object unusable".to_owned()))
}

impl From<io::Error> for Failure {
    fn from(cause: io::Error) -> Self {
        Self::File(cause)
    }
}

impl From<LabError> for Failure {
    fn from(error: LabError) -> Self {
        match &error {
            LabError::Refused(_) => refused(error),
            LabError::LimitPassed(_) => Self::Limit(error.to_string()),
            LabError::File { source, .. } => {
                io::Error::new(source.kind(), format!("{error}: {source}")).into()
            }
            _ => Self::Internal(error.to_string()),
        }
    }
}

impl From<Failure> for PyErr {
    fn from(failure: Failure) -> Self {
        match failure {
            Failure::Input(message) => InputError::new_err(without_unseen_line(message)),
            Failure::Limit(message) => LimitError::new_err(message),
            Failure::File(cause) => cause.into(),
            Failure::Internal(message) => PyRuntimeError::new_err(message),
        }
    }
}

fn without_unseen_line(message: String) -> String {
    let Some((before, after)) = message.split_once(UNSEEN) else { return message };
    let fault = after.strip_prefix("line ").and_then(|rest| rest.split_once(": "));
    format!("{before}{}", fault.map_or(after, |(_, fault)| fault))
}
