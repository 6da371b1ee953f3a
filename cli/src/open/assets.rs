//! The workbench page's files, served under their paths in the repository so that its imports work without a build
//! step.

macro_rules! files {
    ($($name:literal),+ $(,)?) => { &[$(($name, include_str!(concat!("../../page/", $name)))),+] };
}

const FILES: &[(&str, &str)] = files![
    "board.mjs",
    "canvas.mjs",
    "controls.mjs",
    "edit.mjs",
    "folding.mjs",
    "form.mjs",
    "gestures.mjs",
    "items.mjs",
    "library.mjs",
    "live-change.mjs",
    "live-footer.mjs",
    "live-link.mjs",
    "live-panel.mjs",
    "live-part.mjs",
    "live-patch.mjs",
    "live-watch.mjs",
    "live.css",
    "live.mjs",
    "main.mjs",
    "reloads.mjs",
    "shell.mjs",
    "simulate.mjs",
    "suggest.mjs",
    "templates.mjs",
    "tuning.mjs",
    "workbench.css",
];

/// The media type and the text of the file at `path`.
pub fn file(path: &str) -> Option<(&'static str, &'static str)> {
    let text = match (path.strip_prefix("/cli/page/"), path.strip_prefix("/inspector/")) {
        (Some(name), _) => FILES.iter().find(|(known, _)| *known == name)?.1,
        (_, Some(path)) => walkon_inspector::__file(path)?,
        _ if path == "/" => {
            return Some(("text/html; charset=utf-8", include_str!("../../page/workbench.html")));
        }
        _ => return None,
    };
    let kind = match path.rsplit('.').next() {
        Some("css") => "text/css; charset=utf-8",
        Some("js" | "mjs") => "text/javascript; charset=utf-8",
        _ => "text/plain; charset=utf-8",
    };
    Some((kind, text))
}
