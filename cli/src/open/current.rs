//! Caches the loaded project, and loads it again only when one of its files has changed.

use std::path::Path;
use std::time::{Duration, Instant};

use clap::ArgMatches;

use super::watcher::Watcher;
use crate::Result;
use crate::cargo::Cargo;
use crate::project::Project;

/// How often a project that failed to load is tried again, since the fix may be in a file that is not yet watched.
const RETRY: Duration = Duration::from_secs(1);

pub struct Current {
    options: ArgMatches,
    project: Result<Project>,
    /// Kept between loads, since running `cargo metadata` takes longer than the rest of a load.
    cargo: Cargo,
    manifests: Watcher,
    sources: Watcher,
    /// How often the project has been loaded, not counting repeats of the same failure.
    readings: u64,
    read_at: Option<Instant>,
    /// How many of the project's source files are watched. The project loads other crates lazily, so it can gain more.
    watched: Option<usize>,
    cost_of_looking: Duration,
}

impl Current {
    pub fn new(options: ArgMatches, root: &Path) -> Self {
        let (cargo, sources, readings, read_at, watched, cost_of_looking) = Default::default();
        let (project, mut manifests) = (Err(String::new()), Watcher::default());
        manifests.add(&root.join("Cargo.toml"), None);
        Self { options, project, cargo, manifests, sources, readings, read_at, watched, cost_of_looking }
    }

    /// The project, loaded again first if any of its files has changed.
    pub fn read(&mut self) -> Result<&mut Project> {
        self.refresh(Duration::ZERO);
        self.project.as_mut().map_err(|error| error.clone())
    }

    /// Like `read`, but retries a failed load only after `RETRY`. Also returns a number that changes with the project.
    pub fn poll(&mut self) -> (u64, Result<&mut Project>) {
        self.refresh(RETRY);
        (self.readings, self.project.as_mut().map_err(|error| error.clone()))
    }

    fn refresh(&mut self, retry: Duration) {
        self.watch_new_files();
        let start = Instant::now();
        let (has_new_manifest, has_new_source) = (self.manifests.has_changed(), self.sources.has_changed());
        // The estimate rises slowly, since a scan is sometimes slow for reasons other than the number of files.
        self.cost_of_looking = start.elapsed().min(self.cost_of_looking + Duration::from_micros(100));
        let is_due = self.project.is_err() && self.read_at.is_none_or(|time| time.elapsed() >= retry);
        if has_new_manifest || has_new_source || is_due {
            let old = std::mem::replace(&mut self.project, Err("the project could not be read".to_owned()));
            let old_failure = old.as_ref().err().cloned();
            if has_new_manifest {
                self.cargo = Cargo::default();
            } else if let Ok(old) = old {
                self.cargo = old.cargo;
            }
            (self.readings, self.read_at, self.watched) = (self.readings + 1, Some(start), None);
            // Otherwise `proc_macro2` would keep every text that has ever been parsed.
            proc_macro2::extra::invalidate_current_thread_spans();
            self.project = Project::load_with(self.cargo.clone(), &self.options);
            if old_failure.is_some() && old_failure.as_ref() == self.project.as_ref().err() {
                self.readings -= 1;
            }
            self.watch_new_files();
        }
    }

    pub fn cost_of_looking(&self) -> Duration {
        self.cost_of_looking
    }

    fn watch_new_files(&mut self) {
        let Ok(project) = &self.project else { return };
        let modules = &project.modules;
        if self.watched.replace(modules.sources.len()) == Some(modules.sources.len()) {
            return;
        }
        modules.sources.iter().for_each(|source| self.sources.add(&source.path, Some(&source.text)));
        modules.absent.iter().chain(&project.scxml_files()).for_each(|path| self.sources.add(path, None));
        project.cargo.inputs().iter().for_each(|path| self.manifests.add(path, None));
    }
}
