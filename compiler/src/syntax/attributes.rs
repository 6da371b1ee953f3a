//! The attributes ahead of an item, sorted by what the macros do with them.

use proc_macro2::{Delimiter, Group, Ident, Span, TokenStream, TokenTree};
use quote::{ToTokens, quote};
use syn::{Error, Result};
use walkon_model::Text;

use super::cfg::Conditions;
use super::cursor::Cursor;
use super::diagnostics::Diagnostics;
use super::expansion::Expansion;
use super::tokens::{Append, generated_at, list, stream};

#[derive(Clone, Default)]
pub struct Attributes {
    /// The `#[doc]` attributes, ready to emit.
    pub docs: TokenStream,
    pub derives: Vec<Derive>,
    /// The former names given by `#[was(..)]`, in written order.
    pub was: Vec<Ident>,
    /// The first `#[cfg]`, whether or not it holds.
    pub cfg: Option<Span>,
    /// Whether a `#[cfg]` leaves the item out.
    pub disabled: bool,
    others: Vec<Attribute>,
}

#[derive(Clone)]
pub struct Derive {
    /// The last segment of `path`.
    pub name: Ident,
    pub path: TokenStream,
}

/// `#[name arguments]`.
#[derive(Clone)]
struct Attribute {
    name: Ident,
    arguments: TokenStream,
}

impl Attribute {
    fn silences_lints(&self) -> bool {
        self.name == "allow" || self.name == "expect"
    }

    /// An `#[expect]` as an `#[allow]`. Copied to several generated items, it would be unfulfilled on most.
    fn without_expectation(&self) -> Self {
        let name =
            if self.name == "expect" { Ident::new("allow", self.name.span()) } else { self.name.clone() };
        Self { name, arguments: self.arguments.clone() }
    }

    fn list(&self) -> Result<Cursor> {
        let mut arguments = Cursor::new(self.arguments.clone(), self.name.span());
        let list = arguments.expect_group(Delimiter::Parenthesis, "`(..)`")?;
        Ok(Cursor::inside(&list))
    }

    /// What stands between the commas of its list.
    fn parts(&self) -> Result<Vec<TokenStream>> {
        self.list()?.list(|list| Ok(list.take_until(|next| next.is_symbol(","))))
    }
}

impl Attributes {
    pub fn parse(input: &mut Cursor, conditions: &mut Conditions) -> Result<Self> {
        let mut attributes = Self::default();
        while input.eat_symbol("#") {
            let brackets = input.expect_group(Delimiter::Bracket, "`[..]`")?;
            attributes.add(Cursor::inside(&brackets), conditions)?;
        }
        Ok(attributes)
    }

    /// Like [`Self::parse`], but a faulty attribute is reported and left out.
    pub fn parse_or_report(input: &mut Cursor, expansion: &mut Expansion) -> Self {
        let mut attributes = Self::default();
        while input.eat_symbol("#") {
            let brackets = input.expect_group(Delimiter::Bracket, "`[..]`");
            if brackets.is_err() {
                // As in `#![..]` and `#derive(..)`.
                input.eat_symbol("!");
                if matches!(input.peek_at(1), Some(TokenTree::Group(list)) if list.delimiter() == Delimiter::Parenthesis)
                    && !input.is_word("pub")
                {
                    input.bump();
                }
                input.eat_group(Delimiter::Bracket).or_else(|| input.eat_group(Delimiter::Parenthesis));
            }
            let added = brackets
                .and_then(|brackets| attributes.add(Cursor::inside(&brackets), &mut expansion.conditions));
            expansion.diagnostics.ok(added);
        }
        attributes
    }

    fn add(&mut self, mut content: Cursor, conditions: &mut Conditions) -> Result<()> {
        if let Some(fragment) = content.eat_group(Delimiter::None) {
            return self.add(Cursor::inside(&fragment), conditions);
        }
        let name = content.name("an attribute")?;
        let arguments = content.take_rest();
        let attribute = Attribute { name, arguments };
        let Attribute { name, arguments } = &attribute;
        match name.to_string().as_str() {
            "doc" => self.docs.add(quote!(#[#name #arguments])),
            "derive" => self.derives.append(&mut attribute.list()?.list(derive)?),
            "was" => self.was.append(&mut attribute.list()?.list(|list| list.name("a former name"))?),
            "cfg" => {
                let [condition] = &attribute.parts()?[..] else {
                    return Err(Error::new(name.span(), "`cfg` takes one condition"));
                };
                self.cfg.get_or_insert(name.span());
                self.disabled |= !conditions.holds(condition.clone());
            }
            "cfg_attr" => {
                let mut parts = attribute.parts()?.into_iter();
                if parts.next().is_some_and(|first| conditions.holds(first)) {
                    for part in parts {
                        self.add(Cursor::new(part, name.span()), conditions)?;
                    }
                }
            }
            _ => self.others.push(attribute),
        }
        Ok(())
    }

    /// Removes `#[name(..)]` and returns its parentheses.
    pub fn take(&mut self, name: &str) -> Option<Result<Group>> {
        let index = self.others.iter().position(|other| other.name == name)?;
        let Attribute { name, arguments } = self.others.remove(index);
        Some(Cursor::new(arguments, name.span()).expect_group(Delimiter::Parenthesis, "`(..)`"))
    }

    /// Whether there is a `#[name(.., option, ..)]`.
    pub fn has_option(&self, name: &str, option: &str) -> bool {
        let has = |parts: Vec<TokenStream>| parts.iter().any(|part| part.to_string() == option);
        self.others.iter().any(|other| other.name == name && other.parts().is_ok_and(has))
    }

    /// Removes `lint`, which rustc does not know, from any `#[allow(..)]` or `#[expect(..)]`, and says
    /// whether that or one of rustc's own lints for unused things was allowed.
    pub fn take_allow(&mut self, lint: &str) -> bool {
        let mut allowed = false;
        self.others.retain_mut(|other| {
            let (true, Ok(mut lints)) = (other.silences_lints(), other.parts()) else {
                return true;
            };
            let covers = |name: &str| [lint, "unused", "dead_code"].contains(&name);
            allowed |= lints.iter().any(|name| covers(&name.to_string()));
            lints.retain(|name| name.to_string() != lint);
            other.arguments = quote!((#(#lints),*));
            lints.iter().any(|name| !name.to_string().starts_with("reason"))
        });
        allowed
    }

    /// What silences lints, for each of the functions that hold the user's code.
    pub fn allows(&self) -> TokenStream {
        self.emit(&|other| other.silences_lints().then(|| other.without_expectation()))
    }

    /// Like `allows`, for a block that becomes one function, where rustc can check an `#[expect]`.
    pub fn allows_and_expects(&self) -> TokenStream {
        self.emit(&|other| other.silences_lints().then(|| other.clone()))
    }

    /// The attributes that mean nothing to the macro, to be passed on to a generated item.
    pub fn others(&self) -> TokenStream {
        self.emit(&|other| Some(other.clone()))
    }

    /// Like `others`, for the struct of a whole chart, NPC or set of rules, whose functions get [`Self::allows`].
    pub fn others_for_whole(&self) -> TokenStream {
        self.emit(&|other| Some(other.without_expectation()))
    }

    fn emit(&self, pick: &dyn Fn(&Attribute) -> Option<Attribute>) -> TokenStream {
        let mut picked = TokenStream::new();
        for other in &self.others {
            if let Some(Attribute { name, arguments }) = pick(other) {
                picked.add(quote!(#[#name #arguments]));
            }
        }
        picked
    }

    /// Reports derives, unknown attributes and `#[was]` where nothing could take them.
    pub fn refuse_others(&self, place: &str, diagnostics: &mut Diagnostics) {
        self.refuse_unknown(place, &|_| None, diagnostics);
        self.refuse_was(place, "put it where the name is declared", diagnostics);
    }

    /// Like `refuse_others`, but accepts `#[was]`. For declarations whose names appear in saves.
    pub fn refuse_others_but_was(&self, place: &str, diagnostics: &mut Diagnostics) {
        let advice = |other: &Attribute| was_for_serde(other.list().ok().filter(|_| other.name == "serde")?);
        self.refuse_unknown(place, &advice, diagnostics);
    }

    pub fn refuse_was(&self, place: &str, advice: &str, diagnostics: &mut Diagnostics) {
        if let Some(former) = self.was.first() {
            diagnostics.error(former.span(), format!("`#[was]` cannot be used on {place}: {advice}"));
        }
    }

    fn refuse_unknown(
        &self,
        place: &str,
        advice: &dyn Fn(&Attribute) -> Option<String>,
        diagnostics: &mut Diagnostics,
    ) {
        for other in &self.others {
            if other.silences_lints() {
                continue;
            }
            let (name, advice) =
                (&other.name, advice(other).map(|advice| format!(": {advice}")).unwrap_or_default());
            diagnostics.error(name.span(), format!("`#[{name}]` cannot be used on {place}{advice}"));
        }
        if let Some(Derive { name, .. }) = self.derives.first() {
            diagnostics.error(name.span(), format!("nothing can be derived for {place}"));
        }
    }

    /// The derive called `name`, if it was asked for.
    pub fn derived(&self, name: &str) -> Option<&Derive> {
        self.derives.iter().find(|derive| derive.name == name)
    }

    /// The names of the derives that the structs inside this one need too.
    pub fn structural_derives(&self) -> Vec<Text> {
        let mut names = Vec::new();
        for derive in &self.derives {
            if is_structural(&derive.name.to_string()) {
                names.push(derive.name.to_string().into());
            }
        }
        names
    }

    /// `#[derive(..)]` with those of the derives whose name `keep` accepts.
    pub fn derive(&self, keep: impl Fn(&str) -> bool) -> TokenStream {
        let mut paths = Vec::new();
        for derive in &self.derives {
            if keep(&derive.name.to_string()) {
                paths.push(derive.path.clone());
            }
        }
        if paths.is_empty() {
            return TokenStream::new();
        }
        quote!(#[derive(#(#paths),*)])
    }

    /// The doc comments that are plain text.
    pub fn doc_lines(&self) -> Vec<Text> {
        let mut lines = Vec::new();
        for token in self.docs.clone() {
            if let TokenTree::Group(attribute) = token
                && let Ok(line) =
                    syn::parse2::<syn::LitStr>(stream(list(attribute.stream()).get(2..).unwrap_or_default()))
            {
                lines.push(line.value().into());
            }
        }
        lines
    }

    /// The user's docs or, so that `missing_docs` has nothing to say, `fallback`.
    pub fn docs_or(&self, fallback: &str) -> TokenStream {
        if self.docs.is_empty() { quote!(#[doc = #fallback]) } else { self.docs.clone() }
    }
}

/// What to write in place of serde's `alias` or `rename`, if `options` have one.
pub fn was_for_serde(mut options: Cursor) -> Option<String> {
    options.take_until(|next| next.is_word("alias") || next.is_word("rename"));
    options.bump()?;
    options.eat_symbol("=");
    let former = options.parse::<syn::LitStr>("a name").and_then(|text| text.parse::<Ident>());
    let former = former.map_or_else(|_| "FormerName".to_owned(), |name| name.to_string());
    Some(format!("to load saves that have a former name, write `#[was({former})]`"))
}

/// Whether deriving `name` for a struct needs it on the struct's fields too.
pub fn is_structural(name: &str) -> bool {
    ["Clone", "Copy", "Debug", "PartialEq", "Eq", "Hash"].contains(&name)
}

fn derive(list: &mut Cursor) -> Result<Derive> {
    let span = list.span();
    let path = list.parse_with("a trait", syn::Path::parse_mod_style)?;
    let name = path.segments.last().map(|segment| segment.ident.clone());
    let name = name.ok_or_else(|| Error::new(span, "expected a trait"))?;
    let mut marked = TokenStream::new();
    for mut token in path.into_token_stream() {
        if !matches!(&token, TokenTree::Ident(word) if word == "$crate") {
            token.set_span(generated_at(token.span()));
        }
        marked.add_tree(token);
    }
    Ok(Derive { name, path: marked })
}
