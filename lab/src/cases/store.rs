//! The library's file: JSON, with each chart written once.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::error::{CaseError, CaseErrorKind};
use super::structure::Graph;
use super::{Case, Library, Scale, Structure, Value};
use crate::file::write_atomically;
use crate::format::Format;
use crate::quote::quoted;

const FORMAT: Format = Format { name: "walkon-cases", version: 1 };

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    format: String,
    version: u32,
    #[serde(default)]
    ranges: BTreeMap<String, (f64, f64)>,
    cases: Vec<StoredCase>,
    #[serde(default)]
    charts: Vec<Graph>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct StoredCase {
    name: String,
    #[serde(default)]
    description: String,
    #[serde(default)]
    descriptors: BTreeMap<String, Value>,
    #[serde(default)]
    behaviours: BTreeSet<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    path: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    usage: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    genes: Option<serde_json::Value>,
    /// A slot, and a position in the file's charts.
    #[serde(default)]
    charts: Vec<(Option<String>, usize)>,
}

impl Library {
    /// The text that [`save`](Self::save) writes.
    #[must_use]
    pub fn to_json(&self) -> String {
        let positions: BTreeMap<_, _> = self.charts.iter().zip(0..).collect();
        let store = |case: &Case| {
            let Case { name, description, descriptors, behaviours, path, usage, genes, charts } =
                case.clone();
            let charts = charts.into_iter().map(|(slot, chart)| (slot, positions[&chart])).collect();
            StoredCase { name, description, descriptors, behaviours, path, usage, genes, charts }
        };
        let ranges = self.descriptors().filter_map(|(name, scale)| match *scale {
            Scale::Declared(low, high) => Some((name.to_owned(), (low, high))),
            _ => None,
        });
        let file = File {
            format: FORMAT.name.to_owned(),
            version: FORMAT.version,
            ranges: ranges.collect(),
            cases: self.cases().iter().map(store).collect(),
            charts: self.charts.iter().map(|chart| chart.0.clone()).collect(),
        };
        serde_json::to_string_pretty(&file).expect("every key is a string") + "\n"
    }

    /// Reads what [`to_json`](Self::to_json) wrote.
    ///
    /// # Errors
    ///
    /// If it is another kind of file, of a newer version, or damaged.
    pub fn from_json(json: &str) -> Result<Self, CaseError> {
        let json = json.trim_start_matches('\u{feff}');
        FORMAT.check_header(json.as_bytes()).map_err(|fault| CaseErrorKind::Format.because(fault))?;
        let damaged =
            |fault: String| CaseErrorKind::Format.because(format!("the library is damaged: {fault}"));
        let file: File = serde_json::from_str(json).map_err(|error| damaged(error.to_string()))?;
        let charts = file.charts.into_iter().map(|graph| Structure::checked(graph).map(Arc::new));
        let shared = charts.collect::<Result<Vec<_>, _>>().map_err(damaged)?;

        let mut library = Self::new();
        file.ranges.into_iter().try_for_each(|(name, (low, high))| library.declare(name, low..=high))?;
        for StoredCase { name, description, descriptors, behaviours, path, usage, genes, charts } in
            file.cases
        {
            let charts = charts.into_iter().map(|(slot, position)| match shared.get(position) {
                Some(chart) => Ok((slot, Arc::clone(chart))),
                None => {
                    Err(damaged(format!("case {} needs chart {position}, which is missing", quoted(&name))))
                }
            });
            let charts = charts.collect::<Result<_, _>>()?;
            library.add(Case { name, description, descriptors, behaviours, path, usage, genes, charts })?;
        }
        Ok(library)
    }

    /// Writes the library, so that a crash leaves the old file or the new.
    ///
    /// # Errors
    ///
    /// If the file cannot be written.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), CaseError> {
        let path = path.as_ref();
        write_atomically(path, self.to_json().as_bytes())
            .map_err(|error| CaseError::io("write", &error).in_file(path))
    }

    /// Reads what [`save`](Self::save) wrote.
    ///
    /// # Errors
    ///
    /// If the file cannot be read, or as for [`from_json`](Self::from_json).
    pub fn load(path: impl AsRef<Path>) -> Result<Self, CaseError> {
        let json = fs::read_to_string(&path).map_err(|error| CaseError::io("read", &error));
        json.and_then(|json| Self::from_json(&json)).map_err(|error| error.in_file(path.as_ref()))
    }
}
