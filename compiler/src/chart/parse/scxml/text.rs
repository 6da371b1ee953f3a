//! The text by which a binding names each kind of element. Users' charts spell these texts out, so they must never
//! change.

use super::document::Element;

pub fn of_action(element: Element) -> String {
    let attribute = |name| element.attribute(name).unwrap_or_default();
    match element.name() {
        _ if !element.is_scxml() => spelt_out(element),
        "script" => of_script(element),
        "assign" => format!("{} = {}", attribute("location"), of_value(element)),
        "foreach" => {
            let index = element.attribute("index").map(|index| format!(", {index}")).unwrap_or_default();
            format!("for {}{index} in {}{}", attribute("item"), attribute("array"), inside(element))
        }
        "invoke" => of_invoke(element).unwrap_or("invoke").to_owned(),
        _ => spelt_out(element),
    }
}

/// The script's `src` and text, followed by the `href` of each file that it includes as text.
pub fn of_script(script: Element) -> String {
    let mut text = script.attribute("src").unwrap_or_default().to_owned() + &script.text();
    text.extend(script.all_children().iter().filter_map(|include| include.attribute("href")));
    text
}

/// The name of an `<invoke>`: its `id`, `src` or `srcexpr`, or else the name of its inline chart.
pub fn of_invoke<'a>(invoke: Element<'a>) -> Option<&'a str> {
    let inline = || invoke.children().flat_map(Element::children).find_map(|scxml| scxml.attribute("name"));
    ["id", "src", "srcexpr"].iter().find_map(|name| invoke.attribute(name)).or_else(inline)
}

/// The data of a `<send>` or a `<donedata>`, as in `x: left, y: top`. It is empty if there is none.
pub fn of_payload(element: Element) -> String {
    let children = element.children().filter_map(|child| match child.name() {
        "param" => Some(format!("{}: {}", child.attribute("name").unwrap_or_default(), of_value(child))),
        "content" => Some(of_value(child)),
        _ => None,
    });
    Vec::from_iter(element.words("namelist").map(str::to_owned).chain(children)).join(", ").trim().to_owned()
}

pub fn of_value(element: Element) -> String {
    let location = element.attribute("location").filter(|_| element.name() == "param");
    element.attribute("expr").or(location).map_or_else(|| element.text() + &inside(element), str::to_owned)
}

/// The element and its attributes, as in `send eventexpr=next target=door`. Editors reorder attributes, so sort them.
fn spelt_out(element: Element) -> String {
    let mut attributes = Vec::from_iter(element.attributes().map(|(name, value)| format!(" {name}={value}")));
    attributes.sort();
    format!("{}{} {}", element.name(), attributes.concat(), element.text().trim()).trim_end().to_owned()
        + &inside(element)
}

fn inside(element: Element) -> String {
    let parts =
        Vec::from_iter(element.all_children().into_iter().filter(|&child| !is_layout(child)).map(of_action));
    if parts.is_empty() { String::new() } else { format!(" {{ {} }}", parts.join("; ")) }
}

/// Whether `element` is an editor's layout data or note in another namespace, and so not an action.
pub fn is_layout(element: Element) -> bool {
    const NAMES: [&str; 14] = [
        "editorinfo",
        "layout",
        "geometry",
        "position",
        "point",
        "points",
        "waypoint",
        "bounds",
        "style",
        "metadata",
        "comment",
        "note",
        "description",
        "documentation",
    ];
    let is_qt = element.namespace().contains("qt.io") || element.namespace().contains("theqtcompany.com");
    !element.is_scxml() && (is_qt || NAMES.contains(&element.name().to_lowercase().as_str()))
}
