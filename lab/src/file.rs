//! Writing a file so that a crash leaves the old contents or the new, never a part.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

/// Writes beside `path` and renames over it. A link is followed, and permissions are kept.
pub(crate) fn write_atomically(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let path = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let old = fs::metadata(&path).ok();
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        // A rename would replace the device or the pipe itself.
        return fs::write(path, bytes);
    }
    let (mut file, draft) = create_beside(&path)?;
    let written = file.write_all(bytes).and_then(|()| file.sync_all());
    drop(file);
    written
        .and_then(|()| old.map_or(Ok(()), |old| fs::set_permissions(&draft, old.permissions())))
        .and_then(|()| fs::rename(&draft, &path))
        .inspect_err(|_| drop(fs::remove_file(&draft)))
}

fn create_beside(path: &Path) -> io::Result<(File, PathBuf)> {
    let mut attempt = 0_u64;
    loop {
        let draft = path.with_file_name(format!(".walkon-{attempt}.tmp"));
        match File::create_new(&draft) {
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => attempt += 1,
            created => return Ok((created?, draft)),
        }
    }
}
