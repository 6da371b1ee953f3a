//! Replaces the importer when the `scxml` feature is off, and reports that the feature is needed.

use syn::LitStr;

use super::parser::Parser;
use crate::chart::tree::State;
use crate::syntax::cursor::Cursor;

pub fn read(parser: &mut Parser, path: &LitStr, _body: &mut Cursor, _root: &mut State) {
    parser.error(path.span(), "reading SCXML needs walkon's `scxml` feature: turn it on in Cargo.toml");
}
