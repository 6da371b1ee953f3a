//! The texts by which elements are bound. Programs spell them, so they never change.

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

/// Its `src` or its text, with the `href` of any text that it includes.
pub fn of_script(script: Element) -> String {
    let mut text = script.attribute("src").unwrap_or_default().to_owned() + &script.text();
    text.extend(script.all_children().iter().filter_map(|include| include.attribute("href")));
    text
}

/// The name of what it starts, if it has any.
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

/// As in `send eventexpr=next target=door`. Attributes are sorted, since editors reorder them.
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

/// Whether an element in another namespace is an editor's note, and no action.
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
