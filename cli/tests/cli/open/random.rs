//! Random runs of edits, made both in the source and in a plain tree.

use fastrand::Rng;
use serde_json::{Value, json};

use super::Workbench;

const BEFORE: &str = "\u{feff}// é\nconst  KEPT : &str=\"state S1 {}\" ;\n";
const AFTER: &str = "\nfn  kept( ){ S1::go() } // The end.";

/// The same chart, as people write it.
const LAYOUTS: [&str; 3] = [
    "statechart! {
    chart A {
        // c1
        state S1 {
            after 1ms => S2; // c2
            state S3 { after 2ms => S1; }
        }

        /// c3
        state S2 {}
    }
}",
    "statechart!{chart A{/* c1 */state S1{after 1ms=>S2;/* c2 */\nstate S3{after 2ms=>S1;}}\n/// c3\nstate S2{}}}",
    "statechart! {\n\tchart A\n\t{\n\t\t// c1\n\t\tstate S1\n\t\t{\n\t\t\tafter 1ms => S2; // c2\n\n\n\t\t\tstate S3 { after 2ms => S1;\n}\n\t\t}\n\t\t/// c3\n\t\tstate S2 { } }\n}",
];

#[derive(Clone, Default)]
struct Item {
    /// A state's name, or a transition's trigger.
    name: String,
    /// Empty for a transition.
    kind: &'static str,
    target: String,
    guard: String,
    action: String,
    comment: &'static str,
    children: Vec<Item>,
}

fn state(name: &str, comment: &'static str, children: Vec<Item>) -> Item {
    Item { name: name.to_owned(), kind: "state", comment, children, ..Item::default() }
}

fn timer(number: usize, target: &str, comment: &'static str) -> Item {
    Item { name: format!("after {number}ms"), target: target.to_owned(), comment, ..Item::default() }
}

impl Item {
    fn at(&mut self, path: &[usize]) -> &mut Self {
        path.iter().fold(self, |item, &index| &mut item.children[index])
    }

    fn all(&self, path: Vec<usize>) -> Vec<(Vec<usize>, Self)> {
        let inner = self
            .children
            .iter()
            .enumerate()
            .flat_map(|(index, child)| child.all([&path[..], &[index]].concat()));
        [(path.clone(), self.clone())].into_iter().chain(inner).collect()
    }

    fn states(&self) -> Vec<String> {
        self.all(Vec::new())
            .into_iter()
            .filter(|(_, item)| !item.kind.is_empty())
            .map(|(_, item)| item.name)
            .collect()
    }

    fn change_all(&mut self, change: &dyn Fn(&mut Self)) {
        change(self);
        self.children.iter_mut().for_each(|child| child.change_all(change));
    }

    fn rename(&mut self, old: &str, new: &str) {
        self.change_all(&|item| {
            [&mut item.name, &mut item.target]
                .into_iter()
                .filter(|name| *name == old)
                .for_each(|name| *name = new.to_owned())
        });
    }

    fn describe(&self) -> String {
        let (timers, states): (Vec<_>, Vec<_>) =
            self.children.iter().partition(|child| child.kind.is_empty());
        let timers: String = timers
            .iter()
            .map(|each| {
                format!("{} [{}] {} /{}; ", each.name, each.guard, each.target, !each.action.is_empty())
            })
            .collect();
        format!(
            "{} {} {{ {timers}{}}} ",
            self.kind,
            self.name,
            String::from_iter(states.iter().map(|each| each.describe()))
        )
    }
}

/// The same for what the compiler has made of the source.
fn describe(chart: &Value, index: usize) -> String {
    let (text, list) = (
        |value: &Value| value.as_str().unwrap_or_default().to_owned(),
        |value: &Value| value.as_array().unwrap().clone(),
    );
    let timers = list(&chart["transitions"])
        .into_iter()
        .filter(|each| each["source"] == index && each["role"] == "transition")
        .map(|each| {
            let target =
                &chart["states"][text(&each["arms"][0]["targets"][0])[1..].parse::<usize>().unwrap()]["name"];
            format!(
                "{} [{}] {} /{}; ",
                text(&each["trigger"]),
                text(&each["guards"][0]["text"]),
                text(target),
                !each["action"].is_null()
            )
        });
    let state = &chart["states"][index];
    let states =
        list(&state["children"]).into_iter().map(|child| describe(chart, child.as_u64().unwrap() as usize));
    format!(
        "{} {} {{ {}{}}} ",
        text(&state["keyword"]),
        text(&state["name"]),
        String::from_iter(timers),
        String::from_iter(states)
    )
}

/// Makes one edit in `chart`, and says it as the page would. `number` is new each time.
fn edit(chart: &mut Item, random: &mut Rng, number: usize) -> Option<Value> {
    let all = chart.all(Vec::new());
    let (path, item) = random.choice(&all[1..])?.clone();
    let (holder, holder_item) =
        random.choice(Vec::from_iter(all.iter().filter(|(_, item)| !item.kind.is_empty())))?.clone();
    let (place, target) =
        (random.usize(..=holder_item.children.len()), random.choice(&chart.states()[1..])?.clone());
    let ((&index, parent), at, is_state) =
        (path.split_last()?, [&holder[..], &[place]].concat(), !item.kind.is_empty());
    let set =
        |field: &str, text: &str| Some(json!({ "do": "set", "item": path, "field": field, "text": text }));
    match random.usize(..10) {
        0 => {
            chart.at(&holder).children.insert(place, state(&format!("N{number}x"), "", Vec::new()));
            Some(json!({ "do": "insert", "at": at, "text": format!("state N{number}x {{}}") }))
        }
        1 => {
            let comment = ["", "// typed"][random.usize(..2)];
            chart.at(&holder).children.insert(place, timer(number, &target, comment));
            Some(
                json!({ "do": "insert", "at": at, "text": format!("after {number}ms => {target}; {comment}") }),
            )
        }
        2 if chart.states().len() > item.states().len() + 1 => {
            chart.at(parent).children.remove(index);
            chart.change_all(&|each| each.children.retain(|child| !item.states().contains(&child.target)));
            Some(json!({ "do": "remove", "item": path }))
        }
        3 | 4 if !holder.starts_with(&path) => {
            chart.at(&path).name = "gone".to_owned();
            chart.at(&holder).children.insert(place, item);
            chart.change_all(&|each| each.children.retain(|child| child.name != "gone"));
            Some(json!({ "do": "move", "item": path, "to": at }))
        }
        5 if all.len() < 30 => {
            let (mut copy, names, taken) = (item.clone(), item.states(), chart.states());
            let suffix =
                (2..).find(|suffix| names.iter().all(|name| !taken.contains(&format!("{name}{suffix}"))))?;
            copy.change_all(&|each| {
                [&mut each.name, &mut each.target]
                    .into_iter()
                    .filter(|name| names.contains(name))
                    .for_each(|name| *name += &suffix.to_string())
            });
            chart.at(parent).children.insert(index + 1, copy);
            Some(json!({ "do": "duplicate", "item": path }))
        }
        6 | 7 if is_state => {
            chart.rename(&item.name, &format!("É{number}x"));
            Some(
                json!({ "do": "rename", "item": path, "name": format!("É{number}x"), "keeps_saves": random.bool() }),
            )
        }
        8 if is_state => {
            chart.at(&path).kind = random.choice(["state", "sequence", "select"])?;
            set("kind", chart.at(&path).kind)
        }
        9 if is_state && item.comment != "c3" => set("docs", random.choice(["", "One.", "Two\n\nlines."])?),
        6 => set("target", &target).inspect(|_| chart.at(&path).target = target),
        7 => {
            chart.at(&path).guard = random.choice(["", "near(1, 2)", "a < b"])?.to_owned();
            set("guard", &chart.at(&path).guard)
        }
        8 | 9 if !is_state => {
            chart.at(&path).action =
                random.choice(["", "go();", "go(); // }", "say(\"a\n  b\");\ngo();"])?.to_owned();
            set("action", &chart.at(&path).action)
        }
        _ => None,
    }
}

#[test]
fn any_run_of_edits_gives_the_intended_chart_and_undoing_it_restores_the_bytes() {
    let bench = Workbench::new(&[]);
    for seed in 0..std::env::var("WALKON_EDIT_RUNS").map_or(6, |runs| runs.parse().unwrap()) {
        let ends = |text: &str| text.replace('\n', if seed % 2 == 0 { "\n" } else { "\r\n" });
        let mut texts = vec![ends(&format!("{BEFORE}{}{AFTER}", LAYOUTS[seed % 3]))];
        bench.project.write("src/lib.rs", &texts[0]);
        let first = state("S1", "c1", vec![timer(1, "S2", "c2"), state("S3", "", vec![timer(2, "S1", "")])]);
        let (mut chart, mut random) =
            (state("A", "", vec![first, state("S2", "c3", Vec::new())]), Rng::with_seed(seed as u64));
        for number in 10..40 {
            let Some(edit) = edit(&mut chart, &mut random, number) else { continue };
            let outcome = bench.edit("A", edit.clone());
            let (text, last) = (bench.source(), &texts[texts.len() - 1]);
            let story = format!("seed {seed}: {edit}\n{last}\n{text}");
            assert_eq!(outcome.err(), None, "{story}");
            assert_eq!(describe(&bench.view("A")["chart"], 0), chart.describe(), "{story}");
            assert!(text.starts_with(&ends(BEFORE)) && text.ends_with(&ends(AFTER)), "{story}");
            assert_eq!(text, ends(&text.replace("\r\n", "\n")), "{story}");
            let items = chart.all(Vec::new());
            for comment in ["c1", "c2", "c3", "// typed"] {
                assert_eq!(
                    text.matches(comment).count(),
                    items.iter().filter(|(_, item)| item.comment == comment).count(),
                    "{story}"
                );
            }
            let strings = items.iter().filter(|(_, item)| item.action.contains("say")).count();
            assert_eq!(text.matches(&ends("\"a\n  b\"")).count(), strings, "{story}");
            texts.extend((text != *last).then_some(text));
        }
        for text in texts.iter().rev().skip(1) {
            bench.call("undo", json!({})).unwrap();
            assert_eq!(bench.source(), *text);
        }
        for text in &texts[1..] {
            bench.call("redo", json!({})).unwrap();
            assert_eq!(bench.source(), *text);
        }
    }
}
