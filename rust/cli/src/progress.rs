//! The progress bar. It is drawn on standard error, and only if that is a terminal.

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

pub fn bar(ticks: u64) -> ProgressBar {
    let style = ProgressStyle::with_template("{bar:28.green/dim} {percent:>3}%  {eta} left  {wide_msg}")
        .expect("the template is well formed")
        .progress_chars("━╸─");
    ProgressBar::new(ticks).with_style(style).with_finish(ProgressFinish::AndClear)
}
