//! Puts the page's markup, style, code and data into one file.

use serde_json::Value;

macro_rules! modules {
    ($($name:literal),+) => { [$((concat!("page/", $name, ".mjs"), include_str!(concat!("../page/", $name, ".mjs")))),+] };
}

/// Each comes after those that it imports. They share one scope in the page, so their top-level names must differ.
const MODULES: &[(&str, &str)] = &modules![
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

const STYLE: &str = include_str!("../page/page.css");
const ELK: &str = include_str!("../vendor/elkjs/elk.bundled.js");
const NOTICE: &str = include_str!("../vendor/elkjs/NOTICE");
const LICENCE: &str = include_str!("../vendor/elkjs/LICENSE.md");

/// For the workbench, which shares the page's code: the file at this path in the crate.
#[doc(hidden)]
#[must_use]
pub fn __file(path: &str) -> Option<&'static str> {
    let others = [
        ("page/page.css", STYLE),
        ("vendor/elkjs/elk.bundled.js", ELK),
        ("vendor/elkjs/NOTICE", NOTICE),
        ("vendor/elkjs/LICENSE.md", LICENCE),
    ];
    MODULES.iter().chain(&others).find(|(known, _)| *known == path).map(|&(_, text)| text)
}

pub(crate) fn assemble(data: &Value) -> String {
    let lines = MODULES.iter().flat_map(|(_, module)| module.lines());
    let code = Vec::from_iter(lines.filter(|line| !line.starts_with("import "))).join("\n");
    format!(
        include_str!("../page/page.html"),
        style = STYLE,
        notice = NOTICE,
        licence = LICENCE.replace('&', "&amp;").replace('<', "&lt;"),
        elk = ELK,
        // Without `<`, no text can end the script element or open a comment in it.
        data = data.to_string().replace('<', "\\u003c"),
        code = code,
    )
}
