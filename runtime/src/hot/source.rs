//! The reload state of one chart type, kept in a `static`: its editions, and a report on its reloads.

use alloc::borrow::ToOwned;
use alloc::string::String;
use alloc::vec::Vec;
use core::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, Once, OnceLock};

use walkon_model::codec::Embedded;

use super::edition::Edition;
use super::fit::{Fit, essence};
use crate::chart::Shape;
use crate::reload::{Refusal, Report, Subscriber, lock, subscribe};
use crate::state::Tree;

pub struct SourceCell {
    source: OnceLock<Source>,
    subscription: Once,
}

impl SourceCell {
    #[must_use]
    #[expect(clippy::new_without_default, reason = "it is only ever a static")]
    pub const fn new() -> Self {
        Self { source: OnceLock::new(), subscription: Once::new() }
    }

    /// `claims` are the numbers by which pools know the chart's claims.
    #[inline]
    pub fn get<M: Shape>(&'static self, path: &'static str, claims: &'static [u32]) -> &'static Source {
        match self.source.get() {
            Some(source) if self.subscription.is_completed() => source,
            _ => self.first_use(Build { path, outline: M::OUTLINE, tree: Tree::of::<M::Id>(), claims }),
        }
    }

    fn first_use(&'static self, build: Build) -> &'static Source {
        let source = self.source.get_or_init(|| Source {
            build,
            built: OnceLock::new(),
            latest_number: AtomicUsize::new(0),
            has_changed: AtomicBool::new(false),
            standing: Mutex::default(),
        });
        self.subscription.call_once(|| subscribe(source));
        source
    }
}

/// What generated code says of its chart.
pub(super) struct Build {
    path: &'static str,
    outline: &'static str,
    pub tree: &'static Tree,
    pub claims: &'static [u32],
}

pub struct Source {
    build: Build,
    built: OnceLock<&'static Edition>,
    /// Every step reads this, so it is kept out of the lock.
    latest_number: AtomicUsize,
    has_changed: AtomicBool,
    standing: Mutex<Standing>,
}

#[derive(Default)]
struct Standing {
    /// `None` until the first reload.
    latest: Option<&'static Edition>,
    report: Report,
}

impl Source {
    pub(super) fn built(&self) -> &'static Edition {
        self.built.get_or_init(|| {
            let chart = crate::embedded::decode(self.build.outline).chart;
            Edition::new(0, self.build.outline, Fit::of_build(chart), &self.build, None)
        })
    }

    #[must_use]
    pub fn latest(&self) -> &'static Edition {
        lock(&self.standing).latest.unwrap_or_else(|| self.built())
    }

    #[inline]
    pub(super) fn latest_number(&self) -> usize {
        self.latest_number.load(Relaxed)
    }

    /// Whether any machine may run a reloaded chart.
    #[inline]
    #[must_use]
    pub fn has_changed(&self) -> bool {
        self.has_changed.load(Relaxed)
    }

    /// Records that one more machine has been carried over, with these repairs.
    pub(super) fn note_carried(&self, repairs: impl Iterator<Item = String>) {
        let report = &mut lock(&self.standing).report;
        report.carried += 1;
        for repair in repairs {
            match report.repairs.iter_mut().find(|(known, _)| *known == repair) {
                Some((_, machines)) => *machines += 1,
                None => report.repairs.push((repair, 1)),
            }
        }
    }

    /// The edition that `outline` describes. The latest or the compiled edition is reused if it behaves the same.
    fn edition_of(&self, outline: &str, number: usize) -> Result<&'static Edition, Vec<Refusal>> {
        let (built, latest, outline) = (self.built(), self.latest(), &*outline.to_owned().leak());
        let Some(Embedded { chart, .. }) = Embedded::decode(outline) else {
            let reason = "the tool and the game were built from different releases of walkon";
            return Err(Vec::from([super::fit::refusal(&built.chart.states[0].location, reason.into())]));
        };
        let essence = essence(&chart);
        match [latest, built].into_iter().find(|edition| edition.essence == essence) {
            Some(edition) => Ok(edition),
            None => {
                Ok(Edition::new(number, outline, Fit::new(chart, essence, built)?, &self.build, Some(built)))
            }
        }
    }
}

impl Subscriber for Source {
    fn path(&self) -> &'static str {
        self.build.path
    }

    fn consider(&self, outline: &str) -> bool {
        let reloads = lock(&self.standing).report.reloads + 1;
        let outcome = self.edition_of(outline, reloads);
        let standing = &mut *lock(&self.standing);
        standing.report.refusals.clear();
        match outcome {
            Err(refusals) => standing.report.refusals = refusals,
            Ok(edition) if edition.number == self.latest_number() => {}
            Ok(edition) => {
                *standing =
                    Standing { latest: Some(edition), report: Report { reloads, ..Report::default() } };
                self.has_changed.store(true, Relaxed);
                self.latest_number.store(edition.number, Relaxed);
                return true;
            }
        }
        false
    }

    fn report(&self) -> Report {
        let Standing { latest, report } = &*lock(&self.standing);
        let outline = latest.map_or(self.build.outline, |edition| edition.outline);
        Report { path: self.build.path, outline, ..report.clone() }
    }
}
