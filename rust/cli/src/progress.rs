//! The progress bar. It is drawn on standard error, and only if that is a terminal.

use crate::failure::Unfinished;
use crate::interrupt;
use crate::text::remark;
use anyhow::Result;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use std::sync::atomic::AtomicBool;
use weald_lab::LabError;

pub fn bar(ticks: u64) -> ProgressBar {
    let style = ProgressStyle::with_template("{bar:28.green/dim} {percent:>3}%  {eta} left  {wide_msg}")
        .expect("the template is well formed")
        .progress_chars("━╸─");
    ProgressBar::new(ticks).with_style(style).with_finish(ProgressFinish::AndClear)
}

/// Shows the progress of some jobs, and lets the user stop them.
pub fn watched<T>(
    jobs: &str,
    work: impl FnOnce(&AtomicBool, &(dyn Fn(usize) + Sync)) -> Result<T, LabError>,
) -> Result<T> {
    let bar = bar(0);
    let result = work(interrupt::catch()?, &|all| {
        bar.set_length(all as u64);
        bar.inc(1);
        if bar.is_hidden() {
            remark(&format!("{} of {all} {jobs}", bar.position()));
        }
    });
    result.map_err(|error| match error {
        LabError::Stopped => Unfinished::Interrupted("stopped before every run had ended".to_owned()).into(),
        LabError::LimitPassed(limit) => Unfinished::OverLimit(limit.to_string()).into(),
        other => other.into(),
    })
}
