//! A species' `mind` settings, with their names resolved.

use super::Mind;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Controller {
    #[default]
    Rules,
    Neural,
    Still,
    Random,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Need {
    Flee,
    Thirst,
    Mate,
    Food,
    Fight,
}

const CONTROLLERS: [(&str, Controller); 4] = [
    ("rules", Controller::Rules),
    ("neural", Controller::Neural),
    ("still", Controller::Still),
    ("random", Controller::Random),
];
const NEEDS: [(&str, Need); 5] = [
    ("flee", Need::Flee),
    ("thirst", Need::Thirst),
    ("mate", Need::Mate),
    ("food", Need::Food),
    ("fight", Need::Fight),
];
/// It always finds something to do, so nothing after it would ever have a turn.
const LAST_NEED: &str = "wander";

#[derive(Clone, Debug, Default)]
pub(crate) struct Character {
    pub controller: Controller,
    /// Most pressing first.
    pub needs: Vec<Need>,
}

impl Character {
    /// An error is the name of a setting and what is wrong with it.
    pub fn of(mind: &Mind) -> Result<Self, (&'static str, String)> {
        let controller = look_up(&CONTROLLERS, &mind.controller).map_err(|fault| ("controller", fault))?;
        let names = match mind.priorities.split_last() {
            Some((last, names)) if last == LAST_NEED && !names.contains(last) => names,
            _ => return Err(("priorities", format!("must have `{LAST_NEED}` at its end, and only there"))),
        };
        let mut needs = Vec::new();
        for name in names {
            let need = look_up(&NEEDS, name).map_err(|fault| ("priorities", fault))?;
            if needs.contains(&need) {
                return Err(("priorities", format!("names `{name}` twice")));
            }
            needs.push(need);
        }
        Ok(Self { controller, needs })
    }
}

fn look_up<T: Copy>(choices: &[(&str, T)], name: &str) -> Result<T, String> {
    choices.iter().find(|(known, _)| *known == name).map(|(_, choice)| *choice).ok_or_else(|| {
        let known: Vec<&str> = choices.iter().map(|(known, _)| *known).collect();
        format!("names `{name}`, but the choices are: {}", known.join(", "))
    })
}
