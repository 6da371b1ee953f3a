//! Lists the context's members that guards and actions can use: its fields and methods, and theirs in turn.
//!
//! Types are matched by the last segment of their path, among the modules that have been read.

use std::collections::HashMap;

use serde_json::{Value, json};
use syn::spanned::Spanned;
use syn::{Attribute, Expr, FnArg, ImplItem, Item, Lit, Meta, Signature, TraitItem, Type, TypeParamBound};

use crate::Result;
use crate::project::{ItemId, Project};
use crate::rewrite::Declaration;

/// How many levels of members are listed: two reach `cx.town.thief`.
const DEPTH: usize = 2;

#[derive(Clone)]
struct Member {
    /// The text after the dot: a field's name, or a method's name with its parameters.
    usage: String,
    /// The field's type, or the method's return type.
    ty: String,
    docs: String,
    /// Whether the method takes `&mut self`, and so cannot be called in a guard.
    mutates: bool,
    /// The names of the types whose members can be chained after this one.
    leads_to: Vec<String>,
}

pub fn of_context(project: &mut Project, item: ItemId) -> Result<Value> {
    let line = Declaration::of(project, item)?.header_line(project, "context").unwrap_or_default();
    let Some((name, ty)) = line.trim_start_matches("context").split_once(':') else { return Ok(json!([])) };
    let mut members = HashMap::new();
    for source in &project.modules.sources {
        syn::parse2::<syn::File>(source.tokens.clone())
            .iter()
            .for_each(|file| collect(&file.items, &mut members));
    }
    let (mut all, types) = (Vec::new(), syn::parse_str(ty).map(|ty| names(&ty)).unwrap_or_default());
    let mut open = vec![(name.trim().to_owned(), types)];
    for _ in 0..DEPTH {
        for (path, types) in std::mem::take(&mut open) {
            for Member { usage, ty, docs, mutates, leads_to } in
                types.iter().filter_map(|ty| members.get(ty)).flatten()
            {
                let text = format!("{path}.{usage}");
                all.push(json!({ "text": text, "type": ty, "docs": docs, "mutates": mutates }));
                open.push((text, leads_to.clone()));
            }
        }
    }
    Ok(Value::Array(all))
}

fn collect(items: &[Item], members: &mut HashMap<String, Vec<Member>>) {
    for item in items {
        let (types, own) = match item {
            Item::Mod(module) => {
                module.content.iter().for_each(|(_, items)| collect(items, members));
                continue;
            }
            Item::Struct(declaration) => {
                (vec![declaration.ident.to_string()], declaration.fields.iter().filter_map(field).collect())
            }
            Item::Impl(block) if block.trait_.is_none() => {
                let methods = block.items.iter().filter_map(|item| match item {
                    ImplItem::Fn(function) => method(&function.sig, &function.attrs),
                    _ => None,
                });
                (names(&block.self_ty), Vec::from_iter(methods))
            }
            Item::Trait(declaration) => {
                let methods = declaration.items.iter().filter_map(|item| match item {
                    TraitItem::Fn(function) => method(&function.sig, &function.attrs),
                    _ => None,
                });
                (vec![declaration.ident.to_string()], methods.collect())
            }
            _ => continue,
        };
        types.into_iter().for_each(|ty| members.entry(ty).or_default().extend(own.iter().cloned()));
    }
}

fn field(field: &syn::Field) -> Option<Member> {
    let (usage, ty) = (field.ident.as_ref()?.to_string(), written(&field.ty));
    Some(Member { usage, ty, docs: docs(&field.attrs), mutates: false, leads_to: names(&field.ty) })
}

fn method(signature: &Signature, attributes: &[Attribute]) -> Option<Member> {
    let mutates = written(signature.receiver()?).contains("mut ");
    let parameters = signature.inputs.iter().filter_map(|input| match input {
        FnArg::Typed(typed) => Some(written(&typed.pat)),
        FnArg::Receiver(_) => None,
    });
    let usage = format!("{}({})", signature.ident, Vec::from_iter(parameters).join(", "));
    let ty = if let syn::ReturnType::Type(_, ty) = &signature.output { written(ty) } else { String::new() };
    Some(Member { usage, ty, docs: docs(attributes), mutates, leads_to: Vec::new() })
}

fn written(node: &impl Spanned) -> String {
    node.span().source_text().unwrap_or_default()
}

/// The first line of the doc comment in `attributes`.
fn docs(attributes: &[Attribute]) -> String {
    let line = attributes.iter().find_map(|attribute| match &attribute.meta {
        Meta::NameValue(syn::MetaNameValue {
            path,
            value: Expr::Lit(syn::ExprLit { lit: Lit::Str(text), .. }),
            ..
        }) if path.is_ident("doc") => Some(text.value()),
        _ => None,
    });
    line.unwrap_or_default().trim().to_owned()
}

fn names(ty: &Type) -> Vec<String> {
    let last = |path: &syn::Path| path.segments.last().map(|segment| segment.ident.to_string());
    let bounds = match ty {
        Type::Path(ty) => return Vec::from_iter(last(&ty.path)),
        Type::Reference(reference) => return names(&reference.elem),
        Type::ImplTrait(ty) => &ty.bounds,
        Type::TraitObject(ty) => &ty.bounds,
        _ => return Vec::new(),
    };
    bounds
        .iter()
        .filter_map(|bound| if let TypeParamBound::Trait(bound) = bound { last(&bound.path) } else { None })
        .collect()
}
