//! From bytes to text with plain line ends.

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

use crate::train::TrainError;
use crate::train::TrainErrorKind::Table;

/// The starts of a zip (xlsx, ods) and of an OLE file (xls).
const WORKBOOKS: [&[u8]; 2] = [b"PK\x03\x04", b"\xD0\xCF\x11\xE0"];

pub(super) fn decode(bytes: &[u8]) -> Result<String, TrainError> {
    if WORKBOOKS.iter().any(|start| bytes.starts_with(start)) {
        return Err(Table.because("this is a workbook or an archive: save the sheet as CSV"));
    }
    let (encoding, bom) = Encoding::for_bom(bytes).unwrap_or_else(|| match bytes {
        [1..=255, 0, ..] => (UTF_16LE, 0),
        [0, 1..=255, ..] => (UTF_16BE, 0),
        _ if str::from_utf8(bytes).is_ok() => (UTF_8, 0),
        // Excel's plain "CSV". Another code page would change names, but never a number.
        _ => (WINDOWS_1252, 0),
    });
    let text = encoding.decode_without_bom_handling_and_without_replacement(&bytes[bom..]);
    match text.filter(|text| !text.contains('\0')) {
        Some(text) => {
            let text = text.trim_start_matches('\u{feff}').trim_end_matches('\u{1a}');
            Ok(text.replace("\r\n", "\n").replace('\r', "\n"))
        }
        None => Err(Table.because("this is not text in UTF-8, UTF-16 or Windows-1252")),
    }
}
