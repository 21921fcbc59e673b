//! Writes settings as a complete, commented world file.

use super::editions::Edition;
use super::overlay::{BASE, ONLY_LISTED};
use super::schema::Shape;
use super::tree::{Node, nodes, quoted, spell};

pub(super) fn world_file(tree: &toml::Table, base: &Edition) -> String {
    let nodes = nodes(tree);
    let mut text = format!(
        "# A Weald world. Distances are in tiles; times are seconds and months at normal speed.

# A key that is left out keeps its value in edition {} of the built-in world {}.
{BASE} = {}
# Species and optional tables that this file does not list are dropped rather than inherited.
{ONLY_LISTED} = true
",
        base.number,
        base.world,
        quoted(&base.name())
    );
    // TOML gives a key to the last table opened, so a table's own keys must precede its tables.
    let keys_of = |table: &str| -> String {
        let is_own = |node: &&Node| {
            let parent = node.key.strip_suffix(node.field.name).map(|path| path.trim_end_matches('.'));
            !node.field.is_table() && parent == Some(table)
        };
        let line = |node: &Node| match (node.field.shape, node.value) {
            (Shape::Schedule, tables) => Some(format!("\n{}{}", comment(node), tables?.as_str()?)),
            (Shape::Seed, None) => Some(format!("{}# {} = 1\n", comment(node), node.field.name)),
            (_, value) => Some(format!("{}{} = {}\n", comment(node), node.field.name, spell(value?))),
        };
        nodes.iter().filter(is_own).filter_map(line).collect()
    };
    text += &keys_of("");
    for node in nodes.iter().filter(|node| node.field.is_table()) {
        text += &match node.value {
            Some(_) => format!("\n{}[{}]\n{}", comment(node), node.key, keys_of(&node.key)),
            None => format!("\n{}# [{}]\n", comment(node), node.key),
        };
    }
    text
}

fn comment(node: &Node) -> String {
    match (node.field.doc.trim(), node.field.range) {
        ("", _) => String::new(),
        (doc, None) => format!("# {doc}\n"),
        (doc, Some((low, high))) => format!("# {doc} ({low} to {high})\n"),
    }
}
