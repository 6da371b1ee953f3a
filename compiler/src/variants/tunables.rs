//! What a tuning can change: every range, chance, weight and literal parameter.
//!
//! A tunable is named like its gene, but its name also includes the alternatives around it, because alternatives share
//! their genes but not their numbers.

use proc_macro2::{TokenStream, TokenTree};
use syn::{Lit, Type};

use super::declaration::{Candidates, Component, Field, Filling, Heading};
use super::formula::{Choice, Formula, Name, Piece, Range, Site, Value};
use super::model::{Npc, Varied};

pub struct Tunable<'a> {
    pub scope: Scope<'a>,
    pub site: Option<Site>,
    pub kind: Kind<'a>,
}

pub enum Kind<'a> {
    Range(&'a Range, Owner<'a>),
    /// A parameter that is set with `= FORMULA`.
    Formula(&'a Formula, &'a Type),
    /// A parameter that comes from a list or from the game, which a tuning file cannot change.
    Fixed,
    Chance(&'a Formula),
    /// A weight, and the name of its choice. That cannot be cut from the weight's path, since a name like `1.5` has a
    /// dot.
    Weight(&'a Formula, String),
}

/// The parameter or field that a range is drawn for, which decides the range's type.
#[derive(Clone, Copy)]
pub enum Owner<'a> {
    Param(&'a Type),
    Field(&'a Component, &'a Field),
}

#[derive(Clone)]
pub struct Scope<'a> {
    /// The dotted path in its current spelling, followed by each spelling that uses a former name.
    pub names: Vec<String>,
    pub variant: Option<&'a Name>,
    pub docs: String,
}

impl<'a> Scope<'a> {
    fn root(name: &Name, variant: Option<&'a Name>) -> Self {
        Self { names: name.spellings(), variant, docs: String::new() }
    }

    fn child(&self, name: &Name) -> Self {
        let mut names = Vec::new();
        for path in &self.names {
            for last in name.spellings() {
                names.push(format!("{path}.{last}"));
            }
        }
        Self { names, variant: self.variant, docs: String::new() }
    }
}

pub fn list(npc: &Npc) -> Vec<Tunable<'_>> {
    let mut tunables = Tunables(Vec::new());
    for param in &npc.params {
        for (scope, value) in cases(npc, &param.heading, &param.value) {
            tunables.value(&Scope { docs: summary(&param.heading), ..scope }, value, Owner::Param(&param.ty));
        }
    }
    for slot in &npc.slots {
        for (scope, filling) in cases(npc, &slot.heading, &slot.filling) {
            if let Some(filling) = filling {
                tunables.filling(&Scope { docs: summary(&slot.heading), ..scope }, filling);
            }
        }
    }
    if let Some(choice) = &npc.variant_choice {
        let root = Scope::root(&Name::new("variant".into(), choice.span, &[]), None);
        for (index, alternative) in choice.alternatives.iter().enumerate() {
            let scope = Scope { docs: summary(&npc.variants[index]), ..root.child(&alternative.name) };
            tunables.push(
                &scope,
                Some(alternative.site),
                Kind::Weight(&alternative.weight, root.names[0].clone()),
            );
            tunables.formula(&root, &alternative.weight);
        }
    }
    tunables.0
}

/// The base and each variant's override.
fn cases<'a, T>(npc: &'a Npc, heading: &Heading, varied: &'a Varied<T>) -> Vec<(Scope<'a>, &'a T)> {
    let mut cases = vec![(Scope::root(&heading.name, None), &varied.base)];
    for (id, value) in &varied.overrides {
        cases.push((Scope::root(&heading.name, Some(&npc.variants[id.0].name)), value));
    }
    cases
}

/// The first paragraph of a doc comment.
fn summary(heading: &Heading) -> String {
    let mut docs = String::new();
    add_strings(heading.docs.clone(), &mut docs);
    let mut lines = Vec::new();
    for line in docs.trim_start().split('\n') {
        if line.trim().is_empty() {
            break;
        }
        lines.push(line.trim());
    }
    lines.join("\n")
}

/// Adds each string in `tokens` to `text`, as a line.
fn add_strings(tokens: TokenStream, text: &mut String) {
    for token in tokens {
        if let TokenTree::Group(group) = token {
            add_strings(group.stream(), text);
        } else if let TokenTree::Literal(literal) = token
            && let Lit::Str(line) = Lit::new(literal)
        {
            *text += &line.value();
            text.push('\n');
        }
    }
}

struct Tunables<'a>(Vec<Tunable<'a>>);

impl<'a> Tunables<'a> {
    fn push(&mut self, scope: &Scope<'a>, site: Option<Site>, kind: Kind<'a>) {
        self.0.push(Tunable { scope: scope.clone(), site, kind });
    }

    fn filling(&mut self, scope: &Scope<'a>, filling: &'a Filling) {
        if let Some(condition) = &filling.condition {
            let inside = scope.child(&Name::new("if".into(), condition.span, &[]));
            // The unlabelled chance in `ears: Ears if chance(0.9)` is named `ears`, not `ears.if`.
            let start = self.0.len();
            self.formula(&inside, condition);
            for tunable in &mut self.0[start..] {
                if tunable.scope.names == inside.names {
                    tunable.scope = scope.clone();
                }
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
            (Value::List(from), _) => self.push(scope, (!from.is_unique).then_some(from.site), Kind::Fixed),
            (Value::Given(_), _) => self.push(scope, None, Kind::Fixed),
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
