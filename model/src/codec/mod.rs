//! Encodes a chart as one string, and decodes it: numbers and length-prefixed texts, each followed by a space.
//!
//! A string costs rustc nothing, whereas constant tables would make `cargo check` take half as long again. The encoder
//! and the decoder always come from the same release of walkon, so only the version is checked and the format may
//! change freely.

mod parts;
mod text;

use alloc::borrow::Cow;
use alloc::string::{String, ToString};
use alloc::vec::Vec;

use crate::chart::Chart;
use crate::name::{Site, Text};
use text::{Codec, Reader, Writer};

const VERSION: &str = env!("CARGO_PKG_VERSION");

pub fn encode(chart: &Chart) -> String {
    let mut writer = Writer::default();
    writer.text(VERSION);
    chart.write(&mut writer);
    writer.finish()
}

/// Decodes the chart in `text`, giving every part the source position `site`. `None` if another release encoded it.
pub fn decode(text: &str, site: Site) -> Option<Chart> {
    read_chart(&mut Reader::new(text, site, |text| Cow::Owned(text.into())))
}

/// Encodes the captions that follow a chart in a game's binary. `walkon::outline` hands these texts out as
/// `&'static str`, so they cannot be put together at run time.
pub fn encode_captions(chart: &Chart) -> String {
    let mut writer = Writer::default();
    let mut add = |caption: String| {
        if !caption.is_empty() {
            writer.text(&caption);
        }
    };
    for transition in chart.transitions() {
        add(chart.trigger_text(transition));
        add(chart.condition_text(&transition.only_if));
        add(transition.made_by.as_ref().map(ToString::to_string).unwrap_or_default());
        for arm in &transition.arms {
            add(chart.condition_text(&arm.only_if));
        }
    }
    for call in chart.calls() {
        add(chart.condition_text(&call.only_if));
    }
    for state in &chart.states {
        add(state.docs_text());
        add(state.made_by.as_ref().map(ToString::to_string).unwrap_or_default());
    }
    writer.finish()
}

/// A chart decoded from the string in a game's binary, from which it borrows all its text.
#[derive(Clone, Debug, Default)]
pub struct Embedded {
    /// The path of the module that declares it.
    pub module: &'static str,
    pub chart: Chart,
    captions: &'static str,
}

impl Embedded {
    /// Reads a module's path, a space, an [encoded](encode) chart and its [captions](encode_captions).
    pub fn decode(text: &'static str) -> Option<Self> {
        let (module, text) = text.split_once(' ')?;
        let mut reader = Reader::new(text, Site::default(), Cow::Borrowed);
        Some(Self { module, chart: read_chart(&mut reader)?, captions: reader.rest() })
    }

    /// Every text of a trigger, of conditions, of a maker or of a state's docs.
    pub fn captions(&self) -> Vec<&'static str> {
        let (mut reader, mut captions) =
            (Reader::new(self.captions, Site::default(), Cow::Borrowed), Vec::new());
        while let Some(caption) = reader.text() {
            captions.push(caption);
        }
        captions
    }
}

fn read_chart(reader: &mut Reader) -> Option<Chart> {
    if Text::read(reader)? != VERSION {
        return None;
    }
    let mut chart = Chart::read(reader)?;
    chart.link();
    Some(chart)
}
