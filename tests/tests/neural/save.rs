use walkon::neural::Network;

use crate::reference;

const JSON: &str = include_str!("../../fixtures/network-1/reference.json");
const POSTCARD: &[u8] = include_bytes!("../../fixtures/network-1/reference.postcard");

#[test]
fn the_fixtures_load_and_are_written_again() {
    assert_eq!(serde_json::from_str(JSON).ok(), Some(reference()));
    assert_eq!(postcard::from_bytes(POSTCARD), Ok(reference()));
    assert_eq!(serde_json::to_string(&reference()).unwrap(), JSON);
    assert_eq!(postcard::to_allocvec(&reference()).unwrap(), POSTCARD);
}

#[test]
fn a_wide_and_deep_network_comes_back_exactly() {
    let network = Network::<40, 33, 2, 1>::default().nudged(1, 3.0);
    assert_eq!(serde_json::from_value(serde_json::to_value(network).unwrap()).ok(), Some(network));
    assert_eq!(ron::from_str(&ron::to_string(&network).unwrap()), Ok(network));
    assert_eq!(postcard::from_bytes(&postcard::to_allocvec(&network).unwrap()), Ok(network));
}

#[test]
fn a_wrong_save_is_refused() {
    for (from, to, message) in [
        ("\"version\":1", "\"new\":0,\"version\":2", "the network is in format 2"),
        ("[2,2,1,0]", "[2,3,1,0]", "expected a Network<2, 2, 1>, but found a Network<2, 3, 1>"),
        (",0.05", "", "a Network<2, 2, 1> has 9 weights, not 8"),
        (",0.05", ",0.05,1", "a Network<2, 2, 1> has 9 weights, not 10"),
        ("4.0", "0.0", "the network's deviation at index 1 is not above zero"),
        ("means", "averages", "missing field `means`"),
        ("deviations", "means", "duplicate field `means`"),
    ] {
        let error = serde_json::from_str::<Network<2, 2, 1>>(&JSON.replace(from, to)).unwrap_err();
        assert!(error.to_string().contains(message), "{error}");
    }
    let nan = [&POSTCARD[..POSTCARD.len() - 4], &f32::NAN.to_le_bytes()].concat();
    assert!(postcard::from_bytes::<Network<2, 2, 1>>(&nan).is_err());
}
