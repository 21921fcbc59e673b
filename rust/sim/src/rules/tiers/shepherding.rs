//! Family lines that the watcher has marked. The world lives in full round each of their members.

use crate::Id;
use crate::settings::Tiers;
use crate::state::{Line, State};

/// Begins a line with an animal and as many of its living descendants as there is room for.
pub(crate) fn shepherd(state: &mut State, founder: Id) {
    forget_the_dead(state);
    let (Some(rules), Some((species, _))) = (&state.settings.tiers, state.locate(founder)) else { return };
    if state.far.lines.len() >= rules.lines as usize || state.far.is_shepherded(founder) {
        return;
    }
    let (population, mut line) = (&state.populations[species], Line { founder, members: vec![founder] });
    for (&id, animal) in population.ids.iter().zip(&population.animals) {
        if !state.far.is_shepherded(id) {
            adopt(&mut line, rules, id, [animal.mother, animal.father]);
        }
    }
    state.far.lines.push(line);
}

/// Ends the line that this animal began or belongs to.
pub(crate) fn let_go(state: &mut State, id: Id) {
    state.far.lines.retain(|line| line.founder != id && !line.members.contains(&id));
}

/// A newborn joins the first line that has one of its parents, and room.
pub(in crate::rules) fn note_birth(state: &mut State, id: Id, parents: [Option<Id>; 2]) {
    if let Some(rules) = &state.settings.tiers {
        state.far.lines.iter_mut().any(|line| adopt(line, rules, id, parents));
    }
}

fn adopt(line: &mut Line, rules: &Tiers, id: Id, parents: [Option<Id>; 2]) -> bool {
    let belongs = parents.iter().flatten().any(|parent| line.members.contains(parent));
    let joins = belongs && line.members.len() < rules.line_members as usize;
    line.members.extend(joins.then_some(id));
    joins
}

pub(super) fn forget_the_dead(state: &mut State) {
    let mut lines = std::mem::take(&mut state.far.lines);
    lines.retain_mut(|line| {
        line.members.retain(|&id| state.locate(id).is_some());
        !line.members.is_empty()
    });
    state.far.lines = lines;
}
