use walkon::neural::Network;

use crate::{WEIGHTS, reference};

#[test]
fn the_output_matches_numpy_with_and_without_normalisation() {
    let expected = Ok([0.519_730_876_5_f64 as f32]);
    assert_eq!(Network::<2, 2, 1>::from_weights(&WEIGHTS).unwrap().evaluate([0.8, 0.25]), expected);
    assert_eq!(reference().evaluate([14.0, 0.0]), expected);
}

#[test]
fn extra_layers_run_in_order() {
    let deep = Network::<1, 1, 1, 2>::from_weights(&[1.0, 0.5, 2.0, -1.0, -3.0, 1.0, 4.0, -2.0]);
    let sigmoid = |x: f32| 1.0 / (1.0 + (-x).exp());
    let expected = sigmoid(4.0 * sigmoid(-3.0 * sigmoid(2.0 * sigmoid(0.75) - 1.0) + 1.0) - 2.0);
    approx::assert_relative_eq!(deep.unwrap().evaluate([0.25]).unwrap()[0], expected, epsilon = 1e-6);
}

#[test]
fn an_input_that_is_not_finite_is_told() {
    for bad in [f32::NAN, f32::INFINITY, f32::NEG_INFINITY] {
        assert_eq!(reference().decide([0.0, bad]).unwrap_err().index, 1);
    }
}

#[test]
fn the_largest_numbers_cancel_rather_than_overflow() {
    let network = Network::<2, 1, 1>::from_weights(&[f32::MAX, f32::MIN, 0.0, 2.0, -1.0]).unwrap();
    let network = network.normalised([f32::MIN; 2], [f32::from_bits(1); 2]).unwrap();
    assert_eq!(network.evaluate([f32::MAX; 2]), Ok([0.5]));
}

#[test]
fn loading_and_evaluating_allocate_nothing() {
    let counts = allocation_counter::measure(|| {
        let network = Network::<2, 2, 1>::from_bytes(crate::file::FILE, ["near", "hurt"], ["flee"]);
        assert!(network.unwrap().nudged(1, 0.1).evaluate([1.0, 2.0]).is_ok());
    });
    assert_eq!(counts.count_total, 0);
}

#[test]
fn weights_are_read_in_the_order_they_are_set() {
    type Deep = Network<3, 4, 2, 2>;
    assert_eq!((Deep::WEIGHTS, size_of::<Deep>()), (66, 4 * (66 + 6)));
    let weights: Vec<f32> = (0..66_u8).map(f32::from).collect();
    assert_eq!(Deep::from_weights(&weights).unwrap().weights().collect::<Vec<_>>(), weights);
}

#[test]
fn bad_numbers_are_refused_and_change_nothing() {
    let (mut network, mut weights) = (reference(), [1.0; 9]);
    weights[8] = f32::NAN;
    let errors = [
        network.set_weights(&weights[..8]).unwrap_err(),
        network.set_weights(&weights).unwrap_err(),
        network.normalised([0.0; 2], [1.0, 0.0]).unwrap_err(),
    ];
    let expected = [
        "a Network<2, 2, 1> has 9 weights, not 8",
        "the network's weight at index 8 is NaN or infinite",
        "the network's deviation at index 1 is not above zero",
    ];
    assert_eq!(errors.map(|error| error.to_string()), expected);
    assert_eq!(network, reference());
}

#[test]
fn a_nudge_is_pinned_and_always_finite() {
    let nudged: Vec<f32> = Network::<1, 1, 1>::default().nudged(7, 0.5).weights().collect();
    assert_eq!(nudged, [408_457.0, -3_319_557.0, 7_398_689.0, 6_429_520.0].map(|steps| steps / 16_777_216.0));
    assert_eq!(reference().nudged(7, 0.0), reference());
    assert_eq!(reference().nudged(7, f32::NAN), reference());
    let far = reference().nudged(7, f32::INFINITY).nudged(7, f32::INFINITY);
    assert!(far.weights().all(f32::is_finite));
}
