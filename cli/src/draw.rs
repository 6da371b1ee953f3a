//! `cargo walkon draw`. The runtime's diagrams need `'static` tables, which a game has as constants, so this leaks
//! them.

use std::rc::Rc;

use clap::ArgMatches;
use syn::ext::IdentExt;
use walkon::__private::npc::{Composition, Filling, Link, Links, Occupant, slot_info};
use walkon::diagram::{Diagram, NpcDiagram};
use walkon::{SlotInfo, Vocabulary};
use walkon_compiler::model::suggest::did_you_mean;
use walkon_compiler::npc::{self, NpcOutline};
use walkon_inspector::Inspector;

use crate::project::{ItemId, Kind, Project};
use crate::{Result, print, report};

pub fn run(options: &ArgMatches) -> Result {
    let [name, format] =
        ["NAME", "format"].map(|id| options.get_one::<String>(id).map_or("", String::as_str));
    let project = &mut Project::load(options)?;
    let item = find(project, name)?;
    let text = match &project[item].kind {
        Kind::Npc(npc) => draw_npc(project, item, &Rc::clone(npc), format)?,
        _ => draw_chart(project, item, format)?,
    };
    print(&text)
}

fn find(project: &Project, name: &str) -> Result<ItemId> {
    let all = project.machines();
    let is_meant = |&item: &ItemId| format!("::{}", project.path_of(item)).ends_with(&format!("::{name}"));
    match Vec::from_iter(all.iter().copied().filter(is_meant))[..] {
        [item] => Ok(item),
        [] => {
            let names = Vec::from_iter(all.iter().map(|&item| project[item].name.to_string()));
            let hint = did_you_mean(name, &Vec::from_iter(names.iter().map(String::as_str)));
            Err(format!("there is no chart or NPC called `{name}`{hint}"))
        }
        ref several => {
            let lines = several
                .iter()
                .map(|&item| format!("\n  {}  {}", project.path_of(item), project.place_of(item)));
            Err(format!(
                "`{name}` may mean any of these, so give more of its path:{}",
                lines.collect::<String>()
            ))
        }
    }
}

/// A chart's outline and vocabulary.
fn compile(project: &mut Project, item: ItemId) -> Result<(&'static str, Vocabulary)> {
    let analysis = project.analysis(item);
    let Some(analysis) = analysis.filter(|analysis| analysis.is_sound()) else {
        return Err(refuse(project, item));
    };
    let [hears, emits, raises] = analysis.vocabulary().map(|names| texts(&names));
    let outline = analysis.outline(&project.modules[project.call_of(item).scope].path).leak();
    Ok((outline, Vocabulary::NONE.hearing(hears).emitting(emits).raising(raises)))
}

fn refuse(project: &Project, item: ItemId) -> String {
    project.messages(project[item].call).iter().for_each(report::Message::show);
    format!("`{}` cannot be drawn", project[item].name)
}

fn draw_chart(project: &mut Project, item: ItemId, format: &str) -> Result<String> {
    let (outline, vocabulary) = compile(project, item)?;
    let diagram = Diagram::__new(outline, vocabulary);
    Ok(match format {
        "dot" => diagram.dot().to_string(),
        "plantuml" => diagram.plantuml().to_string(),
        "scxml" => diagram.scxml().to_string(),
        "html" => page(&project[item].name.unraw().to_string(), &[], &[("", outline)])?,
        _ => diagram.mermaid().to_string(),
    })
}

fn draw_npc(project: &mut Project, item: ItemId, npc: &NpcOutline, format: &str) -> Result<String> {
    if project.messages(project[item].call).iter().any(report::Message::is_error) {
        return Err(refuse(project, item));
    }
    let mut component = |ty: &syn::Path| match project.component(item, ty) {
        Some(chart) => compile(project, chart),
        None => Ok(("", Vocabulary::UNKNOWN)),
    };
    let (mut slots, mut outlines, mut fillings) = (Vec::new(), Vec::new(), Vec::new());
    for slot in &npc.slots {
        let name = text(&slot.name);
        slots.push(slot_info(name, slot.layer.as_deref().map(text), slot.ends_npc));
        for ty in &slot.kinds {
            let (outline, _) = component(ty)?;
            if outline.is_empty() {
                report::warning(&format!(
                    "`{name}` holds a type that is no chart in this source, so its events are not drawn"
                ));
            }
            outlines.push((name, outline));
        }
        for filling in &slot.fillings {
            let occupants = filling.occupants.iter().map(|each| {
                let links = Links {
                    inward: links(&each.inward),
                    outward: links(&each.outward),
                    passes_rest: each.passes_rest,
                };
                Ok(Occupant {
                    name: text(&each.name),
                    vocabulary: component(&each.ty)?.1,
                    event_type: || "",
                    links,
                })
            });
            let (variants, occupants) =
                (filling.variants.clone().leak(), occupants.collect::<Result<Vec<_>>>()?.leak());
            fillings.push(Filling {
                slot: name,
                variants,
                occupants,
                may_be_empty: filling.may_be_empty,
                condition: None,
            });
        }
    }
    let (name, slots) = (text(&npc.name.unraw().to_string()), &*slots.leak());
    let [variants, inputs, outputs] = [&npc.variants, &npc.inputs, &npc.outputs].map(|names| texts(names));
    let diagram =
        NpcDiagram::__new(name, slots, Composition { variants, inputs, outputs, fillings: fillings.leak() });
    Ok(match format {
        "dot" => diagram.dot().to_string(),
        "plantuml" => diagram.plantuml().to_string(),
        "scxml" => {
            return Err(format!("`{name}` is an NPC, and SCXML has only charts: name one of its components"));
        }
        "html" => page(name, slots, &outlines)?,
        _ => diagram.mermaid().to_string(),
    })
}

fn page(name: &str, slots: &[SlotInfo], outlines: &[(&str, &'static str)]) -> Result<String> {
    Inspector::__new(name, slots, outlines).to_html().map_err(|error| error.to_string())
}

fn links(links: &[npc::Link]) -> &'static [Link] {
    let each = |link: &npc::Link| Link {
        from: text(&link.from),
        to: link.to.as_deref().map(text),
        is_total: link.is_total,
    };
    Vec::from_iter(links.iter().map(each)).leak()
}

fn text(text: &str) -> &'static str {
    text.to_owned().leak()
}

fn texts(all: &[String]) -> &'static [&'static str] {
    Vec::from_iter(all.iter().map(|each| text(each))).leak()
}
