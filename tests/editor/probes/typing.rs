//! Types into the game's files, and asks for completions and diagnostics.

use serde_json::{Value, json};

use crate::Report;
use crate::client::Client;
use crate::game::{File, Place};

/// Each is the text to type after, what is typed with a `$` for the cursor, and the words that must be offered.
/// One with a `!` must not be.
type Completion = (&'static str, &'static str, &'static str);

const GUARDS: &[Completion] = &[
    ("state Strolling {", "on Noise if self.$ => Wary;", "paces patience courage !gap"),
    ("state Strolling {", "on Noise if self.$", "paces patience courage"),
    ("state Strolling {", "on Noise if self.pa$", "paces patience"),
    ("state Strolling {", "on Noise if self.patience.$ => Wary;", "as_secs"),
    ("state Strolling {", "entry { self.$ }", "paces courage"),
    ("state Strolling {", "entry { yard.$ }", "darkness footsteps"),
    ("state Strolling {", "entry { ya$ }", "yard"),
    ("state Strolling {", "when yard.$", "darkness"),
    ("state Strolling {", "after self.$", "patience"),
    ("state Strolling {", "during(time) { time.$ }", "as_secs_f32"),
    ("state Strolling {", "on Spotted(who) if who.$ => Wary;", "distance"),
    ("state Strolling {", "on Spotted(who) if who.$", "distance"),
    ("state Strolling {", "on Spotted(who) => { who.$ }", "distance"),
    ("state Strolling {", "on Spotted(who) => Chasing(who.$);", "distance"),
    ("state Strolling {", "entry { match 1 { _ => ya$ } }", "yard !Wary"),
    ("state Strolling {", "on Noise => $", "Wary Resume FightingLunging !Noise"),
    ("state Strolling {", "on Noise => $;", "Wary Resting"),
    ("state Strolling {", "on Noise => Wa$", "Wary"),
    ("state Strolling {", "on Noise => [Ducking, $];", "Listening"),
    ("state Strolling {", "on Noise => one_of { 1 => $ };", "Wary"),
    ("state Strolling {", "on Noise => reenter $", "Wary"),
    ("state Strolling {", "when is_in!($) => Wary;", "Ducking"),
    ("state Strolling {", "on entered($) => Wary;", "Ducking"),
    ("state Strolling {", "on $", "Noise Spotted Whistle Shout !Wary"),
    ("state Strolling {", "on Wh$ => Wary;", "Whistle"),
    ("state Strolling {", "on Noise | $", "Whistle"),
    ("state Strolling {", "defer $", "Whistle"),
    ("state Strolling {", "entry { emit!($); }", "Noise Shout"),
    ("state Strolling {", "entry { raise!(No$) }", "Noise"),
    ("state Strolling {", "entry { send!(Noise, self.$) }", "patience"),
    ("state Calm {", "initial $", "Resting"),
    ("state Calm {", "state Sparring = $", "Duel"),
    ("state Calm {", "state Sparring = Du$ {}", "Duel"),
    ("state Fighting = Duel {", "set $", "stamina !courage"),
    ("state Lunging {", "on $", "Whistle"),
    ("state Sniffing {", "on $", "Scent Growl"),
    ("let prize: Loot;", "exit { self.$ }", "prize"),
    ("let prize: Loot;", "exit { chest.$ }", "extend"),
];

const CHORES: &[Completion] = &[
    ("after 9s => Napping;", "after 5s => $", "Napping Onward reconsider succeed fail"),
    ("sequence Milking {", "requires farm.$", "daylight"),
    ("sequence Milking {", "requires true else $", "Loafing"),
    ("sequence Milking {", "on done($) => Loafing;", "Spilt"),
    ("sequence Milking {", "exit { self.$ }", "stool zeal"),
    ("sequence Milking {", "claim pail: u8 in farm.$;", "stools"),
    ("sequence Milking {", "claim pail: u8 in farm.stools by farm.$;", "badge"),
    ("sequence Milking {", "claim pail: u8 in farm.stools by 1_u8 if pail.$;", "pow"),
];

const DERIVED: &[Completion] = &[
    ("statechart! {", "chart New from $ {}", "Sentry Veteran"),
    ("statechart! {", "chart New from Sen$", "Sentry"),
    ("statechart! {", "chart New from guards::$ {}", "Duel Hound"),
    ("set scars = 7;", "set $", "scars courage jumpy"),
    ("set scars = 7;", "set cou$ = 1.0;", "courage"),
    ("set scars = 7;", "add to $", "Calm Wary"),
    ("set scars = 7;", "remove state $", "Resting"),
    ("set scars = 7;", "redirect Calm: on Noise to $", "Resting"),
    ("set scars = 7;", "remove Calm: on $", "Noise"),
    ("set scars = 7;", "scale timers in $", "Wary"),
    ("set scars = 7;", "apply Li$", "Linger"),
    ("set scars = 7;", "guard Calm: on Noise if camp.$;", "darkness"),
    ("set scars = 7;", "add to Strolling { entry { self.$ } }", "paces scars courage"),
    ("set scars = 7;", "add to Wary { on Noise => $ }", "Calm"),
    ("set scars = 7;", "add to Wary { entry { emit!($) } }", "Whistle"),
];

const NPCS: &[Completion] = &[
    ("params {", "extra: f32 = nerve.$;", "sqrt"),
    ("params {", "extra: f32 = nerve.$", "sqrt"),
    ("params {", "extra: f32 = ner$", "nerve"),
    ("params {", "extra: f32 in 0.0..=nerve.$;", "sqrt"),
    ("params {", "extra: bool = chance(nerve.$);", "sqrt"),
    ("outputs Shout;", "require vigour.$", "pow"),
    ("components {", "second: Sentry { courage: nerve.$ };", "sqrt"),
    ("components {", "second: Se$;", "Sentry"),
    ("variant Coward {", "set $", "nerve vigour"),
    ("variant Coward {", "set vi$ = 1;", "vigour"),
    ("mapping Kennel for Howl {", "in Spotted(who) if who.$ => Growl;", "distance"),
];

const DOORS: &[Completion] = &[
    ("guard has_key =", "self.$ > 0 &&", "creaks"),
    ("action creak {", "keys.$", "pow"),
    ("history Again;", "on Turn if self.$", "turns"),
    ("history Again;", "on Turn => $", "Slack Again"),
];

const MORALE: &[Completion] = &[
    ("input enemy in 0..=100 {", "close: falling(0, self.$),", "caution"),
    ("input enemy in 0..=100 {", "close: falling(self.$)", "caution"),
];

pub fn probe(client: &mut Client, files: &[File], report: &mut Report) {
    let file = |name: &str| files.iter().find(|file| file.name == name).unwrap();
    for file in files {
        expect_no_diagnostics(client, file, report);
    }
    for (name, completions) in [
        ("guards.rs", GUARDS),
        ("chores.rs", CHORES),
        ("derived.rs", DERIVED),
        ("npcs.rs", NPCS),
        ("doors.rs", DOORS),
        ("morale.rs", MORALE),
    ] {
        for &completion in completions {
            complete(client, file(name), completion, report);
        }
    }
    let plain = file("plain.rs").words();
    for (name, whole, half, still_known) in [
        (
            "derived.rs",
            "Veteran from Sentry",
            "Veteran from Sen",
            ["Veteran", "VeteranStateId", "Captain", "is_in"],
        ),
        ("guards.rs", "Fighting = Duel", "Fighting = Du", ["Sentry", "SentryData", "courage", "Wary"]),
    ] {
        let edited = file(name);
        client.change(&edited.uri, &edited.text.replace(whole, half));
        for word in still_known {
            let place = &plain.iter().rfind(|other| other.text == word).unwrap().place;
            let hover = client.request("textDocument/hover", &place.params()).unwrap().to_string();
            report.check("half-typed", place, hover.contains(word), || {
                format!("`{word}` is gone after `{half}`")
            });
        }
        client.change(&edited.uri, &edited.text);
    }
}

fn complete(client: &mut Client, file: &File, (anchor, typed, expected): Completion, report: &mut Report) {
    let (before, after) = file.text.split_once(anchor).unwrap();
    let before = format!("{before}{anchor}");
    let place =
        Place { uri: file.uri.clone(), line: before.lines().count(), column: typed.find('$').unwrap() };
    client.change(&file.uri, &format!("{before}\n{}\n{after}", typed.replace('$', "")));
    let answer = client.request("textDocument/completion", &place.params()).unwrap();
    client.change(&file.uri, &file.text);

    let items = answer["items"].as_array().into_iter().flatten();
    let offered: Vec<&str> = items.filter_map(|item| item["label"].as_str()).collect();
    let is_offered = |word: &str| offered.iter().any(|text| text.split(['(', ' ', '{']).next() == Some(word));
    let is_met =
        |word: &str| word.strip_prefix('!').map_or_else(|| is_offered(word), |word| !is_offered(word));
    report.check("completion", &place, expected.split(' ').all(is_met), || {
        format!("`{typed}` should offer {expected}, but has {:?}", &offered[..offered.len().min(12)])
    });
}

fn expect_no_diagnostics(client: &mut Client, file: &File, report: &mut Report) {
    let answer =
        client.request("textDocument/diagnostic", &json!({ "textDocument": { "uri": file.uri } })).unwrap();
    let describe = |item: &Value| format!("{:?} {}", Place::of(&file.uri, &item["range"]), item["message"]);
    let found: Vec<String> = answer["items"].as_array().unwrap().iter().map(describe).collect();
    let place = Place { uri: file.uri.clone(), line: 0, column: 0 };
    report.check("diagnostics", &place, found.is_empty(), || format!("{found:#?}"));
}
