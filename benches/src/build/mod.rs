//! What charts cost to compile: generated crates, checked and built with cargo.

mod sources;

use std::error::Error;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Instant;

pub use sources::Shape;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// A scratch crate that depends on one library.
pub struct Project {
    folder: PathBuf,
    is_walkon: bool,
}

impl Project {
    /// A crate under `scratch` for `library`, which is `walkon` or `statig`.
    ///
    /// # Errors
    /// If its files cannot be written.
    pub fn new(scratch: &Path, library: &str) -> Result<Self> {
        let (folder, workspace) = (scratch.join(library), Path::new(env!("CARGO_MANIFEST_DIR")).join(".."));
        let is_walkon = library == "walkon";
        let source = if is_walkon {
            format!("{{ path = {:?} }}", workspace.join("runtime"))
        } else {
            "\"0.4\"".to_owned()
        };
        fs::create_dir_all(folder.join("src"))?;
        let manifest = format!(
            "[package]\nname = \"sample\"\nedition = \"2024\"\n[dependencies]\n{library} = {source}\n[workspace]\n"
        );
        fs::write(folder.join("Cargo.toml"), manifest)?;
        fs::copy(workspace.join("Cargo.lock"), folder.join("Cargo.lock"))?;
        Ok(Self { folder, is_walkon })
    }

    /// Runs cargo on `source`, and returns the seconds that it took on one core.
    fn cargo(&self, arguments: &[&str], source: &str) -> Result<f64> {
        fs::write(self.folder.join("src/main.rs"), source)?;
        let mut cargo = Command::new(env!("CARGO"));
        cargo
            .args(arguments)
            .args(["--quiet", "--jobs=1", "--target-dir=target"])
            .current_dir(&self.folder)
            .env("CARGO_INCREMENTAL", "0");
        let start = Instant::now();
        let output = cargo.output()?;
        if !output.status.success() {
            return Err(String::from_utf8_lossy(&output.stderr).into());
        }
        Ok(start.elapsed().as_secs_f64())
    }

    /// The seconds that the dependencies take to build from nothing.
    ///
    /// # Errors
    /// If cargo fails.
    pub fn clean_build(&self) -> Result<f64> {
        fs::remove_dir_all(self.folder.join("target")).ok();
        self.cargo(&["build"], "fn main() {}")
    }

    /// The seconds that `cargo check` takes for a chart: the best of three.
    ///
    /// # Errors
    /// If cargo fails.
    pub fn check(&self, shape: Shape, states: usize) -> Result<f64> {
        let source = if self.is_walkon { sources::walkon(shape, states) } else { sources::statig(states) };
        (0..3).try_fold(f64::INFINITY, |best, _| Ok(best.min(self.cargo(&["check"], &source)?)))
    }

    /// The bytes that a chart adds to a stripped release binary.
    ///
    /// # Errors
    /// If cargo fails.
    pub fn code_size(&self, shape: Shape, states: usize) -> Result<u64> {
        let size = |source: &str| -> Result<u64> {
            self.cargo(&["build", "--release", "--config=profile.release.strip=true"], source)?;
            Ok(fs::metadata(
                self.folder.join(format!("target/release/sample{}", std::env::consts::EXE_SUFFIX)),
            )?
            .len())
        };
        Ok(size(&sources::walkon(shape, states))?.saturating_sub(size("fn main() {}")?))
    }
}
