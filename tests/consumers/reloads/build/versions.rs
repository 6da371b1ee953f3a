//! Three versions of each seed's charts: as `consumer-random` writes them, after some edits, and after more.

use std::path::Path;
use std::{env, fs};

use walkon_compiler::Macro;
use walkon_compiler::tool::{Analysis, analyse, declarations};

use crate::dice::Dice;
use crate::edits::{EDITS, Edit, Editor};
use crate::family;
use crate::text::Block;

const DEFAULT_SEEDS: &str = "0..10";
/// How many edits of one kind may fail to compile before it is given up. Far more find nothing to change.
const ATTEMPTS: usize = 25;

/// The last chart of `charts`, as the tool sees it, unless one has an error.
fn analysed(charts: &Block) -> Option<Analysis> {
    let found = declarations(Macro::Statechart, charts.text().parse().ok()?, Path::new(""));
    let mut done: Vec<Analysis> = Vec::new();
    for tree in found.charts {
        let base = |name: String| done.iter().find(|base| base.chart().name().plain() == name);
        let loads = tree.bases.iter().map(|each| Some(base(each.name())?.load.clone()));
        let loads = loads.collect::<Option<Vec<_>>>()?;
        done.push(Some(analyse(tree, &loads, "charts.rs", true)).filter(Analysis::is_sound)?);
    }
    done.pop().filter(|_| found.diagnostics.is_empty())
}

fn has_tasks(seed: u64) -> bool {
    [1, 3, 6, 7].contains(&(seed % 8))
}

/// The charts of `seed`, in a context that has a pool, with claims on it if they have tasks.
fn first_version(seed: u64, dice: &mut Dice) -> (Block, &'static str) {
    let has_tasks = has_tasks(seed);
    let (text, name) = family::charts(seed, 8, true, has_tasks);
    let text = text.replace("context n: u32", "context w: World").replace("*n", "w.n");
    let mut charts = Block::read(&text.replace("] chart ", "] pub chart "));
    let main = position_of_main(&charts);
    for serial in 0..if has_tasks { 3 } else { 0 } {
        let mut claiming = (0..ATTEMPTS).map(|_| {
            let mut claiming = charts.clone();
            let chart = &mut claiming.children[main];
            let [place, other] = [(); 2].map(|()| dice.pick(&chart.places()[1..]));
            let fallback =
                dice.pick(&["", "else fail", &format!("else {}", chart.at(&other).name())]).to_owned();
            chart
                .at_mut(&place)
                .items
                .insert(0, format!("claim c{serial}: () in w.pool by w.me {fallback};"));
            // An `after` that the claim holds back stands in line.
            let (name, source) = (chart.at(&place).name().to_owned(), dice.pick(&chart.places()[1..]));
            chart.at_mut(&source).items.push(format!("after 2ms => {name};"));
            claiming
        });
        if let Some(claiming) = claiming.find(|claiming| analysed(claiming).is_some()) {
            charts = claiming;
        }
    }
    (charts, name)
}

fn position_of_main(charts: &Block) -> usize {
    charts.children.iter().position(|chart| chart.head.contains("chart Main")).expect("every seed has it")
}

/// Whether an edited chart does without the Rust, events and switches that a derived chart left out of the build.
fn fits(built: &Block) -> impl Fn(&Analysis) -> bool + use<> {
    let mut base = built.clone();
    base.children.truncate(position_of_main(built) + 1);
    let [base, built] = [&base, built].map(|charts| analysed(charts).expect("the first version compiles"));
    let code = |analysis: &Analysis| Vec::from_iter(analysis.chart().calls().iter().map(|call| call.id));
    let (mut left_out, kept) = (code(&base), code(&built));
    left_out.retain(|id| !kept.contains(id));
    move |edited| {
        let (known, switches) = (built.chart().known_events(), built.chart().switches());
        !code(edited).iter().any(|id| left_out.contains(id))
            && edited.chart().known_events().iter().all(|event| known.contains(event))
            && edited.chart().switches().iter().all(|switch| switches.contains(switch))
    }
}

/// The edits to try for each version: every kind once, in a random order.
fn deal(dice: &mut Dice) -> [Vec<(&'static str, Edit)>; 3] {
    let mut deck = EDITS.to_vec();
    let mut first = Vec::from_iter((1..=deck.len()).rev().map(|left| deck.swap_remove(dice.below(left))));
    let second = first.split_off(4 + dice.below(EDITS.len() - 7));
    [Vec::new(), first, second]
}

/// Edits `charts`, whose first version is `built`, and returns the kinds of the edits that found a place.
fn edit(
    charts: &mut Block,
    built: &Block,
    version: usize,
    edits: &[(&'static str, Edit)],
    dice: &mut Dice,
) -> Vec<&'static str> {
    let (main, mut kinds) = (position_of_main(charts), Vec::new());
    let fits = fits(built);
    for &(kind, edit) in edits {
        // A sub-chart comes before `Main`, and a derived chart after it.
        let position = if dice.one_in(4) { 0 } else { main };
        let (built, serial) = (&built.children[position].all_items(), 100 * version + 2 * kinds.len());
        let edited = (0..20 * ATTEMPTS).filter_map(|_| {
            let mut edited = charts.clone();
            let (chart, later) = edited.children[position..].split_first_mut()?;
            let derived = later.first_mut().filter(|_| position == main);
            edit(&mut Editor { chart, derived, built, dice, serial })?;
            (edited.text() != charts.text()).then_some(edited)
        });
        let edited =
            edited.take(ATTEMPTS).find(|edited| analysed(edited).is_some_and(|edited| fits(&edited)));
        if let Some(edited) = edited {
            *charts = edited;
            kinds.push(kind);
        }
    }
    kinds
}

/// The outline of `charts` with an action that no version has, and the line of that.
fn with_new_rust(charts: &Block, seed: u64, dice: &mut Dice) -> (String, usize) {
    const ITEM: &str = "entry { w.n += 1000; }";
    loop {
        let (mut charts, main) = (charts.clone(), position_of_main(charts));
        let chart = &mut charts.children[main];
        chart.at_mut(&dice.pick(&chart.places())).items.push(ITEM.to_owned());
        let outline = analysed(&charts).expect("any state may have an `entry`").outline(&path(seed));
        // A derived chart may remove that state.
        if outline.contains("w.n += 1000") {
            return (
                outline,
                1 + charts.text().lines().position(|line| line == ITEM).expect("it has been added"),
            );
        }
    }
}

/// The machine to run, which is the chart `name` or an NPC that has it, and the code for that.
fn subject(seed: u64, name: &'static str) -> (&'static str, String) {
    let (subject, made, chart, npc) = if [0, 3].contains(&(seed % 7)) {
        let ends = if has_tasks(seed) { "ends with brain;" } else { "" };
        let npc = format!(
            "variants! {{ #[derive(Clone, serde::Serialize, serde::Deserialize)] pub npc Person {{\n\
             context World; events Event; components {{ other: Bystander; brain: {name}; }} {ends} }} }}\n"
        );
        ("Person", "Self::spawn(life, 0).unwrap()", "self.brain_mut()", npc)
    } else {
        (name, "Self::new().seeded(life)", "self", String::new())
    };
    let code = format!(
        "{npc}impl Subject for {subject} {{ fn made(life: u64) -> Self {{ {made} }}\n\
         fn switch(&mut self, on: [bool; 2]) {{ let data = {chart}.data_mut(); [data.left, data.right] = on; }} }}"
    );
    (subject, code)
}

/// The module of `seed`, and the kinds of its edits.
fn module(seed: u64) -> (String, Vec<&'static str>) {
    let dice = &mut Dice(!seed);
    let (built, name) = first_version(seed, dice);
    let (subject, code) = subject(seed, name);
    let (mut charts, mut modules, mut versions, mut all_kinds) =
        (built.clone(), String::new(), String::new(), Vec::new());
    for (version, edits) in deal(dice).iter().enumerate() {
        let kinds = edit(&mut charts, &built, version, edits, dice);
        let outline = analysed(&charts).expect("each edit was checked").outline(&path(seed));
        let (text, unfit) = (charts.text(), with_new_rust(&charts, seed, dice));
        modules +=
            &format!("// {kinds:?}\nmod v{version} {{ use super::*;\nstatechart! {{\n{text}}}\n{code} }}\n");
        versions += &format!("Version::of::<v{version}::{subject}>({outline:?}, {unfit:?}),\n");
        all_kinds.extend(kinds);
    }
    let check = format!("check::<v0::{subject}>(\"{}::{name}\", &[\n{versions}])", path(seed));
    (
        format!("mod seed_{seed} {{ use super::*;\n{modules}pub fn run() -> Coverage {{ {check} }} }}\n\n"),
        all_kinds,
    )
}

/// The module of the version that is reloaded.
fn path(seed: u64) -> String {
    format!("consumer_reloads::charts::seed_{seed}::v0")
}

pub fn write() {
    let chosen = env::var("WALKON_RELOAD_SEEDS").ok();
    let seeds = chosen.as_deref().unwrap_or(DEFAULT_SEEDS).split(',').flat_map(|range| {
        let ends = range.split_once("..").and_then(|(first, end)| first.parse().ok().zip(end.parse().ok()));
        let (first, end): (u64, u64) = ends.expect("WALKON_RELOAD_SEEDS is ranges, such as 10..20,31..32");
        first..end
    });
    let runs: String = seeds.clone().map(|seed| format!("({seed}, seed_{seed}::run), ")).collect();
    let (mut source, kinds): (String, Vec<_>) = seeds.map(module).unzip();
    source += &format!("pub const RUNS: &[(u64, fn() -> Coverage)] = &[{runs}];\n");
    source += &format!("pub const EDIT_COUNT: usize = {};\n", kinds.concat().len());
    // A few chosen seeds cannot be expected to do everything.
    for (kind, _) in EDITS.iter().filter(|_| chosen.is_none()) {
        assert!(kinds.concat().contains(kind), "no default seed has the edit `{kind}`");
    }
    let out = env::var_os("OUT_DIR").expect("cargo sets OUT_DIR");
    fs::write(Path::new(&out).join("charts.rs"), source).expect("OUT_DIR can be written");
}
