//! The user's values that some format cannot hold.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use walkon::prelude::*;

use crate::format::{ALL, Format, Format::*};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Metres(Option<f64>);

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Sighting {
    name: Option<String>,
    range: f32,
}

statechart! {
    #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
    chart Scout {
        events Report { Range(f32) }
        let reach: Metres = Metres(Some(1.0));
        let answer: Option<Option<u8>> = Some(Some(1));
        let sightings: Vec<Sighting>;
        let posts: BTreeMap<String, Option<u8>>;
        state Away { defer Range; }
    }
}

/// Each format's refusal to write a changed scout. The others must read it back.
fn refusals(change: impl FnOnce(&mut Scout)) -> Vec<(Format, String)> {
    let mut scout = Scout::new();
    change(&mut scout);
    let refusal = |format: Format| match format.write(&scout) {
        Ok(save) => {
            // As text, since NaN equals nothing.
            assert_eq!(
                format!("{:?}", format.read::<Scout>(&save).unwrap()),
                format!("{scout:?}"),
                "{format:?}"
            );
            None
        }
        Err(error) => Some((format, error)),
    };
    ALL.into_iter().filter_map(refusal).collect()
}

#[test]
fn a_value_that_is_none_or_not_finite_comes_back() {
    for reach in [None, Some(f64::INFINITY), Some(f64::NEG_INFINITY), Some(f64::NAN)] {
        assert_eq!(refusals(|scout| scout.data_mut().reach = Metres(reach)), []);
    }
    assert_eq!(refusals(|scout| scout.data_mut().sightings.push(Sighting::default())), []);
}

#[test]
fn json_refuses_infinity_inside_a_value_or_an_event() {
    let why = "cannot be saved in JSON: it holds NaN or an infinity, which would be written as `null`";
    let sighting = Sighting { name: None, range: f32::INFINITY };
    assert_eq!(
        refusals(|scout| scout.data_mut().sightings.push(sighting)),
        [(Json, format!("`sightings` {why}"))]
    );
    assert_eq!(
        refusals(|scout| scout.dispatch(&mut (), &Report::Range(f32::NAN)).unwrap()),
        [(Json, format!("`event` {why}"))]
    );
}

#[test]
fn toml_refuses_none_in_a_map() {
    let why =
        "`posts` cannot be saved in TOML: it holds a `None` in a list or a map, which would be left out";
    assert_eq!(
        refusals(|scout| scout.data_mut().posts = [("gate".into(), None)].into()),
        [(Toml, why.into())]
    );
}

#[test]
fn formats_with_one_null_refuse_some_none() {
    let (formats, errors): (Vec<_>, Vec<_>) =
        refusals(|scout| scout.data_mut().answer = Some(None)).into_iter().unzip();
    assert_eq!(formats, [Json, Toml, NamedMessagePack, CompactMessagePack, Cbor]);
    for error in errors {
        assert!(
            error.contains("`answer` cannot be saved in") && error.contains("would load as `None`"),
            "{error}"
        );
    }
}

#[test]
fn an_unknown_word_is_an_error() {
    let error = Json.read::<Scout>(br#"{"format":1,"active":null,"data":{"reach is":"far"}}"#).unwrap_err();
    assert!(
        error.starts_with("invalid value: string \"far\", expected `None`, `inf`, `-inf` or `NaN`"),
        "{error}"
    );
}
