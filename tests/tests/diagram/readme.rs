//! The README's chart, and the helper that keeps its picture fresh.

use std::fs;

use walkon::prelude::*;

include!("sentry.rs");

statechart! {
    /// A picture in its documentation is no part of its diagram.
    ///
    #[doc = include_str!("../../../docs/images/sentry.svg")]
    chart Lamp { state Off {} }
}

#[test]
fn the_readme_shows_a_chart_beside_its_source() {
    Sentry::diagram().keep_svg("../docs/images/sentry.svg").unwrap();
    let readme = fs::read_to_string("../README.md").unwrap();
    assert!(readme.contains(include_str!("sentry.rs")) && readme.contains("docs/images/sentry.svg"));
}

#[test]
fn a_picture_of_another_chart_is_stale() {
    let path = format!("{}/stale.svg", env!("CARGO_TARGET_TMPDIR"));
    fs::copy("../docs/images/sentry.svg", &path).unwrap();
    let error = Lamp::diagram().keep_svg(&path).unwrap_err().to_string();
    assert!(error.starts_with(&path) && error.contains("stale"), "{error}");
    // Without Graphviz it stays stale.
    assert_eq!(Lamp::diagram().keep_svg(&path).is_ok(), error.contains("has been redrawn"));
}

#[test]
fn a_file_of_the_users_own_is_left_alone() {
    let path = format!("{}/own.svg", env!("CARGO_TARGET_TMPDIR"));
    fs::write(&path, "<svg>mine</svg>").unwrap();
    let error = Lamp::diagram().keep_svg(&path).unwrap_err().to_string();
    assert_eq!(error, format!("{path}: was not drawn by `keep_svg`: remove it, or choose another path"));
    assert_eq!(fs::read_to_string(&path).unwrap(), "<svg>mine</svg>");
}
