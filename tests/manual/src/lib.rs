//! Runs the examples of the pages that need the lab, the inspector, the link or Bevy.

#[cfg(test)]
mod pages;

/// Each page's examples become doctests.
macro_rules! pages {
    ($($module:ident $page:literal)*) => {$(
        #[cfg(doctest)]
        #[doc = include_str!(concat!("../../../docs/", $page, ".md"))]
        mod $module {}
    )*};
}

pages! {
    bevy_reference "bevy-reference"
    cases "cases"
    inspector "inspector"
    lab "lab"
    live "live"
    reports "reports"
    search "search"
}
