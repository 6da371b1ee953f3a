//! Keeps a checked-in SVG fresh. The file carries a hash of the graph that it was drawn from, so a
//! check needs no Graphviz, and gives one answer whatever release drew it.

use std::io::{Error, ErrorKind, Result, Write};
use std::path::Path;
use std::process::{Command, Stdio};
use std::string::{String, ToString};
use std::{format, fs, thread};

use super::dot::Dot;

const STAMP: &str = "<svg data-walkon=";

#[inline]
pub(super) fn keep(graph: &Dot, path: &Path) -> Result<()> {
    let at_path = |error: Error| Error::new(error.kind(), format!("{}: {error}", path.display()));
    let graph = graph.to_string();
    let stamp = format!("{STAMP}\"{:016x}\"", fnv1a(&graph));
    let old = match fs::read_to_string(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => String::new(),
        other => other.map_err(at_path)?,
    };
    if old.starts_with(&stamp) {
        return Ok(());
    }
    let problem = if old.trim().is_empty() || old.starts_with(STAMP) {
        let svg = render(&graph).map_err(at_path)?;
        fs::write(path, inline(&svg, &stamp)).map_err(at_path)?;
        "was stale, and has been redrawn: commit it"
    } else {
        "was not drawn by `keep_svg`: remove it, or choose another path"
    };
    Err(at_path(Error::other(problem)))
}

#[inline]
fn render(graph: &str) -> Result<String> {
    let mut command = Command::new("dot");
    command.arg("-Tsvg").stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut dot = command.spawn().map_err(|error| {
        Error::new(
            error.kind(),
            format!("is stale, and Graphviz's `dot` cannot be run to redraw it: {error}"),
        )
    })?;
    let input = dot.stdin.take();
    let output = thread::scope(|scope| {
        // If `dot` stops reading, its status says why.
        scope.spawn(|| input.map(|mut input| input.write_all(graph.as_bytes())));
        dot.wait_with_output()
    })?;
    if !output.status.success() {
        return Err(Error::other(format!(
            "`dot` failed: {}",
            String::from_utf8_lossy(&output.stderr).trim()
        )));
    }
    String::from_utf8(output.stdout).map_err(Error::other)
}

/// Markdown passes HTML through if its first tag has a line to itself and no line is blank.
#[inline]
fn inline(svg: &str, stamp: &str) -> String {
    let (_prologue, svg) = svg.split_once("<svg").unwrap_or_default();
    let (attributes, body) = svg.split_once('>').unwrap_or_default();
    let attributes = attributes.replace(['\r', '\n'], "");
    let mut text = format!("{stamp} style=\"max-width:100%;height:auto\"{attributes}>\n");
    let is_noise = |line: &str| line.is_empty() || line.starts_with("<!--") || line.starts_with("<title>");
    text.extend(body.lines().filter(|line| !is_noise(line)).flat_map(|line| [line, "\n"]));
    text
}

#[inline]
fn fnv1a(text: &str) -> u64 {
    text.bytes()
        .fold(0xcbf2_9ce4_8422_2325, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3))
}
