//! Family lines that the watcher has marked. The world lives in full round each of their members.

use crate::settings::Tiers;
use crate::state::{Far, Line, Now, Population, locate};
use crate::units::{Event, EventKind, Id};

/// Begins a line with an animal and as many of its living descendants as there is room for.
pub(crate) fn shepherd(now: &Now, founder: Id, populations: &[Population], far: &mut Far) {
    forget_the_dead(populations, &mut far.lines);
    let (Some(rules), Some(who)) = (&now.book.settings.tiers, locate(populations, founder)) else { return };
    if far.lines.len() >= rules.lines as usize || far.is_shepherded(founder) {
        return;
    }
    let (population, mut line) = (&populations[who.species], Line { founder, members: vec![founder] });
    for index in population.ids.oldest_first().filter(|&index| !far.is_shepherded(population.ids[index])) {
        adopt(&mut line, rules, population, index);
    }
    far.lines.push(line);
}

/// Ends the line that this animal began or belongs to.
pub(crate) fn let_go(id: Id, lines: &mut Vec<Line>) {
    lines.retain(|line| line.founder != id && !line.members.contains(&id));
}

/// Each newborn joins the first line that has one of its parents, and room.
pub(crate) fn adopt_the_newborn(now: &Now, events: &[Event], populations: &[Population], lines: &mut [Line]) {
    let Some(rules) = &now.book.settings.tiers else { return };
    for birth in events.iter().filter(|event| matches!(event.kind, EventKind::Birth { .. })) {
        let population = &populations[usize::from(birth.species)];
        if let Some(index) = population.find(birth.id) {
            lines.iter_mut().any(|line| adopt(line, rules, population, index));
        }
    }
}

fn adopt(line: &mut Line, rules: &Tiers, population: &Population, index: usize) -> bool {
    let parents = [population.animals[index].mother, population.animals[index].father];
    let belongs = parents.iter().flatten().any(|parent| line.members.contains(parent));
    let joins = belongs && line.members.len() < rules.line_members as usize;
    line.members.extend(joins.then_some(population.ids[index]));
    joins
}

pub(super) fn forget_the_dead(populations: &[Population], lines: &mut Vec<Line>) {
    lines.retain_mut(|line| {
        line.members.retain(|&id| locate(populations, id).is_some());
        !line.members.is_empty()
    });
}
