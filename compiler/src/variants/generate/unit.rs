//! `Unit`, the input of one NPC's generators, and the names of the NPC's types:
//!
//! ```text
//! GuardParams, GuardVariant::Scout
//! ```

use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};

use super::numbers::Literal;
use crate::syntax::tokens::{generated, named_at, plain};
use crate::variants::model::{Npc, VariantId};
use crate::variants::source::Row;
use crate::variants::tunables::{self, Tunable};

/// Everything that the generators read about one NPC. It does not change while code is generated.
pub struct Unit<'a> {
    pub npc: &'a Npc,
    pub walkon: &'a TokenStream,
    /// The path of the runtime's hidden support for this macro.
    pub support: TokenStream,
    pub name: &'a Ident,
    pub params_type: Ident,
    pub variant_type: Ident,
    pub tunables: Vec<Tunable<'a>>,
    /// `source` and `literals` are filled only in a build that can hot-reload.
    pub source: Option<&'a [Row]>,
    pub literals: Vec<Literal<'a>>,
}

impl<'a> Unit<'a> {
    pub fn new(npc: &'a Npc, walkon: &'a TokenStream) -> Self {
        Self {
            npc,
            walkon,
            support: quote!(#walkon::__private::npc),
            name: &npc.header.name,
            params_type: companion(npc, "Params"),
            variant_type: companion(npc, "Variant"),
            tunables: tunables::list(npc),
            source: None,
            literals: Vec::new(),
        }
    }

    pub fn variant_path(&self, variant: VariantId) -> TokenStream {
        let (ty, name) = (&self.variant_type, generated(&self.npc.variants[variant.0].ident));
        quote!(#ty::#name)
    }
}

/// The name of a generated type: the NPC's name followed by `suffix`, as in `GuardParams`.
pub fn companion(npc: &Npc, suffix: &str) -> Ident {
    let name = &npc.header.name;
    format_ident!("{}{suffix}", plain(name), span = named_at(name.span()))
}
