//! `<invoke>` in a state: entry and exit blocks, or a sub-chart.

use quote::quote;

use super::bindings::{Invoked, Need, Sort};
use super::document::Element;
use super::importer::Importer;
use super::outline::NodeId;
use super::{content, text};
use crate::chart::tree::{State, Transition, Trigger};

/// Call this after reading `<onentry>` and `<onexit>`: SCXML runs them before it starts or cancels an invocation.
pub fn invoke<'a>(importer: &mut Importer<'_, 'a>, element: Element<'a>, id: NodeId, state: &mut State) {
    let name = text::of_invoke(element).unwrap_or(&importer.outline[id].label);
    let Some(binding) = importer.bindings.get(Sort::Invoke, name) else {
        let need = Need::of_binding(element, Sort::Invoke, name, " { entry {} exit {} }");
        return importer.needs.add(Need { problem: format!("starts `{name}`, which is not bound"), ..need });
    };
    let Invoked { entry, exit, sub_chart } = binding.invoked;
    state.entry.extend(entry);
    state.exit.extend(exit);
    let Some((chart, arguments)) = sub_chart else { return };
    if state.sub_chart.is_some() || !importer.outline[id].children.is_empty() {
        let problem =
            "cannot be a sub-chart, since its state holds other states: bind it to `entry` and `exit` blocks";
        return importer.report.error(element, problem);
    }
    (state.sub_chart, state.sub_chart_arguments) = (Some(chart), arguments);
    let done = format!("done.invoke.{}", element.attribute("id").unwrap_or(name));
    if let Some(done) = importer.events.nearest_heard(&done) {
        let event = importer.events.plain_value(done);
        let action = content::block(importer, quote!(raise!(#event);));
        state.transitions.push(Transition { action, ..Transition::new(importer.span, Trigger::Done(None)) });
    }
}
