//! `cargo walkon fmt`: [`tokens`] lexes with comments, [`grammar`] finds the items and the Rust in them, [`rustfmt`]
//! formats that Rust, and [`layout`] formats the rest.

mod file;
pub mod grammar;
mod layout;
mod rustfmt;
mod spacing;
pub mod tokens;

use std::io;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::{fs, rc::Rc};

use clap::ArgMatches;

use crate::cargo::Cargo;
use crate::source::{Source, replace, shown};
use crate::{Result, print, project};
use rustfmt::{Rustfmt, Setup};

pub fn run(options: &ArgMatches) -> Result {
    let cargo = &mut Cargo::default();
    let (is_check, is_piped) = (options.get_flag("check"), options.get_flag("stdin"));
    let mut typed = None;
    let sources = if is_piped {
        let text = io::read_to_string(io::stdin())
            .map_err(|error| format!("cannot read standard input: {error}"))?;
        let path = Path::new("<stdin>");
        let whole =
            if options.get_flag("rustfmt") { setup(cargo, path).run(&[], &text)? } else { text.clone() };
        typed = Some(text);
        vec![Rc::new(Source::new(path, whole)?)]
    } else if let Some(paths) = options.get_many::<PathBuf>("PATH") {
        let mut files = Vec::new();
        paths.into_iter().try_for_each(|path| collect(path, &mut files))?;
        files.iter().map(|file| Source::read(file).map(Rc::new)).collect::<Result<_>>()?
    } else {
        project::read_modules(cargo, options)?.sources
    };

    let mut differs = false;
    for (source, text) in sources.iter().zip(format(&sources, cargo)?) {
        let old = typed.as_ref().unwrap_or(&source.text);
        differs |= text != *old;
        if is_check && text != *old {
            let difference = similar::TextDiff::from_lines(old, &text);
            print(&difference.unified_diff().header(&source.shown, &source.shown).to_string())?;
        } else if is_piped && !is_check {
            print(&text)?;
        } else if text != *old {
            replace(&source.path, &text)
                .map_err(|error| format!("cannot write `{}`: {error}", source.shown))?;
        }
    }
    Ok(ExitCode::from(u8::from(is_check && differs)))
}

/// Formats `sources`. Files with the same options share each run of rustfmt.
fn format(sources: &[Rc<Source>], cargo: &mut Cargo) -> Result<Vec<String>> {
    let mut calls = Vec::from_iter(sources.iter().map(|source| file::calls(source)));
    let mut groups: Vec<(Setup, Vec<&mut file::Call>)> = Vec::new();
    for (source, calls) in sources.iter().zip(&mut calls).filter(|(_, calls)| !calls.is_empty()) {
        let setup = setup(cargo, &source.path);
        match groups.iter_mut().find(|(known, _)| *known == setup) {
            Some((_, group)) => group.extend(calls),
            None => groups.push((setup, calls.iter_mut().collect())),
        }
    }
    for (setup, mut calls) in groups {
        file::settle(&mut calls, &mut Rustfmt::new(setup)?)?;
    }
    Ok(sources.iter().zip(&calls).map(|(source, calls)| file::splice(source, calls)).collect())
}

/// The text of `new`, an edit of `old`, with each changed call formatted if it was formatted before the edit.
pub fn follow_edit(old: &Source, new: &Source, cargo: &mut Cargo) -> String {
    let (before, after) = (file::calls(old), file::calls(new));
    let is_matched = before.len() == after.len();
    let changed = before.into_iter().zip(after).filter(|(old, new)| is_matched && old.written != new.written);
    let (mut before, mut after): (Vec<_>, Vec<_>) = changed.unzip();
    // If rustfmt fails or is missing, the edit is kept unformatted.
    let settled = Rustfmt::new(setup(cargo, &old.path)).and_then(|mut rustfmt| {
        file::settle(&mut Vec::from_iter(before.iter_mut().chain(&mut after)), &mut rustfmt)
    });
    let wanted = after.into_iter().zip(before).filter(|(_, old)| settled.is_ok() && old.text == old.written);
    file::splice(new, &Vec::from_iter(wanted.map(|(new, _)| new)))
}

fn setup(cargo: &mut Cargo, file: &Path) -> Setup {
    let file = std::path::absolute(file).unwrap_or_default();
    let has_options =
        |folder: &&Path| ["rustfmt.toml", ".rustfmt.toml"].iter().any(|name| folder.join(name).is_file());
    let folder = file.ancestors().find(has_options).or(file.ancestors().last()).unwrap_or(&file).to_owned();
    Setup {
        folder,
        edition: cargo.package_at(&file).map_or("2024".to_owned(), |package| package.edition.clone()),
    }
}

/// Adds the file `path`, or the Rust files under that folder. Skips hidden entries and cargo's target folders.
fn collect(path: &Path, files: &mut Vec<PathBuf>) -> Result<()> {
    if !path.is_dir() {
        files.push(path.to_owned());
        return Ok(());
    }
    let entries = fs::read_dir(path).and_then(Iterator::collect::<io::Result<Vec<_>>>);
    let mut entries = entries.map_err(|error| format!("cannot read `{}`: {error}", shown(path)))?;
    entries.sort_by_key(fs::DirEntry::file_name);
    for entry in entries.iter().filter(|entry| !entry.file_name().as_encoded_bytes().starts_with(b".")) {
        let (path, is_folder) = (entry.path(), entry.file_type().is_ok_and(|kind| kind.is_dir()));
        let is_source = path.is_file() && path.extension().is_some_and(|extension| extension == "rs");
        if is_source || (is_folder && !path.join("CACHEDIR.TAG").exists()) {
            collect(&path, files)?;
        }
    }
    Ok(())
}
