//! Sends each saved chart and NPC to the linked game. [`news`] describes the outcome to the user.

mod news;

use std::collections::{BTreeMap, BTreeSet};
use std::time::{Duration, Instant};

use serde::Deserialize;
use serde_json::{Value, json};

use super::current::Current;
use super::relay::{Delivery, Peer, Relay};
use crate::project::{Fault, ItemId, Kind, Project};
use crate::{Result, print};
use news::News;

/// News is printed only once it has been stable for this long, since a save may be half written or a reload half done.
const SETTLING: Duration = Duration::from_millis(250);

pub struct Reloader {
    relay: Relay,
    session: Option<Session>,
}

/// The state of reloading for one run of a game.
struct Session {
    game: Peer,
    /// The last load of the project that has been handled, as `Current::poll` numbers them.
    reading: Option<u64>,
    /// The number of the last delivery.
    edition: u64,
    /// The last good source of each path.
    sources: BTreeMap<String, String>,
    npcs: BTreeSet<String>,
    faults: BTreeMap<String, Fault>,
    /// Why the project as a whole cannot be read.
    failure: Option<String>,
    save: Save,
    report: Report,
    news: Vec<News>,
    /// When `news` last changed, or `None` if it has been printed since.
    unprinted: Option<Instant>,
    /// The printed lines that are still true, each with the number of its save if it is about that save alone.
    printed: Vec<(Option<u64>, String)>,
}

/// The last time that the user saved a change to a chart or an NPC.
#[derive(Default)]
struct Save {
    /// Zero for the sources that were there when the game linked.
    number: u64,
    /// The paths whose source this save changed, or whose error it fixed.
    changed: BTreeSet<String>,
    /// The game's report on each type, from before this save.
    before: Vec<Standing>,
    /// The paths for which the game was running an outdated version, because of an error or a refusal.
    were_behind: BTreeSet<String>,
}

/// The report on reloads that `walkon-live` sends.
#[derive(Default, Deserialize)]
struct Report {
    edition: u64,
    /// One for each type that the game has used.
    types: Vec<Standing>,
}

#[derive(Clone, Deserialize)]
struct Standing {
    path: String,
    reloads: usize,
    refusals: Vec<Refusal>,
    carried: usize,
    repairs: Vec<(String, usize)>,
    retuned: Option<String>,
}

/// A part of a source that the game cannot reload, because it has no compiled code for it.
#[derive(Clone, Deserialize)]
pub struct Refusal {
    pub file: String,
    pub line: usize,
    pub reason: String,
}

impl Reloader {
    pub fn new(relay: Relay) -> Self {
        Self { relay, session: None }
    }

    /// Sends any changed sources to the linked game. Without a game, no file is checked.
    pub fn attend(&mut self, current: &mut Current) {
        let Some((game, report)) = self.relay.game() else { return self.session = None };
        self.session.take_if(|session| session.game != game);
        let session = self.session.get_or_insert_with(|| {
            _ = print(&format!("Linked to `{}`.\n", game.name.escape_debug()));
            Session::new(game)
        });
        let report = report.and_then(|report| serde_json::from_value(report).ok());
        let mut has_news = report.map(|report| session.report = report).is_some();
        let (reading, project) = current.poll();
        let last = session.reading.replace(reading);
        if last != Some(reading) {
            has_news = true;
            session.failure = project.map(|project| session.send(project, &self.relay, last.is_none())).err();
        }
        if has_news && session.is_answered() {
            (session.news, session.unprinted) = (news::of(session), Some(Instant::now()));
        }
        if session.is_answered() && session.unprinted.take_if(|since| since.elapsed() >= SETTLING).is_some() {
            session.print();
        }
    }

    /// `Reloads` in `page/types.mjs`.
    pub fn news(&self) -> Value {
        let Some(Session { game, save, news, .. }) = &self.session else { return Value::Null };
        json!({ "save": format!("{} {}", game.connection, save.number), "news": news })
    }

    /// The game's reasons for refusing the current source of `path`.
    pub fn refusals(&self, path: &str) -> &[Refusal] {
        let session = self.session.as_ref().filter(|own| own.is_answered() && !own.faults.contains_key(path));
        session.and_then(|session| session.standing(path)).map_or(&[], |standing| &standing.refusals)
    }

    /// Asks the game to apply the reloaded numbers to its running NPCs of the type `path`.
    pub fn retune(&mut self, path: String) -> Result<()> {
        let session = self.session.as_ref().filter(|session| session.game.can_reload);
        let Session { game, edition, .. } = session.ok_or("no game that can reload is linked")?;
        self.relay.deliver(game, Delivery { edition: *edition, retunes: vec![path], ..Delivery::default() });
        Ok(())
    }
}

impl Session {
    fn new(game: Peer) -> Self {
        let (reading, edition, sources, npcs, faults, failure) = Default::default();
        let (save, report, news, unprinted, printed) = Default::default();
        Self {
            game,
            reading,
            edition,
            sources,
            npcs,
            faults,
            failure,
            save,
            report,
            news,
            unprinted,
            printed,
        }
    }

    fn is_answered(&self) -> bool {
        self.report.edition == self.edition
    }

    fn standing(&self, path: &str) -> Option<&Standing> {
        self.report.types.iter().find(|standing| standing.path == path)
    }

    fn send(&mut self, project: &mut Project, relay: &Relay, is_first: bool) {
        let old_faults = std::mem::take(&mut self.faults);
        let (mut changed, mut done) = (BTreeSet::new(), BTreeSet::new());
        // The types that the game is running go first. Compiling them may load more crates, whose charts the second
        // pass sends.
        for is_urgent in [true, false] {
            let mut by_path = BTreeMap::<_, Vec<_>>::new();
            for item in project.all_machines() {
                by_path.entry(project.path_of(item)).or_default().push(item);
            }
            by_path
                .retain(|path, _| (!is_urgent || self.standing(path).is_some()) && done.insert(path.clone()));
            let mut sources = BTreeMap::new();
            for (path, items) in by_path {
                if matches!(project[items[0]].kind, Kind::Npc(_)) {
                    self.npcs.insert(path.clone());
                }
                match source_of(project, &items) {
                    Ok(source) if self.sources.get(&path) != Some(&source) => {
                        _ = sources.insert(path, source)
                    }
                    Ok(_) => changed.extend(old_faults.contains_key(&path).then_some(path)),
                    Err(fault) => _ = self.faults.insert(path, fault),
                }
            }
            changed.extend(sources.keys().cloned());
            self.sources.extend(sources.clone());
            if self.game.can_reload && !sources.is_empty() {
                self.edition += 1;
                relay.deliver(&self.game, Delivery { edition: self.edition, sources, retunes: Vec::new() });
            }
        }
        if !is_first && (!changed.is_empty() || self.faults != old_faults || self.failure.is_some()) {
            let before = self.report.types.clone();
            let refused =
                before.iter().filter(|each| !each.refusals.is_empty()).map(|each| each.path.clone());
            let were_behind = refused.chain(old_faults.into_keys()).collect();
            self.save = Save { number: self.save.number + 1, changed, before, were_behind };
        }
    }

    fn print(&mut self) {
        let lines =
            self.news.iter().map(|news| (news.is_of_one_save().then_some(self.save.number), news.line()));
        let old = std::mem::replace(&mut self.printed, lines.collect());
        for (_, line) in self.printed.iter().filter(|line| !old.contains(line)) {
            _ = print(&format!("{line}\n"));
        }
    }
}

/// The source to send for items that share a path. It is an error if they differ, since a game identifies types by
/// path.
fn source_of(project: &mut Project, namesakes: &[ItemId]) -> std::result::Result<String, Fault> {
    let source = project.reload_source(namesakes[0])?;
    for &other in &namesakes[1..] {
        if project.reload_source(other)? != source {
            let message =
                format!("two items have the path `{}`: rename one to reload it", project.path_of(other));
            return Err(Fault { message, place: project.place_of(other) });
        }
    }
    Ok(source)
}
