//! Handles the workbench page's requests, from the source as it is on disk at that moment.

use std::fmt::Display;
use std::hash::{DefaultHasher, Hasher};
use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::ArgMatches;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use super::current::Current;
use super::history::{FileChange, History, clash};
use super::relay::Relay;
use super::reload::Reloader;
use super::{library, members, simulate, tuning, view};
use crate::Result;
use crate::project::{ItemId, Project};
use crate::rewrite::{self, Outcome};

pub struct Bench {
    root: PathBuf,
    current: Current,
    reloader: Reloader,
    history: History,
}

/// A hash of `text`, to detect that it has changed.
pub fn version(text: impl Display) -> String {
    let mut hasher = DefaultHasher::new();
    hasher.write(text.to_string().as_bytes());
    format!("{:x}", hasher.finish())
}

/// The field `name` of a JSON request.
pub fn get<T: DeserializeOwned>(request: &Value, name: &str) -> Result<T> {
    T::deserialize(&request[name]).map_err(|error| format!("the request's `{name}` is faulty: {error}"))
}

fn machine(project: &Project, request: &Value) -> Result<ItemId> {
    let path: String = get(request, "path")?;
    let found = view::machines(project).into_iter().find(|(_, known)| *known == path);
    found.map(|(item, _)| item).ok_or_else(|| format!("there is no chart or NPC `{path}`"))
}

impl Bench {
    pub fn new(options: ArgMatches, root: PathBuf, relay: Relay) -> Self {
        let (current, reloader) = (Current::new(options, &root), Reloader::new(relay));
        Self { history: History::new(root.clone()), root, current, reloader }
    }

    /// Sends saved changes to the linked game, and collects its reports on them.
    pub fn attend_game(&mut self) {
        self.reloader.attend(&mut self.current);
    }

    /// How long to wait before the next `attend_game`, so that watching files takes at most 5% of the time.
    pub fn rest(&self) -> Duration {
        (self.current.cost_of_looking() * 20).max(Duration::from_millis(20))
    }

    pub fn answer(&mut self, name: &str, request: Value) -> Result<Value> {
        let Self { root, current, reloader, history } = self;
        match name {
            "undo" => return history.undo().map(|()| Value::Null),
            "redo" => return history.redo().map(|()| Value::Null),
            "reloads" => return Ok(reloader.news()),
            "retune" => return reloader.retune(get(&request, "path")?).map(|()| Value::Null),
            _ => {}
        }
        let (project, request) = (current.read()?, &request);
        if name == "view" {
            let open = machine(project, request).ok();
            let refusals = open.map(|item| reloader.refusals(&project.path_of(item))).unwrap_or_default();
            let open = open.map(|item| view::machine(project, item, refusals)).transpose()?;
            let view = json!({
                "machines": view::list(project), "files": view::files(project, root), "open": open,
                "canUndo": !history.done.is_empty(), "canRedo": !history.undone.is_empty(),
            });
            let stamp = version(&view);
            return Ok(if request["known"] == stamp {
                Value::Null
            } else {
                json!({ "stamp": stamp, "view": view })
            });
        }
        match name {
            "source" => view::excerpt(project, &get::<String>(request, "place")?),
            "create" => create(project, history, request),
            "edit" => edit(project, history, request),
            _ => {
                let item = machine(project, request)?;
                match name {
                    "members" => members::of_context(project, item),
                    "simulate" => simulate::answer(project, item, request),
                    "find" => library::find(project, item, root, request),
                    "store" => history
                        .make(vec![library::store(project, item, root, request)?])
                        .map(|()| Value::Null),
                    "tune" => {
                        history.make(vec![tuning::change(project, item, request)?]).map(|()| Value::Null)
                    }
                    _ => Err(format!("there is no call `{name}`")),
                }
            }
        }
    }
}

fn edit(project: &mut Project, history: &mut History, request: &Value) -> Result<Value> {
    let machine = machine(project, request)?;
    let source = &project.call_of(machine).source;
    if request["version"] != version(&source.text) {
        return Err(clash(&source.path));
    }
    let Outcome { files, item, mut note, places, former_name } =
        rewrite::apply(project, machine, get(request, "edit")?)?;
    if let Some(name) = former_name {
        note.extend(
            tuning::naming(project, machine, &name)
                .iter()
                .map(|file| format!("`{file}` still has `{name}`. ")),
        );
    }
    history
        .make(files.into_iter().map(|(source, text)| change(&source.path, &source.text, text)).collect())?;
    Ok(json!({ "item": item, "note": note.trim_end(), "places": places }))
}

fn create(project: &Project, history: &mut History, request: &Value) -> Result<Value> {
    let (file, name): (String, String) = (get(request, "file")?, get(request, "name")?);
    let source = project.modules.sources.iter().find(|source| source.shown == file);
    let source = source.ok_or_else(|| format!("`{file}` is not a module of the project"))?;
    let is_namesake = |&item: &ItemId| {
        project.call_of(item).source.path == source.path && project[item].name == name.trim()
    };
    if project.machines().iter().any(is_namesake) {
        return Err(format!("the name `{name}` is taken in `{file}`"));
    }
    history.make(vec![change(
        &source.path,
        &source.text,
        rewrite::append(source, &name, request["kind"] == "npc")?,
    )])?;
    Ok(Value::Null)
}

fn change(path: &Path, old: &str, new: String) -> FileChange {
    FileChange { path: path.to_owned(), old: Some(old.to_owned()), new: Some(new) }
}
