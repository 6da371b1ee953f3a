//! The options that say where a command's results go.

use clap::{Arg, ArgMatches};
use std::io::Write;
use std::path::{Path, PathBuf};
use walkon_lab::report::Report;

use super::Result;
use super::arguments::{file, flag};

pub struct Output {
    json: bool,
    csv: Option<PathBuf>,
    html: Option<PathBuf>,
}

impl Output {
    pub fn arguments() -> [Arg; 3] {
        [
            flag("json").help("Print JSON instead of tables"),
            file("csv").help("Also write the figures as CSV"),
            file("html").help("Also write a report with plots, as one HTML page"),
        ]
    }

    /// Call it before the work, so that a mistyped path does not cost a run.
    pub fn new(arguments: &ArgMatches) -> Result<Self> {
        let [csv, html] = ["csv", "html"].map(|name| arguments.get_one::<PathBuf>(name).cloned());
        if let Some(path) = csv.as_ref().filter(|_| csv == html) {
            return Err(format!("--csv and --html both name {}", path.display()).into());
        }
        csv.iter().chain(&html).try_for_each(|path| check_place(path))?;
        Ok(Self { json: arguments.get_flag("json"), csv, html })
    }

    /// Whether anybody will see more of a report than its CSV.
    pub fn shows_report(&self) -> bool {
        !self.json || self.html.is_some()
    }

    /// Prints `report`, or else `json`, and writes the files. One failure does not stop the rest.
    pub fn write(&self, out: &mut dyn Write, report: &Report, json: &str) -> Result {
        let csv = self.csv.iter().try_for_each(|path| report.save_csv(path));
        let html = self.html.iter().try_for_each(|path| report.save_html(path));
        let printed = if self.json { writeln!(out, "{json}") } else { write!(out, "{report}") };
        Ok(csv.and(html).and(printed)?)
    }
}

pub fn check_place(path: &Path) -> Result {
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty());
    let fault = match folder {
        _ if path.is_dir() => "it is a folder".into(),
        Some(folder) if !folder.is_dir() => format!("there is no folder {}", folder.display()),
        _ => return Ok(()),
    };
    Err(format!("cannot write {}: {fault}", path.display()).into())
}
