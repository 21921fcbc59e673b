//! How failures become messages and exit codes.

use std::io::{self, ErrorKind};
use std::path::Path;
use std::process::ExitCode;
use weald_lab::LabError;

/// A fault in what the user gave, found before any work began.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct BadInput(String);

pub fn bad_input(cause: impl std::fmt::Display) -> anyhow::Error {
    BadInput(cause.to_string()).into()
}

/// Work that ended early, with its files whole. The text says where it stopped and how to go on.
#[derive(Debug, thiserror::Error)]
pub enum Unfinished {
    #[error("{0}")]
    Interrupted(String),
    #[error("{0}")]
    OverLimit(String),
}

impl Unfinished {
    /// The value of `stopped` in JSON.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Interrupted(_) => "interrupted",
            Self::OverLimit(_) => "limit",
        }
    }
}

/// For the failure of a job that keeps its progress in a folder.
pub fn in_folder(folder: &Path) -> impl FnOnce(LabError) -> anyhow::Error {
    move |error| match error {
        LabError::Stopped => Unfinished::Interrupted(format!(
            "stopped; the finished work is kept in {}, and the same command carries on",
            folder.display()
        ))
        .into(),
        LabError::LimitPassed(limit) => Unfinished::OverLimit(limit.to_string()).into(),
        other => other.into(),
    }
}

/// One message for all the runs of a sweep or a search that passed a limit, each given as a line.
pub fn runs_over_limit(runs: &[String], consequence: &str) -> Option<Unfinished> {
    const MOST_LISTED: usize = 10;
    let mut message = match runs.len() {
        0 => return None,
        1 => format!("a run passed a limit and {consequence}"),
        count => format!("{count} runs passed a limit, and each {consequence}"),
    };
    message.extend(runs.iter().take(MOST_LISTED).map(|run| format!("\n  {run}")));
    if runs.len() > MOST_LISTED {
        message += &format!("\n  and {} more", runs.len() - MOST_LISTED);
    }
    Some(Unfinished::OverLimit(message))
}

/// Being unfinished outweighs a failure to print the result.
pub fn conclude(printed: anyhow::Result<()>, unfinished: Option<Unfinished>) -> anyhow::Result<()> {
    unfinished.map_or(printed, |unfinished| Err(unfinished.into()))
}

const BAD_INPUT: u8 = 2;
const OVER_LIMIT: u8 = 3;
/// What a shell reports of any program whose reader has left.
const CLOSED_PIPE: u8 = 141;

pub fn exit_code(outcome: anyhow::Result<()>) -> ExitCode {
    let code = outcome.map_or_else(tell, |()| ExitCode::SUCCESS);
    crate::interrupt::pass_on().unwrap_or(code)
}

fn tell(error: anyhow::Error) -> ExitCode {
    let mut io_errors = error.chain().filter_map(|cause| cause.downcast_ref::<io::Error>());
    if io_errors.any(|cause| cause.kind() == ErrorKind::BrokenPipe) {
        return CLOSED_PIPE.into();
    }
    let refused = matches!(error.downcast_ref(), Some(LabError::Refused(_))) || error.is::<BadInput>();
    let (heading, code) = match error.downcast_ref() {
        Some(Unfinished::Interrupted(_)) => ("", ExitCode::FAILURE),
        Some(Unfinished::OverLimit(_)) => ("error: ", OVER_LIMIT.into()),
        None if refused => ("error: ", BAD_INPUT.into()),
        None => ("error: ", ExitCode::FAILURE),
    };
    crate::text::remark(&format!("{heading}{error:#}"));
    code
}
