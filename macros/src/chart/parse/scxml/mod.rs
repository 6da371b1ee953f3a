//! `chart Door from scxml "charts/door.scxml"`.

use syn::LitStr;

use super::Parser;
use crate::chart::tree::State;
use crate::syntax::cursor::Cursor;

impl Parser<'_> {
    /// Fills `root` from the file at `path`. `body` is empty where the chart ends in `;`.
    pub(super) fn scxml(&mut self, path: &LitStr, _body: &mut Cursor, _root: &mut State) {
        self.error(path.span(), "reading SCXML needs walkon's `scxml` feature: turn it on in Cargo.toml");
    }
}
