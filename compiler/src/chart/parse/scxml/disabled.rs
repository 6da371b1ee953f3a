//! What stands in for the importer without the `scxml` feature.

use syn::LitStr;

use super::Parser;
use crate::chart::tree::State;
use crate::syntax::cursor::Cursor;

impl Parser<'_> {
    pub(super) fn scxml(&mut self, path: &LitStr, _body: &mut Cursor, _root: &mut State) {
        self.error(path.span(), "reading SCXML needs walkon's `scxml` feature: turn it on in Cargo.toml");
    }
}
