//! `#[derive(Events)]`, which numbers the variants and lays out their fields one by one:
//!
//! ```text
//! fn read(kind: u32, payload: &mut Cursor<&[u8]>) -> Option<Self> { match kind { 0 => Some(Self::Noise { level: payload.read(u8::CODEC)? }), _ => None } }
//! ```

use proc_macro2::TokenStream;
use quote::{format_ident, quote};
use syn::ext::IdentExt;
use syn::{Data, DeriveInput, Error};

use crate::shared::{Field, docs, fields, private, refuse_generics};

pub fn derive(input: &DeriveInput) -> syn::Result<TokenStream> {
    refuse_generics(input)?;
    let Data::Enum(data) = &input.data else {
        return Err(Error::new(input.ident.span(), "`Events` is for an enum: for a struct, derive `Plain`"));
    };
    let (private, [mut cases, mut reads, mut writes]): (_, [TokenStream; 3]) =
        (private(), Default::default());
    for (kind, variant) in (0_u32..).zip(&data.variants) {
        let [mut described, mut read, mut bound, mut written]: [TokenStream; 4] = Default::default();
        for (index, Field { member, name, docs, ty }) in fields(&variant.fields).into_iter().enumerate() {
            let (local, codec) = (format_ident!("field_{index}"), quote!(<#ty as #private::Value>::CODEC));
            described.extend(quote!(payload.describe(#codec, #name, #docs);));
            read.extend(quote!(#member: payload.read(#codec)?,));
            bound.extend(quote!(#member: #local,));
            written.extend(quote!(payload.write(#codec, #local);));
        }
        let (variant, name, docs) = (&variant.ident, variant.ident.unraw().to_string(), docs(&variant.attrs));
        cases.extend(quote!(#private::variant(types, #name, #docs, #kind, |payload| { #described }),));
        reads.extend(quote!(#kind => ::core::option::Option::Some(Self::#variant { #read }),));
        writes.extend(quote!(Self::#variant { #bound } => { #written #kind }));
    }
    let (ty, name, own_docs) = (&input.ident, input.ident.unraw().to_string(), docs(&input.attrs));
    let (byte, number) = (quote!(::core::primitive::u8), quote!(::core::primitive::u32));
    let this = if data.variants.is_empty() { quote!(*self) } else { quote!(self) };
    Ok(quote! {
        #[automatically_derived]
        impl ::walkon_export::Events for #ty {
            fn describe(types: &mut #private::Types) -> #private::Type {
                let variants = [#cases].into();
                #private::events(types, #name, #own_docs, variants)
            }
            fn read(kind: #number, payload: &mut #private::Cursor<&[#byte]>) -> ::core::option::Option<Self> {
                match kind { #reads _ => ::core::option::Option::None }
            }
            fn write(&self, payload: &mut #private::Cursor<&mut [#byte]>) -> #number {
                match #this { #writes }
            }
        }
    })
}
