//! Finds the file, and decodes it as its first bytes or its XML declaration say.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read};
use std::path::Path;
use walkon_model::suggest::nearest;

use super::document::Fault;
use crate::syntax::table::borrowed;

pub const MAX_MEBIBYTES: u64 = 4;

/// The full path and the text of the file at `path`.
pub fn read(path: &Path) -> Result<(String, String), Fault> {
    let unreadable = |error| unreadable(&error, path);
    let full_path = std::path::absolute(path).map_err(unreadable)?;
    // Check before opening, since opening a named pipe would block until it has a writer.
    if !fs::metadata(&full_path).map_err(unreadable)?.is_file() {
        return Err(Fault::of_file("this is not a regular file"));
    }
    let (most, mut bytes) = (MAX_MEBIBYTES << 20, Vec::new());
    let file = File::open(&full_path).map_err(unreadable)?;
    if file.take(most + 1).read_to_end(&mut bytes).map_err(unreadable)? as u64 > most {
        return Err(Fault::of_file(format!("a chart's file can hold at most {MAX_MEBIBYTES} MiB")));
    }
    let full_path = full_path.to_str().ok_or_else(|| Fault::of_file("the crate's path is not Unicode"))?;
    // XML treats both `\r\n` and a lone `\r` as line ends.
    Ok((full_path.to_owned(), decode(&bytes)?.replace("\r\n", "\n").replace('\r', "\n")))
}

fn unreadable(error: &io::Error, path: &Path) -> Fault {
    if error.kind() != ErrorKind::NotFound {
        return Fault::of_file(format!("the file cannot be read: {}", error.kind()));
    }
    let entries = path.parent().and_then(|folder| fs::read_dir(folder).ok()).into_iter().flatten();
    let mut neighbours: Vec<_> =
        entries.filter_map(|entry| entry.ok()?.file_name().into_string().ok()).collect();
    neighbours.sort();
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    Fault::of_file(match nearest(&name, &borrowed(&neighbours)) {
        Some(meant) => format!("there is no such file; did you mean `{meant}`?"),
        None => "there is no such file: give its path from the folder of the crate's Cargo.toml".to_owned(),
    })
}

fn decode(bytes: &[u8]) -> Result<String, Fault> {
    match bytes {
        [0xEF, 0xBB, 0xBF, rest @ ..] => utf8(rest),
        [0xFF, 0xFE, 0, 0, ..] | [0, 0, ..] => Err(unknown_encoding("UTF-32")),
        [0xFF, 0xFE, rest @ ..] | rest @ [_, 0, ..] => utf16(rest, u16::from_le_bytes),
        [0xFE, 0xFF, rest @ ..] | rest @ [0, ..] => utf16(rest, u16::from_be_bytes),
        _ => match declared_encoding(bytes).unwrap_or_default().to_ascii_uppercase().as_str() {
            "ISO-8859-1" | "ISO_8859-1" | "LATIN1" | "LATIN-1" | "WINDOWS-1252" | "CP1252" => {
                Ok(bytes.iter().copied().map(western).collect())
            }
            // Some XML writers declare UTF-16 but save UTF-8.
            "" | "UTF-8" | "UTF8" | "UTF-16" => utf8(bytes),
            _ if bytes.is_ascii() => utf8(bytes),
            other => Err(unknown_encoding(other)),
        },
    }
}

fn unknown_encoding(name: &str) -> Fault {
    Fault::of_file(format!("the file is in {name}: save it as UTF-8"))
}

fn declared_encoding(bytes: &[u8]) -> Option<&str> {
    let declaration = bytes.strip_prefix(b"<?xml")?.split(|&byte| byte == b'>').next()?;
    let (_, rest) = str::from_utf8(declaration).ok()?.split_once("encoding")?;
    rest.split(['"', '\'']).nth(1)
}

fn utf8(bytes: &[u8]) -> Result<String, Fault> {
    str::from_utf8(bytes).map(str::to_owned).map_err(|error| {
        let before = &bytes[..error.valid_up_to()];
        Fault::after(before, "this line is not UTF-8: save the file as UTF-8, or declare its encoding")
    })
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Result<String, Fault> {
    let (pairs, odd) = bytes.as_chunks();
    let text = char::decode_utf16(pairs.iter().copied().map(unit)).collect::<Result<_, _>>().ok();
    text.filter(|_| odd.is_empty()).ok_or_else(|| Fault::of_file("the file starts as UTF-16, but is damaged"))
}

/// Decodes a byte of Windows-1252. Files that declare Latin-1 often use it, with letters in place of control codes.
fn western(byte: u8) -> char {
    const FROM_0X80: &str = "€\u{81}‚ƒ„…†‡ˆ‰Š‹Œ\u{8d}Ž\u{8f}\u{90}‘’“”•–—˜™š›œ\u{9d}žŸ";
    byte.checked_sub(0x80).and_then(|index| FROM_0X80.chars().nth(index.into())).unwrap_or(byte.into())
}
