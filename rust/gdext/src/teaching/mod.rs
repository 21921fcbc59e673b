//! Lessons, a class's hand-ins, and anyone's own counts.

mod class;
mod counts;
mod lesson;

use godot::classes::FileAccess;
use godot::classes::file_access::ModeFlags;
use godot::prelude::*;

/// Up to one byte more than `limit`, so that whatever takes the bytes can refuse a huge file at once.
fn read_up_to(path: &GString, limit: u64) -> Result<Vec<u8>, String> {
    let mut file = FileAccess::open(path, ModeFlags::READ).ok_or("it cannot be read")?;
    let length = file.get_length().min(limit + 1);
    Ok(file.get_buffer(length as i64).to_vec())
}
