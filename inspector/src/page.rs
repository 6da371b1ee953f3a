//! Puts the page's markup, style, code and data into one file.

use serde_json::Value;

macro_rules! modules {
    ($($name:literal),+) => { [$(include_str!(concat!("../page/", $name, ".mjs"))),+] };
}

/// Each comes after those that it imports. They share one scope in the page, so their top-level names must differ.
const MODULES: &[&str] = &modules![
    "dom",
    "memory",
    "panes",
    "labels",
    "changes",
    "graph",
    "layout",
    "drawing",
    "camera",
    "stage",
    "clock",
    "timeline",
    "slots",
    "layers",
    "log",
    "transport",
    "details",
    "causes",
    "replay",
    "behaviour",
    "census",
    "histograms",
    "population",
    "main"
];

pub(crate) fn assemble(data: &Value) -> String {
    let lines = MODULES.iter().flat_map(|module| module.lines());
    let code = Vec::from_iter(lines.filter(|line| !line.starts_with("import "))).join("\n");
    format!(
        include_str!("../page/page.html"),
        style = include_str!("../page/page.css"),
        notice = include_str!("../vendor/elkjs/NOTICE"),
        licence = include_str!("../vendor/elkjs/LICENSE.md").replace('&', "&amp;").replace('<', "&lt;"),
        elk = include_str!("../vendor/elkjs/elk.bundled.js"),
        // Without `<`, no text can end the script element or open a comment in it.
        data = data.to_string().replace('<', "\\u003c"),
        code = code,
    )
}
