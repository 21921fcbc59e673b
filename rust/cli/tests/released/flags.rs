use crate::list::List;
use crate::weald;
use std::path::Path;

const COMMANDS: [&str; 11] =
    ["", "run", "config", "why", "sweep", "merge", "tune", "scenarios", "train", "serve", "watch"];

#[test]
#[cfg_attr(not(feature = "train"), ignore = "the release had `weald train`")]
fn every_flag_is_there_with_its_value_and_its_default() {
    let mut list = List::default();
    for command in COMMANDS {
        let (help, mut flag) = (weald(Path::new("."), &format!("{command} -h")), "");
        let command = format!("weald {command}");
        let command = command.trim_end();
        for line in help.lines() {
            // Two spaces set a flag apart from its description, which may go on over further lines.
            let heading = line.trim_start().split("  ").next().unwrap_or_default();
            if heading.starts_with('-') && !line.starts_with("        ") {
                let value = if heading.contains('<') { " VALUE" } else { "" };
                for name in heading.split([',', ' ']).filter(|word| word.starts_with('-')) {
                    list.add(format!("{command} {name}{value}"));
                    flag = name;
                }
            }
            let default = line.split_once("[default: ").and_then(|(_, rest)| rest.split(']').next());
            if let Some(default) = default.filter(|default| !default.contains(' ')) {
                list.add(format!("{command} {flag} is {default} by default"));
            }
        }
    }
    list.assert_holds_the_released("flags.txt");
}
