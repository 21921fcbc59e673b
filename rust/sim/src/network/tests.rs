use super::*;
use crate::fixtures::seeded;
use proptest::prelude::*;
use safetensors::Dtype;
use safetensors::tensor::TensorView;

/// The textbook sums, in doubles.
fn plain_forward(parameters: &[f32], inputs: &[f32; INPUTS]) -> Vec<f64> {
    let [hidden_weight, hidden_bias, output_weight, output_bias] = split(parameters);
    let layer = |weights: &[f32], biases: &[f32], from: &[f64]| -> Vec<f64> {
        let dot =
            |row: &[f32]| row.iter().zip(from).map(|(&weight, value)| f64::from(weight) * value).sum::<f64>();
        weights.chunks(from.len()).zip(biases).map(|(row, &bias)| dot(row) + f64::from(bias)).collect()
    };
    let hidden: Vec<f64> =
        layer(hidden_weight, hidden_bias, &inputs.map(f64::from)).into_iter().map(libm::tanh).collect();
    layer(output_weight, output_bias, &hidden)
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn a_forward_pass_is_the_textbook_one(
        parameters in prop::collection::vec(-1.0_f32..1.0, PARAMETERS),
        inputs in prop::array::uniform::<_, INPUTS>(prop_oneof![Just(0.0_f32), -2.0_f32..2.0]),
    ) {
        let brain = Brain::new(&parameters).unwrap();
        for (found, expected) in brain.forward(&inputs).into_iter().zip(plain_forward(&parameters, &inputs)) {
            prop_assert!((f64::from(found) - expected).abs() < 2e-3, "{found} and {expected}");
        }
        prop_assert_eq!(Brain::from_bytes(&brain.to_bytes()).unwrap().parameters(), parameters);
    }

    #[test]
    fn a_damaged_file_is_refused_or_gives_finite_answers(place in 0..400_usize, byte: u8, cut in 0..2_usize) {
        let mut bytes = Brain::built_in().to_bytes();
        bytes[place] = byte;
        bytes.truncate(bytes.len() - cut);
        if let Ok(brain) = Brain::from_bytes(&bytes) {
            prop_assert!(cut == 0 && brain.forward(&[2.0; INPUTS]).iter().all(|output| output.is_finite()));
        }
    }
}

#[test]
fn a_forward_pass_allocates_nothing() {
    let brain = Brain::built_in();
    let allocations = |work: &dyn Fn()| allocation_counter::measure(work).count_total;
    assert_eq!(allocations(&|| _ = std::hint::black_box(brain.forward(&[0.5; INPUTS]))), 0);
    assert!(allocations(&|| _ = std::hint::black_box(brain.parameters())) > 0, "the counter counts");
}

#[test]
fn the_largest_weights_cannot_overflow() {
    let brain = Brain::new(&[LARGEST_PARAMETER; PARAMETERS]).unwrap();
    assert!(brain.forward(&[4.0; INPUTS]).iter().all(|output| output.is_finite()));
}

#[test]
fn a_wrong_file_is_refused_by_the_name_of_its_tensor() {
    type Tensor = (&'static str, Dtype, Vec<usize>, f32);
    let refusal = |spoil: &dyn Fn(&mut Vec<Tensor>)| {
        let mut tensors: Vec<Tensor> =
            TENSORS.map(|(name, shape)| (name, Dtype::F32, shape.to_vec(), 0.5)).into();
        spoil(&mut tensors);
        let bytes: Vec<_> = tensors
            .iter()
            .map(|(_, _, shape, value)| value.to_le_bytes().repeat(shape.iter().product()))
            .collect();
        let views = (tensors.into_iter().zip(&bytes))
            .map(|((name, kind, shape, _), bytes)| (name, TensorView::new(kind, shape, bytes).unwrap()));
        Brain::from_bytes(&safetensors::serialize(views, None).unwrap()).err().map(|error| error.to_string())
    };
    let names = |spoil: &dyn Fn(&mut Vec<Tensor>), words: &str| {
        let refusal = refusal(spoil).unwrap_or_default();
        assert!(refusal.contains(words), "{refusal:?} should hold {words:?}");
    };
    assert_eq!(refusal(&|_| {}), None);
    names(&|all| all[0].2.reverse(), "`hidden.weight` has the shape [63, 96], and must have [96, 63]");
    names(&|all| all[1].3 = f32::NAN, "`hidden.bias` holds NaN");
    names(&|all| all[2].3 = f32::NEG_INFINITY, "`output.weight` holds -inf");
    names(&|all| all[3].1 = Dtype::I32, "`output.bias` holds I32");
    names(&|all| _ = all.pop(), "`output.bias` is missing");
    names(&|all| all.push(("tail", Dtype::F32, vec![1], 0.0)), "`tail` is no part");
    assert!(Brain::from_bytes(b"name = 1").unwrap_err().to_string().contains("safetensors"));
}

#[test]
fn a_file_keeps_a_brains_senses_and_genes_and_wrong_genes_are_refused() {
    let (bred, gated) = (Brain::bred(), Brain::built_in());
    assert!(bred.is_ungated() && !gated.is_ungated() && bred.genes(false) != bred.genes(true));
    for brain in [&bred, &gated, &bred.clone().ungated()] {
        assert_eq!(&Brain::from_bytes(&brain.to_bytes()).unwrap(), brain);
        assert_eq!(&Brain::try_from(Vec::from(brain.clone())).unwrap(), brain);
    }
    let bytes = bred.ungated().to_bytes();
    let place = bytes.windows(4).position(|text| text == b"0 0 ").unwrap();
    for (byte, words) in
        [(b'3', "from -2 to 2"), (b'x', "`weald.genes` must be 16 numbers"), (b' ', "16 numbers")]
    {
        let mut spoilt = bytes.clone();
        spoilt[place] = byte;
        assert!(Brain::from_bytes(&spoilt).unwrap_err().to_string().contains(words));
    }
}
