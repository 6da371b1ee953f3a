//! A file sets the own data of components, and of a chart alone.

use core::time::Duration;
use serde::{Deserialize, Serialize};
use walkon::{Tuning, prelude::*};

use crate::guard::GuardVariant::{Captain, Private, Sergeant};
use crate::guard::*;

const GUARD: &str = include_str!("../../fixtures/tuning-1/guard.toml");
const BRAIN: &str = include_str!("../../fixtures/tuning-1/brain.toml");

fn secs(seconds: u64) -> Duration {
    Duration::from_secs(seconds)
}

#[test]
fn a_spawn_has_what_the_file_sets_and_what_is_worked_out_from_it() {
    let tuning = tuning(GUARD);
    let mut private = guard(&tuning, Private, false);
    let expected = BrainData {
        reel: secs(3),
        rest: secs(6),
        nap: secs(12),
        sight: 25.0,
        brave: true,
        ..BrainData::default()
    };
    assert_eq!(brain(&private), &expected);
    assert_eq!(walk(&private), &WalkData { to: 7, steps: 70, speed: 2.5 });
    private.dispatch(&mut (), &Event::Hit).unwrap();
    assert_eq!(private.next_deadline(), Some(secs(3)));

    let captain = guard(&tuning, Captain, true);
    assert_eq!((brain(&captain).rest, brain(&captain).brave, ride(&captain).speed), (secs(1), true, 2.5));
    assert_eq!(captain.radio().unwrap().data(), &RadioData { channel: 9, range: 500 });

    let sergeant = guard(&tuning, Sergeant, false);
    assert_eq!((veteran(&sergeant).reel, veteran(&sergeant).rest), (secs(3), secs(6)));
    assert_eq!(tuning.from_genes(&tuning.genes(7, 3).unwrap()), tuning.spawn(7, 3));
}

#[test]
fn the_narrower_table_wins_and_a_variant_keeps_what_it_sets() {
    let wide = "[components.brain]\nreel = '5s'\nnap = '1s'\npatience = 2\nsight = 3\n";
    let narrow = "[components.brain.Veteran]\nreel = '7s'\n";
    for file in [format!("{wide}{narrow}"), format!("{narrow}{wide}")] {
        let [private, sergeant] = [Private, Sergeant].map(|variant| guard(&tuning(&file), variant, false));
        let (brain, veteran) = (brain(&private), veteran(&sergeant));
        assert_eq!((brain.rest, brain.nap, brain.patience, brain.sight), (secs(10), secs(1), 2, 3.0));
        assert_eq!((veteran.rest, veteran.patience, veteran.scars), (secs(14), 9, 5));
    }
    let sergeant = guard(&tuning("variants.Sergeant.components.brain.patience = 20"), Sergeant, false);
    assert_eq!((veteran(&sergeant).patience, veteran(&sergeant).scars), (20, 21));
}

#[test]
fn retuning_sets_only_what_is_named_and_allocates_nothing() {
    let mut live = guard(&Tuning::default(), Private, false);
    live.dispatch(&mut (), &Event::Hit).unwrap();
    live.replace_spare(&mut (), Radio::new()).unwrap();
    let tuning = tuning(&format!("{GUARD}[components.spare]\nrange = 3"));
    assert_eq!(allocation_counter::measure(|| tuning.retune(&mut live).unwrap()).count_total, 0);

    let expected = BrainData { reel: secs(3), sight: 25.0, brave: true, hits: 1, ..BrainData::default() };
    assert_eq!((brain(&live), live.next_deadline()), (&expected, Some(secs(2))));
    assert_eq!(walk(&live), &WalkData { to: 7, steps: 30, speed: 2.5 });
    assert_eq!(live.spare().unwrap().data(), &RadioData { channel: 1, range: 3 });

    Tuning::default().retune(&mut live).unwrap();
    assert_eq!(brain(&live).reel, secs(3));
}

#[test]
fn an_explanation_tells_what_is_set_in_the_components_that_are_there() {
    let tuning = tuning(GUARD);
    let why = tuning.explain_npc(&guard(&tuning, Captain, true)).unwrap();
    let expected =
        [("brain.reel", "500ms"), ("brain.brave", "true"), ("legs.speed", "2.5"), ("radio.channel", "9")];
    assert_eq!(why.data().collect::<Vec<_>>(), expected);
    assert!(why.to_string().ends_with("\n  the tuning sets radio.channel to 9"), "{why}");
    let speed = why.get("legs.speed").unwrap();
    assert_eq!((speed.number(), speed.is_tuned()), (Some(2.5), true));
    assert_eq!(Guard::explain(7, 0).unwrap().data().count(), 0);
}

#[test]
fn the_listing_sets_no_data_and_a_written_tuning_reads_back() {
    let file = Tuning::<Guard>::default().to_toml();
    let expected = r#"
[components.brain.Brain]
## How long a hit stuns.
# reel = "2s"
# rest is `self.reel * 2`, unless you give it a value.
# nap is `self.rest * 2`, unless you give it a value.
# brave = false
# patience = 4
# hits = 0

[components.brain.Veteran]
## How long a hit stuns.
# reel = "1s"
# rest is `self.reel * 2`, unless you give it a value.
# nap is `self.rest * 2`, unless you give it a value.
# sight = 0.1
# brave = false
# hits = 0
# scars is `self.patience + 1`, unless you give it a value.

[components.legs.Walk]
# to is set by the game, unless you give it a value.
# steps is `self.to * 10`, unless you give it a value.
# speed is `1.0`, unless you give it a value.

[components.spare]
# channel = 1
# range = 100

[components.radio]
# channel = 1

[variants.Captain.components.radio]
# range is set by the game, unless you give it a value.

[variants.Sergeant.components.brain.Veteran]
# patience is set by the game, unless you give it a value.
"#;
    assert_eq!(&file[file.find("\n[components").unwrap()..], expected);
    let uncommented: Vec<_> =
        file.lines()
            .map(|line| {
                if line.contains(" = ") && !line.contains('`') { line.trim_start_matches("# ") } else { line }
            })
            .collect();
    for (file, same) in [(file.clone(), ""), (uncommented.join("\n"), ""), (tuning(GUARD).to_toml(), GUARD)] {
        assert!(tuning(&file).population(1).take(50).eq(tuning(same).population(1).take(50)), "{file}");
    }
}

#[test]
fn a_setting_reads_the_same_however_it_is_spelled() {
    let plain = tuning("[components.brain]\nreel = '1.5s'\nbrave = true");
    assert_ne!(plain, Tuning::default());
    for file in [
        "components.mind = { stun = '1500 ms', brave = 'TRUE' }",
        "\u{FEFF}[components]\r\n'brain.reel' = '1.5s'\r\nbrain.brave = true\r\n",
    ] {
        assert_eq!(tuning(file), plain, "{file}");
    }
    let json = r#"{ "components": { "brain": { "reel": "1.5s", "brave": true } } }"#;
    assert_eq!(serde_json::from_str::<Tuning<Guard>>(json).unwrap(), plain);
}

statechart! {
    chart Counter<T: Default> { let count: T; state Counting {} }
    #[derive(Serialize)] chart OldBrain { let brave: bool; state Calm {} }
    #[derive(Serialize)] chart OldWalk(to: i32) { state Going {} }
    #[derive(Serialize)] chart OldRadio { let channel: u8 = 1; state On {} }
}

variants! {
    npc Clerk { components { tally: Counter<i8>; } }
    #[derive(Serialize)] npc Shipped { components { brain: OldBrain; spare: OldRadio; } }
    #[derive(Deserialize)] npc Patched {
        events Event;
        components { brain: Brain; spare: none later Radio; legs: Ride; }
    }
}

#[test]
fn a_chart_is_tuned_alone() {
    let tuning = Tuning::<Brain>::from_toml(BRAIN).unwrap();
    let expected = BrainData { reel: secs(3), brave: true, ..BrainData::default() };
    let mut live = Brain::new();
    tuning.retune(&mut live).unwrap();
    assert_eq!(live.data(), &expected);
    assert_eq!(tuning.tune(Brain::new()).data(), &BrainData { rest: secs(6), nap: secs(12), ..expected });
    assert_eq!(Tuning::from_toml(tuning.to_toml()), Ok(tuning));

    let walk = Tuning::from_toml("data.to = 2").unwrap().tune(Walk::new(1));
    assert_eq!(walk.data(), &WalkData::new(2));
}

#[test]
fn generic_data_has_the_type_that_it_is_given() {
    assert_eq!(Tuning::from_toml("data.count = 0.5").unwrap().tune(Counter::<f32>::new()).data().count, 0.5);
    let clerk = |count| Tuning::<Clerk>::from_toml(format!("components.tally.count = {count}"));
    assert_eq!(clerk(-5).unwrap().spawn(1, 1).unwrap().tally().data().count, -5);
    let expected = "`count` in [components.tally] must be from -128 to 127, not 200";
    assert_eq!(clerk(200).unwrap_err().message(), expected);
}

#[test]
fn a_load_tunes_only_what_the_save_lacks() {
    let file = "[components]
        brain = { reel = '3s', brave = true }
        spare = { channel = 5, range = 6 }
        legs.speed = 8";
    let save = serde_json::to_string(&Shipped::spawn(7, 0).unwrap()).unwrap();
    let load = || serde_json::from_str::<Patched>(&save).unwrap();
    let npc = Tuning::<Patched>::from_toml(file).unwrap().while_loading(load);
    let expected = BrainData { reel: secs(3), rest: secs(6), nap: secs(12), ..BrainData::default() };
    assert_eq!((npc.brain().data(), npc.legs().data().speed), (&expected, 8.0));
    assert_eq!(npc.spare().unwrap().data(), &RadioData { channel: 1, range: 6 });
    assert_eq!(load().brain().data(), &BrainData::default());

    let save = serde_json::to_string(&OldBrain::new()).unwrap();
    let tuning = Tuning::<Brain>::from_toml(BRAIN).unwrap();
    assert_eq!(tuning.while_loading(|| serde_json::from_str::<Brain>(&save)).unwrap().data(), &expected);

    let save = serde_json::to_string(&OldWalk::new(1)).unwrap();
    let tuning = Tuning::<Walk>::from_toml("data = { to = 2, speed = 3 }").unwrap();
    let walk: Walk = tuning.while_loading(|| serde_json::from_str(&save)).unwrap();
    assert_eq!(walk.data(), &WalkData { to: 1, steps: 10, speed: 3.0 });
}

#[test]
fn given_values_and_data_are_tuned_together() {
    variants! {
        npc Courier {
            given { town: i32; }
            components { legs: Walk(to: town); radio: Radio { channel: 2 }; }
        }
    }
    let file = Tuning::<Courier>::from_toml("components = { legs.speed = 3, radio.channel = 4 }").unwrap();
    let tuning = file.given(CourierGiven { town: 5 });
    assert_ne!(tuning, file.given(CourierGiven { town: 6 }));
    let mut retuned = Courier::given(CourierGiven { town: 5 }).spawn(1, 1).unwrap();
    file.retune(&mut retuned).unwrap();
    for courier in [retuned, tuning.spawn(1, 1).unwrap(), tuning.cast(1, 1).unwrap().remove(0)] {
        assert_eq!(courier.legs().data(), &WalkData { to: 5, steps: 50, speed: 3.0 });
        assert_eq!(courier.radio().data().channel, 4);
    }
}
