//! Detects changes to files. A file is read only if its modification time or its size suggests a change.

use std::collections::HashMap;
use std::fs;
use std::hash::{DefaultHasher, Hasher};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

/// The coarsest resolution of modification times. Two writes within it can leave a file with the same time.
const GRAIN: Duration = Duration::from_secs(2);

#[derive(Default)]
pub struct Watcher(HashMap<PathBuf, Seen>);

struct Seen {
    /// The file's modification time and size. `None` until the file is older than `GRAIN`, when they become reliable.
    stamp: Option<(SystemTime, u64)>,
    /// The hash of the file's content, or `None` if the file does not exist.
    hash: Option<u64>,
}

impl Watcher {
    /// Starts to watch `path`, unless it is already watched. `text` is the content that the caller has read, if any.
    pub fn add(&mut self, path: &Path, text: Option<&str>) {
        if !self.0.contains_key(path) {
            let hash = text.map(|text| hash(text.as_bytes())).or_else(|| read(path));
            self.0.insert(path.to_owned(), Seen { stamp: None, hash });
        }
    }

    /// Whether any watched file has changed since the last call.
    pub fn has_changed(&mut self) -> bool {
        let (now, mut has_changed) = (SystemTime::now(), false);
        for (path, seen) in &mut self.0 {
            let stamp = fs::metadata(path).and_then(|file| Ok((file.modified()?, file.len()))).ok();
            if stamp.is_some() && stamp == seen.stamp {
                continue;
            }
            let hash = stamp.and_then(|_| read(path));
            has_changed |= hash != seen.hash;
            let is_old =
                |(time, _): &(SystemTime, u64)| now.duration_since(*time).is_ok_and(|age| age > GRAIN);
            *seen = Seen { stamp: stamp.filter(is_old), hash };
        }
        has_changed
    }
}

/// Hashes a file's content. For a folder, hashes the entries that could be cargo targets, ignoring editors' backups.
fn read(path: &Path) -> Option<u64> {
    let Ok(entries) = fs::read_dir(path) else { return fs::read(path).ok().map(|bytes| hash(&bytes)) };
    let paths = entries.filter_map(|entry| Some(entry.ok()?.path()));
    let targets = paths
        .filter(|path| path.extension().is_some_and(|end| end == "rs") || path.join("main.rs").is_file());
    Some(targets.fold(0, |all, path| all ^ hash(path.as_os_str().as_encoded_bytes())))
}

fn hash(bytes: &[u8]) -> u64 {
    let mut hasher = DefaultHasher::new();
    hasher.write(bytes);
    hasher.finish()
}
