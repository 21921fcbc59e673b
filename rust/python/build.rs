fn main() {
    // Without these, a plain `cargo build` on macOS would look for Python's symbols when it links.
    pyo3_build_config::add_extension_module_link_args();
}
