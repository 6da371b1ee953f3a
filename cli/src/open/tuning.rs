//! Finds and edits the tuning files in a machine's package. Their keys are not checked here: only the game knows the
//! valid names, and it checks them when it loads a file.

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::{Value, json};
use syn::ext::IdentExt;
use toml_edit::{DocumentMut, Item, Key, Table, TableLike};

use super::bench::{get, version};
use super::history::{FileChange, clash, read};
use crate::Result;
use crate::project::{ItemId, Project};
use crate::source::shown;

const TABLES: [&str; 7] = ["version", "params", "chances", "weights", "variants", "components", "data"];

/// Deep enough to find `assets/npcs/guard.toml`.
const FOLDER_DEPTH: usize = 2;

fn package_folder(project: &Project, item: ItemId) -> &Path {
    project.modules[project.call_of(item).scope].package.folder()
}

/// Adds each tuning file under `folder` to `found`, with its text.
fn find(folder: &Path, depth: usize, found: &mut Vec<(PathBuf, String, DocumentMut)>) {
    let mut paths =
        Vec::from_iter(fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path()));
    paths.sort();
    for path in paths {
        let is_hidden = path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."));
        if path.extension().is_some_and(|extension| extension == "toml") {
            let Ok(text) = fs::read_to_string(&path) else { continue };
            let is_tuning =
                |file: &DocumentMut| !file.is_empty() && file.iter().all(|(key, _)| TABLES.contains(&key));
            found.extend(text.parse().ok().filter(is_tuning).map(|file| (path, text, file)));
        } else if depth > 0
            && !is_hidden
            && path.is_dir()
            && !["CACHEDIR.TAG", "Cargo.toml"].iter().any(|name| path.join(name).exists())
        {
            find(&path, depth - 1, found);
        }
    }
}

fn files(project: &Project, item: ItemId) -> Vec<(PathBuf, String, DocumentMut)> {
    let mut found = Vec::new();
    find(package_folder(project, item), FOLDER_DEPTH, &mut found);
    found
}

pub fn list(project: &Project, item: ItemId) -> Value {
    let files = files(project, item).into_iter().map(|(path, text, file)| {
        let mut entries = Vec::new();
        flatten(file.as_table(), "", &mut entries);
        entries.retain(|(key, _)| key != "version");
        json!({ "file": shown(&path), "version": version(text), "entries": entries })
    });
    files.collect()
}

/// The tuning files in which some segment of a key is `name`.
pub fn naming(project: &Project, item: ItemId, name: &str) -> Vec<String> {
    let files = files(project, item).into_iter().filter(|(_, _, file)| {
        let mut entries = Vec::new();
        flatten(file.as_table(), "", &mut entries);
        entries.iter().any(|(key, _)| key.split(['.', '"']).skip(1).any(|part| part == name))
    });
    files.map(|(path, ..)| shown(&path)).collect()
}

fn flatten(table: &Table, prefix: &str, entries: &mut Vec<(String, String)>) {
    for (key, item) in table {
        let key = format!("{prefix}{}", Key::new(key).display_repr());
        match item {
            Item::Table(inner) => flatten(inner, &format!("{key}."), entries),
            Item::Value(value) => entries.push((key, value.clone().decorated("", "").to_string())),
            _ => {}
        }
    }
}

/// Sets a key, or removes it if the value is empty. If the request names no file, creates one named after the machine.
pub fn change(project: &Project, item: ItemId, request: &Value) -> Result<FileChange> {
    let (name, key, value): (Option<String>, String, String) =
        (get(request, "file")?, get(request, "key")?, get(request, "value")?);
    let (path, old, mut file) = match name {
        Some(name) => {
            let found = files(project, item).into_iter().find(|(path, ..)| shown(path) == name);
            let (path, text, file) = found.ok_or_else(|| format!("`{name}` is not a tuning file"))?;
            if request["version"] != version(&text) {
                return Err(clash(&path));
            }
            (path, Some(text), file)
        }
        None => {
            let path = package_folder(project, item)
                .join(format!("{}.tuning.toml", project[item].name.unraw().to_string().to_lowercase()));
            if read(&path)?.is_some() {
                return Err(format!("`{}` is there already", shown(&path)));
            }
            (path, None, DocumentMut::from(Table::from_iter([("version", 1)])))
        }
    };

    let keys =
        Key::parse(key.trim()).map_err(|error| format!("`{key}` is not a key: {}", error.message()))?;
    let Some((last, tables)) = keys
        .split_last()
        .filter(|(_, tables)| tables.first().is_some_and(|first| TABLES[1..].contains(&first.get())))
    else {
        return Err(format!("a key begins with one of {}, as in `params.sight`", TABLES[1..].join(", ")));
    };
    let mut table: &mut dyn TableLike = file.as_table_mut();
    for key in tables {
        let mut new = Table::new();
        new.set_implicit(true);
        table = table
            .entry(key)
            .or_insert(Item::Table(new))
            .as_table_like_mut()
            .ok_or_else(|| format!("`{}` is a value, and holds no keys", key.get()))?;
    }
    if table.get(last).is_some_and(|old| !old.is_value()) {
        return Err(format!("`{}` is a table: name one of its keys", key.trim()));
    }
    if value.trim().is_empty() {
        table.remove(last);
    } else {
        let is_time = walkon_compiler::tool::duration(&value).is_some();
        let parsed = if is_time { Ok(value.trim().into()) } else { value.trim().parse::<toml_edit::Value>() };
        let mut new = parsed.map_err(|error| format!("`{value}` is not a value: {}", error.message()))?;
        match table.get_mut(last).and_then(Item::as_value_mut) {
            Some(old) => {
                *new.decor_mut() = old.decor().clone();
                *old = new;
            }
            None => _ = table.insert(last, Item::Value(new)),
        }
    }
    // The TOML printer drops a byte order mark and the file's line ends, so they are restored here.
    let (text, was) = (file.to_string().replace("\r\n", "\n"), old.as_deref().unwrap_or_default());
    let mark = if was.starts_with('\u{feff}') { "\u{feff}" } else { "" };
    let text = if was.contains("\r\n") { text.replace('\n', "\r\n") } else { text };
    Ok(FileChange { path, old, new: Some(format!("{mark}{text}")) })
}
