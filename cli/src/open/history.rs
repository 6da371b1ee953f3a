//! Writes files, with undo and redo. A file is never overwritten if it has changed since the workbench read it.

use std::path::{Path, PathBuf};
use std::{fs, io};

use crate::Result;
use crate::source::{replace, shown};

/// The history is limited because each entry holds whole files.
const MAX_UNDO_STEPS: usize = 500;

pub struct FileChange {
    pub path: PathBuf,
    /// The text before the change. Here and in `new`, `None` means that the file does not exist.
    pub old: Option<String>,
    pub new: Option<String>,
}

pub struct History {
    root: PathBuf,
    pub done: Vec<Vec<FileChange>>,
    pub undone: Vec<Vec<FileChange>>,
}

/// `None` if there is no such file.
pub fn read(path: &Path) -> Result<Option<String>> {
    match fs::read_to_string(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        read => read.map(Some).map_err(|error| format!("cannot read `{}`: {error}", shown(path))),
    }
}

impl History {
    pub fn new(root: PathBuf) -> Self {
        Self { root, done: Vec::new(), undone: Vec::new() }
    }

    pub fn make(&mut self, mut files: Vec<FileChange>) -> Result<()> {
        files.retain(|file| file.old != file.new);
        if !files.is_empty() {
            self.write(&files)?;
            self.done.drain(..self.done.len().saturating_sub(MAX_UNDO_STEPS - 1));
            self.done.push(files);
            self.undone.clear();
        }
        Ok(())
    }

    pub fn undo(&mut self) -> Result<()> {
        let files = reversed(self.done.last().ok_or("there is nothing to undo")?);
        self.write(&files)?;
        self.undone.extend(self.done.pop());
        Ok(())
    }

    pub fn redo(&mut self) -> Result<()> {
        self.write(self.undone.last().ok_or("there is nothing to redo")?)?;
        self.done.extend(self.undone.pop());
        Ok(())
    }

    /// Writes all of `files`, or none of them.
    fn write(&self, files: &[FileChange]) -> Result<()> {
        for FileChange { path, old, .. } in files {
            let real = path
                .canonicalize()
                .ok()
                .or_else(|| path.parent().filter(|_| !path.is_symlink())?.canonicalize().ok());
            if !real.is_some_and(|real| real.starts_with(&self.root)) {
                return Err(format!("`{}` is outside the workspace, so it is not changed", shown(path)));
            }
            if read(path)? != *old {
                return Err(clash(path));
            }
        }
        for (index, FileChange { path, new, .. }) in files.iter().enumerate() {
            if let Err(error) = put(path, new.as_deref()) {
                files[..index].iter().for_each(|file| _ = put(&file.path, file.old.as_deref()));
                return Err(format!("cannot write `{}`: {error}", shown(path)));
            }
        }
        Ok(())
    }
}

pub fn clash(path: &Path) -> String {
    format!("`{}` has been changed elsewhere, so nothing was written", shown(path))
}

fn put(path: &Path, text: Option<&str>) -> io::Result<()> {
    text.map_or_else(|| fs::remove_file(path), |text| replace(path, text))
}

fn reversed(files: &[FileChange]) -> Vec<FileChange> {
    files
        .iter()
        .map(|file| FileChange { path: file.path.clone(), old: file.new.clone(), new: file.old.clone() })
        .collect()
}
