//! When the rules and format versions rise: once per release, and only for a reason.

/// A number from the head of a golden report: `rules` or `format`.
pub fn version(report: &str, which: &str) -> Option<u32> {
    report.lines().find_map(|line| line.strip_prefix(which)?.trim().parse().ok())
}

/// Holds a golden report to the one of the last release, if there has been one.
pub fn check(current: &str, released: Option<&str>) -> Result<(), String> {
    let read =
        |report, which| version(report, which).ok_or(format!("a golden report lacks its {which} version"));
    let (rules, formats) = match released {
        None => (1, 1..=1),
        Some(released) => {
            // A run that is new since the release changes nobody's history.
            let mut runs = released.lines().filter(|line| line.contains(" year "));
            let unchanged = runs.all(|line| current.lines().any(|now| now == line));
            let format = read(released, "format")?;
            (read(released, "rules")? + u32::from(!unchanged), format..=format + 1)
        }
    };
    if read(current, "rules")? != rules {
        return Err(format!(
            "RULES_VERSION must be {rules}: it rises once per release, if the golden hashes change"
        ));
    }
    if !formats.contains(&read(current, "format")?) {
        return Err(format!("FORMAT_VERSION must be in {formats:?}: it rises at most once per release"));
    }
    Ok(())
}
