//! What genes do to a thought.

use super::choice::PACE_STEP;
use crate::network::{Brain, Genes, INPUTS, OUTPUTS, POINTERS, genes};
use crate::senses::Senses;

/// The inputs that the genes act on, in their order.
const SHIFTED: [usize; 2] = [32, 33];
const SCALED: [usize; 4] = [56, 18, 24, 27];

/// `own` is how an animal's genes differ from its brain's.
#[inline]
pub(super) fn answer(
    brain: &Brain,
    senses: &Senses,
    own: Option<Genes>,
    mut inputs: [f32; INPUTS],
) -> [f32; OUTPUTS] {
    if own.is_none() && !brain.is_ungated() {
        return brain.forward(&inputs);
    }
    let [appetite, thirst, scales @ .., choosiness, haste] =
        genes::add(brain.genes(!senses.instincts().prey.is_empty()), own.unwrap_or_default());
    let appetite = appetite - choosiness * senses.hunger() * f32::from(senses.sees_fit_prey());
    SHIFTED.into_iter().zip([appetite, thirst]).for_each(|(input, gene)| inputs[input] += gene);
    SCALED.into_iter().zip(scales).for_each(|(input, gene)| inputs[input] *= (1.0 + gene).max(0.0));
    let mut outputs = brain.forward(&inputs);
    outputs[POINTERS] += haste * PACE_STEP;
    outputs
}

#[cfg(test)]
mod tests {
    use super::super::inputs::NAMES;
    use super::{SCALED, SHIFTED};

    #[test]
    fn the_genes_act_on_the_inputs_that_they_are_named_for() {
        assert_eq!(SHIFTED.map(|input| NAMES[input]), ["has_appetite", "thirsty"]);
        let scaled = ["meal_progress", "threat_near", "group_near", "sees_rival"];
        assert_eq!(SCALED.map(|input| NAMES[input]), scaled);
    }
}
