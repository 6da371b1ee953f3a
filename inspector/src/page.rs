//! Puts the page's markup, style, code and data into one file.

use crate::json::Json;

macro_rules! modules {
    ($($name:literal),+) => { [$(include_str!(concat!("../page/", $name, ".mjs"))),+] };
}

/// Each comes after those that it imports. They share one scope in the page, so their top-level names must differ.
const MODULES: &[&str] = &modules![
    "dom",
    "labels",
    "changes",
    "graph",
    "layout",
    "drawing",
    "camera",
    "stage",
    "timeline",
    "slots",
    "layers",
    "log",
    "transport",
    "details",
    "replay",
    "behaviour",
    "census",
    "population",
    "main"
];

pub(crate) fn assemble(data: &Json) -> String {
    let lines = MODULES.iter().flat_map(|module| module.lines());
    let code = Vec::from_iter(lines.filter(|line| !line.starts_with("import "))).join("\n");
    format!(
        include_str!("../page/page.html"),
        style = include_str!("../page/page.css"),
        notice = include_str!("../vendor/elkjs/NOTICE"),
        licence = include_str!("../vendor/elkjs/LICENSE.md").replace('&', "&amp;").replace('<', "&lt;"),
        elk = include_str!("../vendor/elkjs/elk.bundled.js"),
        data = data.0,
        code = code,
    )
}
