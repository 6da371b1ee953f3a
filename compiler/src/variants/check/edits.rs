//! Applies each variant's edits, as overrides of the parameters and slots that they name.

use proc_macro2::{Ident, TokenStream};
use syn::{Error, Result};
use walkon_model::suggest::did_you_mean;

use crate::syntax::diagnostics::Diagnostics;
use crate::syntax::lists::List;
use crate::syntax::table::borrowed;
use crate::syntax::tokens::{generated_at, plain};
use crate::variants::declaration::{self, Declaration, Edit, Filling, Heading, Later};
use crate::variants::formula::{Alternative, Choice, Name, Value};
use crate::variants::model::{GeneTable, Npc, Param, Rule, Slot, VariantId, Varied};

pub fn apply(declaration: Declaration, diagnostics: &mut Diagnostics) -> Npc {
    let Declaration { header, params, requirements, layers, variants, skipped_words, has_errors } =
        declaration;
    let mut editor = Editor { skipped_words, ..Editor::default() };
    for declaration::Param { heading, ty, value } in params {
        editor.params.push(Param { heading, ty, value: Varied::new(value) });
    }
    for requirement in requirements {
        editor.rules.push(Rule { requirement, only_in: None });
    }
    for layer in layers {
        for slot in layer.slots {
            editor
                .slots
                .push((editor.layers.len(), Slot { layer: layer.name.clone(), ..declared_slot(slot) }));
        }
        editor.layers.push(layer.name);
    }

    let (mut headings, mut counts, mut alternatives) = (Vec::new(), Vec::new(), Vec::new());
    for Alternative { site, name, weight, outcome } in variants.alternatives {
        for edit in outcome.edits {
            diagnostics.ok(editor.edit(VariantId(headings.len()), edit));
        }
        headings.push(outcome.heading);
        counts.push(outcome.count);
        alternatives.push(Alternative { site, name, weight, outcome: () });
    }
    let variant_choice =
        (!headings.is_empty()).then_some(Choice { site: variants.site, span: variants.span, alternatives });
    if headings.is_empty() {
        let ident = Ident::new("Base", generated_at(header.name.span()));
        headings.push(Heading {
            name: Name::of(&ident, &[]),
            ident,
            docs: TokenStream::new(),
            is_reflected: true,
        });
    }

    let mut slots = Vec::new();
    for (_, slot) in editor.slots {
        slots.push(slot);
    }
    Npc {
        header,
        variants: headings,
        variant_choice,
        counts,
        params: editor.params,
        requirements: editor.rules,
        slots,
        plans: Vec::new(),
        genes: GeneTable::default(),
        has_errors,
    }
}

fn declared_slot(declaration::Slot { heading, filling, later }: declaration::Slot) -> Slot {
    Slot { filling: Varied::new(filling), later, is_added: false, ..added_slot(heading) }
}

fn added_slot(heading: Heading) -> Slot {
    let (filling, later) = (Varied::new(None), Later::default());
    Slot { heading, layer: None, filling, later, is_added: true, kinds: Vec::new(), optional: false }
}

#[derive(Default)]
struct Editor {
    params: Vec<Param>,
    rules: Vec<Rule>,
    layers: Vec<Option<Ident>>,
    /// Each slot with the index of its layer, sorted by that index.
    slots: Vec<(usize, Slot)>,
    skipped_words: Vec<Ident>,
}

impl Editor {
    fn edit(&mut self, variant: VariantId, edit: Edit) -> Result<()> {
        match edit {
            Edit::Set { param, value } => self.set(variant, &param, value),
            Edit::Add { slot, layer } => self.add(variant, slot, layer.as_ref()),
            Edit::Remove { slot } => self.refill(variant, &slot, None),
            Edit::Replace { slot, filling } => self.refill(variant, &slot, Some(filling)),
            Edit::Require(requirement) => {
                self.rules.push(Rule { requirement, only_in: Some(variant) });
                Ok(())
            }
        }
    }

    fn set(&mut self, variant: VariantId, name: &Ident, value: Value) -> Result<()> {
        let text = plain(name);
        if let Some(param) = self.params.iter_mut().find(|param| param.heading.name.text == text) {
            if param.is_given() {
                let message = format!(
                    "`{name}` is given by the game, so no variant can set it: set a parameter that is computed from it"
                );
                return Err(Error::new(name.span(), message));
            }
            return override_once(&mut param.value, variant, name, value);
        }
        if self.skipped_words.contains(name) {
            return Ok(());
        }
        let hint = did_you_mean(&text, &self.params.mapped(&|param| param.heading.name.text.as_str()));
        Err(Error::new(name.span(), format!("there is no parameter `{name}` to set{hint}")))
    }

    fn refill(&mut self, variant: VariantId, name: &Ident, filling: Option<Filling>) -> Result<()> {
        let text = plain(name);
        let mut declared = Vec::new();
        for (_, slot) in &mut self.slots {
            if slot.is_added {
                continue;
            }
            if slot.heading.name.text == text {
                return override_once(&mut slot.filling, variant, name, filling);
            }
            declared.push(slot.heading.name.text.as_str());
        }
        if self.skipped_words.contains(name) {
            return Ok(());
        }
        let mut hint = did_you_mean(&text, &declared);
        if self.slots.iter().any(|(_, slot)| slot.heading.name.text == text) {
            hint = "; it is in no layer, so only the variants that `add` it have it".into();
        }
        let verb = if filling.is_some() { "replace" } else { "remove" };
        Err(Error::new(name.span(), format!("there is no slot `{name}` to {verb}{hint}")))
    }

    fn add(&mut self, variant: VariantId, added: declaration::Slot, layer: Option<&Ident>) -> Result<()> {
        let declaration::Slot { heading, filling, mut later } = added;
        let name = heading.ident.clone();
        let layer = self.layer_index(layer);
        let existing = self.slots.iter().position(|(_, slot)| slot.heading.name.text == heading.name.text);
        let index = existing.unwrap_or_else(|| {
            let own = *layer.as_ref().unwrap_or(&0);
            // A new slot goes last in its layer.
            let index = self.slots.iter().position(|(other, _)| *other > own).unwrap_or(self.slots.len());
            let layer = self.layers.get(own).and_then(Option::clone);
            self.slots.insert(index, (own, Slot { layer, ..added_slot(heading) }));
            index
        });
        let (its_layer, slot) = &mut self.slots[index];
        if !slot.is_added {
            return Err(Error::new(
                name.span(),
                format!("there is already a slot `{name}`: write `replace {name}: ..;`"),
            ));
        }
        slot.later.components.append(&mut later.components);
        slot.later.may_be_empty |= later.may_be_empty;
        override_once(&mut slot.filling, variant, &name, filling)?;
        if layer? != *its_layer {
            let message = format!(
                "another variant adds `{name}` to a different layer: use the same layer, or another name"
            );
            return Err(Error::new(name.span(), message));
        }
        Ok(())
    }

    /// The index of the layer `name`. With no name it is one past the last layer, so the slot goes after all others.
    fn layer_index(&self, name: Option<&Ident>) -> Result<usize> {
        let Some(name) = name.filter(|name| !self.skipped_words.contains(name)) else {
            return Ok(self.layers.len());
        };
        self.layers.iter().position(|layer| layer.as_ref() == Some(name)).ok_or_else(|| {
            let mut known = Vec::new();
            for layer in &self.layers {
                known.extend(layer.as_ref().map(plain));
            }
            let hint = did_you_mean(&plain(name), &borrowed(&known));
            let hint = if hint.is_empty() { format!("; leave out `to {name}`") } else { hint };
            Error::new(name.span(), format!("there is no layer `{name}`{hint}"))
        })
    }
}

fn override_once<T>(varied: &mut Varied<T>, variant: VariantId, name: &Ident, value: T) -> Result<()> {
    if varied.override_in(variant).is_some() {
        return Err(Error::new(
            name.span(),
            format!("this variant already changes `{name}`: keep one of the edits"),
        ));
    }
    varied.overrides.push((variant, value));
    Ok(())
}
