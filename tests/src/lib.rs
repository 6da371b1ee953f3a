//! Runs the examples in `docs/` as doctests. The other tests are under `tests/` and `ui/`.

#[cfg(doctest)]
#[doc = include_str!("../../docs/statechart.md")]
struct Statechart;

#[cfg(doctest)]
#[doc = include_str!("../../docs/semantics.md")]
struct Semantics;

#[cfg(doctest)]
#[doc = include_str!("../../docs/tasks.md")]
struct Tasks;

#[cfg(doctest)]
#[doc = include_str!("../../docs/decisions.md")]
struct Decisions;

#[cfg(doctest)]
#[doc = include_str!("../../docs/interruption.md")]
struct Interruption;

#[cfg(doctest)]
#[doc = include_str!("../../docs/statemate.md")]
struct Statemate;

#[cfg(doctest)]
#[doc = include_str!("../../docs/time.md")]
struct Time;

#[cfg(doctest)]
#[doc = include_str!("../../docs/sub-charts.md")]
struct SubCharts;

#[cfg(doctest)]
#[doc = include_str!("../../docs/claims.md")]
struct Claims;

#[cfg(doctest)]
#[doc = include_str!("../../docs/variants.md")]
struct Variants;

#[cfg(doctest)]
#[doc = include_str!("../../docs/groups.md")]
struct Groups;

#[cfg(doctest)]
#[doc = include_str!("../../docs/tuning.md")]
struct Tuning;

#[cfg(doctest)]
#[doc = include_str!("../../docs/reproducibility.md")]
struct Reproducibility;

#[cfg(doctest)]
#[doc = include_str!("../../docs/saves.md")]
struct Saves;

#[cfg(doctest)]
#[doc = include_str!("../../docs/scxml.md")]
struct Scxml;

#[cfg(doctest)]
#[doc = include_str!("../../docs/components.md")]
struct Components;

#[cfg(doctest)]
#[doc = include_str!("../../docs/derived-charts.md")]
struct DerivedCharts;

#[cfg(doctest)]
#[doc = include_str!("../../docs/rules.md")]
struct Rules;

#[cfg(doctest)]
#[doc = include_str!("../../docs/tutorial.md")]
struct Tutorial;

/// The tutorial's later steps include what its earlier steps show.
///
/// ```
/// let page = include_str!("../../docs/tutorial.md");
/// assert!(page.contains(include_str!("../tutorial/trade.rs")));
/// assert!(page.contains(include_str!("../tutorial/dog.rs")));
/// assert!(page.contains(include_str!("../tutorial/shopkeeper.rs")));
/// ```
#[cfg(doctest)]
struct TutorialIncludes;

#[cfg(doctest)]
#[doc = include_str!("../../docs/fuzzy.md")]
struct Fuzzy;

#[cfg(doctest)]
#[doc = include_str!("../../docs/crowd.md")]
struct Crowd;

#[cfg(doctest)]
#[doc = include_str!("../../docs/steering.md")]
struct Steering;

#[cfg(doctest)]
#[doc = include_str!("../../docs/neural.md")]
struct Neural;

#[cfg(doctest)]
#[doc = include_str!("../../docs/difficulty.md")]
struct Difficulty;

#[cfg(doctest)]
#[doc = include_str!("../../docs/traces.md")]
struct Traces;

#[cfg(doctest)]
#[doc = include_str!("../../docs/diagrams.md")]
struct Diagrams;
