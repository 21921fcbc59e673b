//! Keeps Godot from crashing as it ends the first headless import of a project (godot 111048).
//!
//! On finding a new extension the editor reloads its help on a thread, which leaves a call for the main thread.
//! An import can end before that call is made, and it then runs on help that has been freed. Opening any page of
//! the help waits for the thread, so the call is made in time.

use godot::classes::Engine;
use godot::prelude::*;

/// Call it when the editor has loaded the extension.
pub fn wait_for_the_help() {
    let engine = Engine::singleton();
    // An extension that the project already knew is loaded before there is a main loop.
    let is_new = engine.is_editor_hint() && engine.get_main_loop().is_some();
    let display = || Some(engine.get_singleton("DisplayServer")?.call("get_name", &[]).to_string());
    if is_new && display().as_deref() == Some("headless") {
        Callable::from_fn("wait_for_the_help", |_| _ = open_a_page()).call_deferred(&[]);
    }
}

/// The editor's classes are called by name, since the binding is built without them.
fn open_a_page() -> Option<Variant> {
    let script_editor = Engine::singleton().get_singleton("EditorInterface")?.call("get_script_editor", &[]);
    script_editor.try_to::<Gd<Object>>().ok()?.try_call("goto_help", vslice!["class_name:WealdWorld"]).ok()
}
