//! `#[derive(Plain)]`, which implements the unsafe trait only after checking the type's `repr`:
//!
//! ```text
//! unsafe impl Plain for Point {
//!     fn read(bytes: &[u8]) -> Option<Self> { Some(Self { x: <i32 as Plain>::read(&bytes[offset_of!(Self, x)..])? }) }
//! }
//! ```

use proc_macro2::{Ident, TokenStream};
use quote::quote;
use syn::ext::IdentExt;
use syn::{Data, DataEnum, DeriveInput, Error, Fields};

use crate::shared::{Field, docs, fields, private, refuse_generics};

const INTEGERS: [&str; 6] = ["u8", "u16", "u32", "i8", "i16", "i32"];

pub fn derive(input: &DeriveInput) -> syn::Result<TokenStream> {
    refuse_generics(input)?;
    let (ty, refuse) = (&input.ident, |message| Err(Error::new(input.ident.span(), message)));
    let items = match (&input.data, only_repr(input)) {
        (Data::Struct(data), _) if data.fields.is_empty() => {
            return refuse("C has no empty struct: give this one a field");
        }
        (Data::Struct(data), Some(repr)) if repr == "C" => structure(input, &data.fields),
        (Data::Struct(_), _) => return refuse("a plain struct needs `#[repr(C)]`, and no other `repr`"),
        (Data::Enum(data), Some(repr)) if INTEGERS.iter().any(|name| repr == name) => {
            enumeration(input, data, &repr)?
        }
        (Data::Enum(_), _) => {
            return refuse("a plain enum needs a `repr` of at most 32 bits, such as `#[repr(u8)]`");
        }
        (Data::Union(_), _) => return refuse("a union cannot cross to another language"),
    };
    Ok(quote!(#[automatically_derived] unsafe impl ::walkon_export::Plain for #ty { #items }))
}

fn only_repr(input: &DeriveInput) -> Option<Ident> {
    let mut reprs = input.attrs.iter().filter(|attribute| attribute.path().is_ident("repr"));
    reprs.next()?.parse_args().ok().filter(|_| reprs.next().is_none())
}

fn structure(input: &DeriveInput, all: &Fields) -> TokenStream {
    let (private, name, own_docs) = (private(), input.ident.unraw().to_string(), docs(&input.attrs));
    let [mut described, mut read, mut written, mut mended]: [TokenStream; 4] = Default::default();
    for Field { member, name, docs, ty } in fields(all) {
        let (plain, offset) =
            (quote!(<#ty as ::walkon_export::Plain>), quote!(::core::mem::offset_of!(Self, #member)));
        described.extend(quote!(#private::Field::new(#name, #docs, #offset, #plain::describe(types)),));
        read.extend(quote!(#member: #plain::read(&bytes[#offset..])?,));
        written.extend(quote!(#plain::write(&self.#member, &mut bytes[#offset..]);));
        mended.extend(quote!(#plain::mend(&mut bytes[#offset..]);));
    }
    quote! {
        fn describe(types: &mut #private::Types) -> #private::Type {
            let fields = [#described].into();
            types.add(#name, #own_docs, ::core::mem::size_of::<Self>(), #private::Shape::Struct(fields))
        }
        #[inline]
        fn read(bytes: &[::core::primitive::u8]) -> ::core::option::Option<Self> { ::core::option::Option::Some(Self { #read }) }
        #[inline]
        fn write(&self, bytes: &mut [::core::primitive::u8]) { #written }
        #[inline]
        fn mend(bytes: &mut [::core::primitive::u8]) { #mended }
    }
}

fn enumeration(input: &DeriveInput, data: &DataEnum, repr: &Ident) -> syn::Result<TokenStream> {
    let (private, name, own_docs) = (private(), input.ident.unraw().to_string(), docs(&input.attrs));
    let (mut cases, mut variants) = (TokenStream::new(), Vec::new());
    for variant in &data.variants {
        if !matches!(variant.fields, Fields::Unit) {
            return Err(Error::new_spanned(
                &variant.fields,
                "a plain enum has no payloads: for events, derive `Events`",
            ));
        }
        let (variant, name, docs) = (&variant.ident, variant.ident.unraw().to_string(), docs(&variant.attrs));
        cases.extend(
            quote!(#private::Case::new(#name, #docs, Self::#variant as ::core::primitive::i64, [].into()),),
        );
        variants.push(quote!(Self::#variant));
    }
    let Some(first) = variants.first() else {
        return Err(Error::new(input.ident.span(), "a plain enum needs a variant"));
    };
    let (repr, plain) = (quote!(::core::primitive::#repr), quote!(::walkon_export::Plain));
    Ok(quote! {
        fn describe(types: &mut #private::Types) -> #private::Type {
            let shape = #private::Shape::Enum(<#repr as #private::Number>::SCALAR, [#cases].into());
            types.add(#name, #own_docs, ::core::mem::size_of::<Self>(), shape)
        }
        #[inline]
        fn read(bytes: &[::core::primitive::u8]) -> ::core::option::Option<Self> {
            let number = <#repr as #plain>::read(bytes)?;
            #(if number == #variants as #repr { return ::core::option::Option::Some(#variants); })*
            ::core::option::Option::None
        }
        #[inline]
        fn write(&self, bytes: &mut [::core::primitive::u8]) {
            #plain::write(&match self { #(#variants => #variants as #repr),* }, bytes);
        }
        #[inline]
        fn mend(bytes: &mut [::core::primitive::u8]) {
            #plain::write(&<Self as #plain>::read(bytes).unwrap_or(#first), bytes);
        }
    })
}
