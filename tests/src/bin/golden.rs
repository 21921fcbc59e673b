//! Prints the golden report, or commits it. `cargo xtask golden` and `cargo xtask cross` run this.

use std::error::Error;
use std::fs;
use std::process::ExitCode;
use weald_sim::{FORMAT_VERSION, World};
use weald_tests::{committed, golden, old_saves, versions};

fn main() -> ExitCode {
    let outcome = match std::env::args().nth(1).as_deref() {
        None => {
            print!("{}", golden::report());
            Ok(())
        }
        Some("refresh") => refresh(false),
        Some("release") => refresh(true),
        Some(other) => Err(format!("expected `refresh` or `release`, not `{other}`").into()),
    };
    outcome.inspect_err(|error| eprintln!("error: {error}")).map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}

fn refresh(is_release: bool) -> Result<(), Box<dyn Error>> {
    let (report, released) = (golden::report(), fs::read_to_string(committed(golden::RELEASED)).ok());
    versions::check(&report, released.as_deref())?;
    let save = old_saves::save_path(FORMAT_VERSION);
    if released.and_then(|released| versions::version(&released, "format")) == Some(FORMAT_VERSION) {
        World::load(&fs::read(save)?).map_err(|error| {
            format!("the released save no longer opens ({error}): raise FORMAT_VERSION and add a migration")
        })?;
    } else {
        let world = old_saves::specimen();
        fs::write(save, world.save())?;
        fs::write(old_saves::description_path(FORMAT_VERSION), old_saves::describe(&world))?;
    }
    fs::write(committed(golden::CURRENT), &report)?;
    if is_release {
        fs::write(committed(golden::RELEASED), &report)?;
    }
    print!("{report}");
    Ok(())
}
