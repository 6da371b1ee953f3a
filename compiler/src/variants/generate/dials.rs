//! The table of what a tuning can change: every range, chance, weight and literal parameter.
//!
//! A dial is named like its gene, but also by the alternatives that it lies in, because
//! alternatives share their genes and not their numbers.

use proc_macro2::{TokenStream, TokenTree};
use quote::{quote, quote_spanned};
use syn::{Lit, Type, spanned::Spanned};

use super::Generator;
use crate::syntax::{duration, tokens::generated_at};
use crate::variants::declaration::{Candidates, Component, Field, Filling, Heading};
use crate::variants::formula::{Choice, Distribution, Formula, Name, Piece, Range, Site, Value};
use crate::variants::model::{Npc, Varied};

pub struct Dial<'a> {
    scope: Scope<'a>,
    site: Option<Site>,
    kind: Kind<'a>,
}

enum Kind<'a> {
    Range(&'a Range, Owner<'a>),
    /// A parameter that is given by `=`.
    Formula(&'a Formula, &'a Type),
    Chance(&'a Formula),
    /// With the name of its choice, which its own name does not show if an alternative's has a dot.
    Weight(&'a Formula, String),
}

/// What a range is drawn for, which decides its type.
#[derive(Clone, Copy)]
enum Owner<'a> {
    Param(&'a Type),
    Field(&'a Component, &'a Field),
}

#[derive(Clone)]
struct Scope<'a> {
    /// The path so far, and then its spellings with former names.
    names: Vec<String>,
    variant: Option<&'a Name>,
    docs: String,
}

impl<'a> Scope<'a> {
    fn root(name: &Name, variant: Option<&'a Name>) -> Self {
        Self { names: spellings(name).cloned().collect(), variant, docs: String::new() }
    }

    fn child(&self, name: &Name) -> Self {
        let paths =
            self.names.iter().flat_map(|path| spellings(name).map(move |last| format!("{path}.{last}")));
        Self { names: paths.collect(), variant: self.variant, docs: String::new() }
    }
}

fn spellings(name: &Name) -> impl Iterator<Item = &String> {
    [&name.text].into_iter().chain(&name.former)
}

pub fn list(npc: &Npc) -> Vec<Dial<'_>> {
    let mut dials = Dials(Vec::new());
    for param in &npc.params {
        for (scope, value) in cases(npc, &param.heading, &param.value) {
            dials.value(&Scope { docs: summary(&param.heading), ..scope }, value, Owner::Param(&param.ty));
        }
    }
    for slot in &npc.slots {
        for (scope, filling) in cases(npc, &slot.heading, &slot.filling) {
            if let Some(filling) = filling {
                dials.filling(&Scope { docs: summary(&slot.heading), ..scope }, filling);
            }
        }
    }
    if let Some(choice) = &npc.variant_choice {
        let root = Scope::root(&Name::new("variant".into(), choice.span, &[]), None);
        for (alternative, heading) in choice.alternatives.iter().zip(&npc.variants) {
            let scope = Scope { docs: summary(heading), ..root.child(&alternative.name) };
            dials.push(
                &scope,
                Some(alternative.site),
                Kind::Weight(&alternative.weight, root.names[0].clone()),
            );
            dials.formula(&root, &alternative.weight);
        }
    }
    dials.0
}

/// The base and each variant's override.
fn cases<'a, T>(npc: &'a Npc, heading: &Heading, varied: &'a Varied<T>) -> Vec<(Scope<'a>, &'a T)> {
    let overrides = varied.overrides.iter().map(|(id, value)| (Some(&npc.variants[id.0].name), value));
    let all = [(None, &varied.base)].into_iter().chain(overrides);
    all.map(|(variant, value)| (Scope::root(&heading.name, variant), value)).collect()
}

/// The first paragraph of a doc comment.
fn summary(heading: &Heading) -> String {
    fn strings(tokens: TokenStream) -> Vec<String> {
        let each = tokens.into_iter().flat_map(|token| match token {
            TokenTree::Group(group) => strings(group.stream()),
            TokenTree::Literal(literal) => match Lit::new(literal) {
                Lit::Str(text) => vec![text.value()],
                _ => Vec::new(),
            },
            _ => Vec::new(),
        });
        each.collect()
    }
    let docs = strings(heading.docs.clone()).join("\n");
    let lines = docs.trim_start().lines().map(str::trim).take_while(|line| !line.is_empty());
    lines.collect::<Vec<_>>().join("\n")
}

struct Dials<'a>(Vec<Dial<'a>>);

impl<'a> Dials<'a> {
    fn push(&mut self, scope: &Scope<'a>, site: Option<Site>, kind: Kind<'a>) {
        self.0.push(Dial { scope: scope.clone(), site, kind });
    }

    fn filling(&mut self, scope: &Scope<'a>, filling: &'a Filling) {
        if let Some(condition) = &filling.condition {
            let inside = scope.child(&Name::new("if".into(), condition.span, &[]));
            // A plain `ears: Ears if chance(0.9)` is just `ears`.
            let start = self.0.len();
            self.formula(&inside, condition);
            for dial in self.0[start..].iter_mut().filter(|dial| dial.scope.names == inside.names) {
                dial.scope = scope.clone();
            }
        }
        match &filling.candidates {
            Candidates::One(component) => self.component(scope, component),
            Candidates::OneOf(choice) => self.choice(scope, choice, Self::component),
        }
    }

    fn component(&mut self, scope: &Scope<'a>, component: &'a Component) {
        for field in &component.fields {
            self.value(&scope.child(&field.name), &field.value, Owner::Field(component, field));
        }
    }

    fn value(&mut self, scope: &Scope<'a>, value: &'a Value, owner: Owner<'a>) {
        match (value, owner) {
            (Value::Range(range), _) => self.push(scope, Some(range.site), Kind::Range(range, owner)),
            (Value::Formula(formula), Owner::Param(ty)) => self.push(scope, None, Kind::Formula(formula, ty)),
            (Value::Formula(_), Owner::Field(..)) => {}
        }
        for formula in value.formulas() {
            self.formula(scope, formula);
        }
    }

    fn formula(&mut self, scope: &Scope<'a>, formula: &'a Formula) {
        for piece in &formula.pieces {
            match piece {
                Piece::Token(_) | Piece::Variable(_) | Piece::Duration(..) => {}
                Piece::Group(_, inner) => self.formula(scope, inner),
                Piece::OneOf(choice) => self.choice(scope, choice, Self::formula),
                Piece::Chance { site, label, probability, .. } => {
                    let labelled = label.as_ref().map(|label| scope.child(label));
                    self.push(labelled.as_ref().unwrap_or(scope), Some(*site), Kind::Chance(probability));
                    self.formula(scope, probability);
                }
            }
        }
    }

    fn choice<T>(
        &mut self,
        scope: &Scope<'a>,
        choice: &'a Choice<T>,
        outcome: fn(&mut Self, &Scope<'a>, &'a T),
    ) {
        for (index, alternative) in choice.alternatives.iter().enumerate() {
            let inside = scope.child(&alternative.name);
            let docs = if index == 0 { scope.docs.clone() } else { String::new() };
            let kind = Kind::Weight(&alternative.weight, scope.names[0].clone());
            self.push(&Scope { docs, ..inside.clone() }, Some(alternative.site), kind);
            self.formula(scope, &alternative.weight);
            outcome(self, &inside, &alternative.outcome);
        }
    }
}

impl Generator<'_> {
    /// Where the draw at `site` is in the runtime's tables.
    pub(super) fn site(&self, site: Site) -> TokenStream {
        let (support, gene) = (&self.support, self.npc.genes.position(site));
        let dial = self.dials.iter().position(|dial| dial.site == Some(site)).unwrap_or(usize::MAX);
        quote!(#support::Site { gene: #gene, dial: #dial })
    }

    /// The dial of `formula`, if it is a literal and the whole value of a parameter.
    pub(super) fn constant_dial(&self, formula: &Formula) -> Option<usize> {
        formula.constant()?;
        self.dials
            .iter()
            .position(|dial| matches!(dial.kind, Kind::Formula(own, _) if std::ptr::eq(own, formula)))
    }

    pub(super) fn dial_table(&self) -> TokenStream {
        let support = &self.support;
        let rows = self.dials.iter().map(|Dial { scope, site, kind }| {
            let gene = site.map(|site| self.npc.genes.name(site));
            let alias = gene.filter(|gene| *gene != scope.names[0]).into_iter();
            let (names, variant) = (&scope.names, scope.variant.into_iter().flat_map(spellings));
            let choice = if let Kind::Weight(_, choice) = kind { choice } else { "" };
            let (docs, kind) = (&scope.docs, self.dial_kind(kind));
            quote!(#support::Dial {
                names: &[#(#names,)* #(#alias)*],
                variant: &[#(#variant),*],
                choice: #choice,
                docs: #docs,
                kind: #support::DialKind::#kind,
            })
        });
        quote!(&[#(#rows),*])
    }

    fn dial_kind(&self, kind: &Kind) -> TokenStream {
        let support = &self.support;
        match *kind {
            Kind::Range(range, owner) => {
                let (scalar, inclusive) = (self.scalar(owner), range.inclusive);
                let low = optional(self.amount(&range.low));
                let high = optional(self.amount(&range.high).map(|high| quote!((#high, #inclusive))));
                let shape = shape(&range.distribution);
                let shape = optional(Some(quote!(#support::Shape::#shape)));
                quote!(Range(#scalar, #support::RangeSetting { low: #low, high: #high, shape: #shape }))
            }
            Kind::Formula(formula, ty) => match (self.scalar(Owner::Param(ty)), self.amount(formula)) {
                (scalar, Some(amount)) => quote!(Constant(#scalar, #amount)),
                (_, None) => quote!(Computed),
            },
            Kind::Chance(formula) => call(quote!(Chance), &[formula]),
            Kind::Weight(formula, _) => call(quote!(Weight), &[formula]),
        }
    }

    fn scalar(&self, owner: Owner) -> TokenStream {
        let Self { walkon, support, .. } = self;
        match owner {
            Owner::Param(ty) => quote!(|| #support::Typed::<#ty>(::core::marker::PhantomData).scalar()),
            Owner::Field(Component { ty, .. }, Field { ident, .. }) => {
                let field = quote_spanned! {generated_at(ty.span())=>
                    |component| &mut <#ty as #walkon::Machine>::data_mut(component).#ident
                };
                quote!(|| #support::Typed::of_field(#field).scalar())
            }
        }
    }

    fn amount(&self, formula: &Formula) -> Option<TokenStream> {
        let support = &self.support;
        if let [Piece::Duration(value, span)] = formula.pieces[..] {
            let time = duration::expression(value, span);
            return Some(quote!(#support::Amount::Time(#time)));
        }
        literal(formula).map(|real| quote!(#support::Amount::Real(#real)))
    }
}

fn shape(distribution: &Distribution) -> TokenStream {
    match distribution {
        Distribution::Uniform => quote!(Uniform),
        Distribution::Normal { mean, sd } => call(quote!(Normal), &[mean, sd]),
        Distribution::Triangular { mode } => call(quote!(Triangular), &[mode]),
        Distribution::LogUniform => quote!(LogUniform),
        Distribution::Custom(_) => quote!(Custom),
    }
}

/// `name` applied to each argument's value, where it is a literal.
fn call(name: TokenStream, arguments: &[&Formula]) -> TokenStream {
    let arguments = arguments.iter().map(|formula| optional(literal(formula).map(|real| quote!(#real))));
    quote!(#name(#(#arguments),*))
}

/// The value that a spawn sees, if `formula` is a literal.
fn literal(formula: &Formula) -> Option<f64> {
    let is_single =
        matches!(formula.pieces.last(), Some(Piece::Token(last)) if last.to_string().ends_with("f32"));
    let value = formula.constant().map(|value| if is_single { f64::from(value as f32) } else { value });
    value.filter(|value| value.is_finite())
}

fn optional(value: Option<TokenStream>) -> TokenStream {
    match value {
        Some(value) => quote!(::core::option::Option::Some(#value)),
        None => quote!(::core::option::Option::None),
    }
}
