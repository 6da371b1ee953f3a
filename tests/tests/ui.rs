//! Each file under `ui/` makes one mistake, beside the message that it must give.
//! `TRYBUILD=overwrite cargo test -p walkon-tests --test ui -- --ignored` rewrites the messages.

use std::path::Path;
use std::{fs, io};

#[test]
#[ignore = "it builds walkon again, so `.ci/run` runs it"]
fn mistakes_give_their_messages() {
    place_scxml_files().unwrap();
    trybuild::TestCases::new().compile_fail("ui/*/*.rs");
}

/// A chart's path is relative to the manifest, which here is the one that trybuild writes.
fn place_scxml_files() -> io::Result<()> {
    let project = Path::new(env!("CARGO_TARGET_TMPDIR")).join("../tests/trybuild/walkon-tests");
    fs::create_dir_all(project.join("scxml"))?;
    for entry in fs::read_dir("ui/scxml")? {
        let entry = entry?;
        if entry.path().extension().is_some_and(|extension| extension == "scxml") {
            fs::copy(entry.path(), project.join("scxml").join(entry.file_name()))?;
        }
    }
    fs::write(project.join("too_large.scxml"), " ".repeat(5 << 20))?;
    fs::write(project.join("too_deep.scxml"), format!("<scxml>\n{}", "<state id='/>'>\n".repeat(100_000)))
}
