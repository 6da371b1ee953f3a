//! Names every random draw after its place in the declaration, and makes sure that no two share a gene.
//!
//! Mutually exclusive draws may share one: the alternatives of a choice, or a variant and its base. So when a variant
//! changes a range, an NPC stays at the same percentile of it.

use proc_macro2::Span;

use crate::syntax::diagnostics::Diagnostics;
use crate::syntax::table::Taken;
use crate::variants::declaration::{Candidates, Component, Filling};
use crate::variants::formula::{Choice, Formula, Name, Piece, Site, Value};
use crate::variants::model::{Gene, GeneKind, GeneTable, Npc};

pub fn table(npc: &Npc, diagnostics: &mut Diagnostics) -> GeneTable {
    let mut namer = Namer { table: GeneTable::default(), taken: Taken::default(), diagnostics };
    if let Some(choice) = &npc.variant_choice {
        namer.choice(&Scope::root(&Name::new("variant".into(), choice.span, &[])), choice, |_, _, ()| {});
    }
    for param in &npc.params {
        let scope = Scope::root(&param.heading.name);
        let values = param.value.all();
        namer.exclusive(values.len(), &|namer, index| namer.value(&scope, values[index]));
    }
    for slot in &npc.slots {
        let scope = Scope::root(&slot.heading.name);
        let fillings = slot.fillings();
        namer.exclusive(fillings.len(), &|namer, index| namer.filling(&scope, fillings[index]));
    }
    let table = namer.table;

    for rule in &npc.requirements {
        rule.requirement.condition.walk(&mut |piece| {
            if let Piece::Chance { span, .. } | Piece::OneOf(Choice { span, .. }) = piece {
                diagnostics
                    .error(*span, "a `require` cannot draw: make this draw a parameter, and use that here");
            }
        });
    }
    table
}

/// The prefix of a gene's name, in its current spelling and in its original one from before any `#[was]` rename.
#[derive(Clone)]
struct Scope {
    name: String,
    original: String,
}

impl Scope {
    fn root(name: &Name) -> Self {
        Self { name: name.text.clone(), original: name.original.clone() }
    }

    fn child(&self, name: &Name) -> Self {
        Self {
            name: format!("{}.{}", self.name, name.text),
            original: format!("{}.{}", self.original, name.original),
        }
    }
}

struct Namer<'a> {
    table: GeneTable,
    /// The current and original names of the draws that can happen in the same spawn as the draw being named.
    taken: Taken,
    diagnostics: &'a mut Diagnostics,
}

impl Namer<'_> {
    fn filling(&mut self, scope: &Scope, filling: &Filling) {
        match &filling.candidates {
            Candidates::One(component) => self.component(scope, component),
            Candidates::OneOf(choice) => self.choice(scope, choice, Self::component),
        }
        if let Some(condition) = &filling.condition {
            // `if` is a keyword, so this segment cannot clash with a field or a label.
            self.formula(&scope.child(&Name::new("if".into(), condition.span, &[])), condition);
        }
    }

    fn component(&mut self, scope: &Scope, component: &Component) {
        for field in &component.fields {
            self.value(&scope.child(&field.name), &field.value);
        }
    }

    fn value(&mut self, scope: &Scope, value: &Value) {
        match value {
            Value::Range(range) => self.claim(range.site, scope, GeneKind::Range, range.low.span),
            Value::List(from) if !from.is_unique => {
                self.claim(from.site, scope, GeneKind::Element, from.list.span)
            }
            Value::List(_) | Value::Formula(_) | Value::Given(_) => {}
        }
        for formula in value.formulas() {
            self.formula(scope, formula);
        }
    }

    fn formula(&mut self, scope: &Scope, formula: &Formula) {
        for piece in &formula.pieces {
            match piece {
                Piece::Token(_) | Piece::Variable(_) | Piece::Duration(..) => {}
                Piece::Group(_, inner) => self.formula(scope, inner),
                Piece::OneOf(choice) => self.choice(scope, choice, Self::formula),
                Piece::Chance { site, span, label, probability } => {
                    let labelled = label.as_ref().map(|label| scope.child(label));
                    self.claim(*site, labelled.as_ref().unwrap_or(scope), GeneKind::Chance, *span);
                    self.formula(scope, probability);
                }
            }
        }
    }

    fn choice<T>(&mut self, scope: &Scope, choice: &Choice<T>, outcome: fn(&mut Self, &Scope, &T)) {
        self.table.set_name(choice.site, &scope.name);
        for alternative in &choice.alternatives {
            let name = &alternative.name;
            self.claim(alternative.site, &scope.child(name), GeneKind::Alternative, name.span);
            self.formula(scope, &alternative.weight);
        }
        let alternatives = &choice.alternatives;
        self.exclusive(alternatives.len(), &|namer, index| {
            outcome(namer, scope, &alternatives[index].outcome)
        });
    }

    /// Names the draws of `count` branches, of which an NPC takes only one.
    fn exclusive(&mut self, count: usize, name_branch: &dyn Fn(&mut Self, usize)) {
        let before = self.taken.clone();
        let mut after = before.clone();
        for index in 0..count {
            name_branch(self, index);
            for name in self.taken.keys() {
                after.add(name, ());
            }
            self.taken = before.clone();
        }
        self.taken = after;
    }

    fn claim(&mut self, site: Site, scope: &Scope, kind: GeneKind, span: Span) {
        let Scope { name, original } = scope;
        if let Some(shared) = [name, original].iter().find(|name| self.taken.contains(name)) {
            let remedy = match kind {
                GeneKind::Chance => Some("give this one a label, as in `chance(lucky: 0.1)`"),
                GeneKind::Alternative => Some("give this one a label, as in `Other: 1 => ..`"),
                // A range or an element can clash only if its name is a duplicate, and that has been reported.
                GeneKind::Range | GeneKind::Element if self.diagnostics.error_count() > 0 => None,
                GeneKind::Range | GeneKind::Element => Some("rename one of them"),
            };
            if let Some(remedy) = remedy {
                self.diagnostics.error(span, format!("another draw is already called `{shared}`: {remedy}"));
            }
        }
        self.taken.add(name, ());
        self.taken.add(original, ());
        self.table.set_name(site, name);
        self.table.genes.add(name, Gene { name: name.clone(), original_name: original.clone(), kind });
    }
}
