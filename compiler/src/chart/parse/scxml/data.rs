//! Checks that the chart's body has a `let` for every `<data>` in a `<datamodel>`.

use std::collections::{BTreeMap, BTreeSet};

use super::bindings::Need;
use super::document::Element;
use super::importer::Importer;
use super::outline::ROOT;
use super::{stub, text};

/// Every `<data>` becomes chart data: in SCXML too, it lasts as long as the chart wherever it is declared.
pub fn require_all(importer: &mut Importer) {
    let all = importer.outline[ROOT].element.subtree();
    let mut assigned: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for assign in all.iter().filter(|element| element.name() == "assign") {
        assigned.entry(assign.attribute("location")).or_default().extend(assign.attribute("expr"));
    }
    let (mut ids, mut names) = (BTreeSet::new(), BTreeSet::new());
    for &datamodel in all.iter().filter(|element| element.name() == "datamodel") {
        for datum in datamodel.children() {
            let id = match (datum.name(), datum.attribute("id").or(datum.attribute("name"))) {
                ("data", Some(id)) => id,
                ("data", None) => {
                    importer.report.error(datum, "needs an `id`");
                    continue;
                }
                _ => {
                    importer.report.misplaced(datum, datamodel, &["data"]);
                    continue;
                }
            };
            if !ids.insert(id) || importer.bindings.data.contains(id) {
                continue;
            }
            // Two ids may give the same snake_case name, so number the later ones.
            let plain = stub::datum_name(id);
            let numbered = (2..).map(|number| format!("{plain}_{number}"));
            let name = [plain.clone()].into_iter().chain(numbered).find(|name| names.insert(name.clone()));
            if let Some(name) = name.filter(|name| !importer.bindings.data.contains(name)) {
                let later = assigned.get(&Some(id)).map_or(&[][..], Vec::as_slice);
                let stub = stub::datum(&name, first_value(datum).as_deref(), later);
                importer.needs.add(Need::of_line(
                    datum,
                    format!("declares `{id}`, which has no `let`"),
                    stub,
                ));
            }
        }
    }
}

fn first_value(datum: Element) -> Option<String> {
    Some(text::of_value(datum)).filter(|value| !value.trim().is_empty())
}
