//! How failures become messages and exit codes.

use std::io::{self, ErrorKind};
use std::process::ExitCode;
use weald_lab::LabError;

/// A fault in what the user gave, found before any work began.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct BadInput(String);

pub fn bad_input(cause: impl std::fmt::Display) -> anyhow::Error {
    BadInput(cause.to_string()).into()
}

/// What a shell reports of any program whose reader has left.
const CLOSED_PIPE: u8 = 141;

pub fn exit_code(outcome: anyhow::Result<()>) -> ExitCode {
    let Err(error) = outcome else { return ExitCode::SUCCESS };
    let mut io_errors = error.chain().filter_map(|cause| cause.downcast_ref::<io::Error>());
    if io_errors.any(|cause| cause.kind() == ErrorKind::BrokenPipe) {
        return CLOSED_PIPE.into();
    }
    crate::text::remark(&format!("error: {error:#}"));
    let refused = matches!(error.downcast_ref(), Some(LabError::Refused(_)));
    if refused || error.is::<BadInput>() { 2.into() } else { ExitCode::FAILURE }
}
