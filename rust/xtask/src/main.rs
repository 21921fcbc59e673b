use std::process::ExitCode;

use xtask::{BadInput, process::Failed};

fn main() -> ExitCode {
    let Err(error) = xtask::tasks::run(std::env::args_os().skip(1)) else {
        return ExitCode::SUCCESS;
    };
    let failed = error.downcast_ref::<Failed>();
    // A program that refuses its input has said why, and one message is enough.
    if failed.is_none_or(|failed| failed.code() != BadInput::CODE) {
        eprintln!("error: {error:#}");
    }
    ExitCode::from(match failed {
        Some(failed) => failed.code(),
        None if error.is::<BadInput>() => BadInput::CODE,
        None => 1,
    })
}
