//! What a case takes from a chart or an NPC, and the library's file.

use walkon::{Gene, Genes};
use walkon_lab::cases::{Case, CaseErrorKind, Library, Query};
use walkon_lab::score::{Maximise, Measures, Scorer};

use super::{Guard, Jumpy, Sentry, library, ranking};

const FIXTURE: &str = include_str!("../fixtures/cases-1.json");

/// A guard with a `Jumpy` brain, and these chances.
fn jumpy(came_up: &[&str]) -> Genes<Guard> {
    let mut genes = Guard::genes(1, 0).unwrap();
    for name in ["brain.Sentry", "brain.Jumpy", "brain.hides", "brain.slow"] {
        let is_on = name == "brain.Jumpy" || came_up.contains(&name);
        *genes.get_mut(name).unwrap() = if is_on { Gene::MIN } else { Gene::MAX };
    }
    genes
}

fn sample() -> Library {
    let hider = Case::of_npc("hider", &jumpy(&["brain.hides"])).unwrap().with_descriptor("nerve", 0.1);
    let mut library = library([Case::of_chart::<Sentry>().with_descriptor("role", "guard"), hider]);
    library.declare("nerve", 0.0..=1.0).unwrap();
    library
}

#[test]
fn a_chart_describes_itself() {
    let case = Case::of_chart::<Sentry>().with_path("game::Sentry");
    assert_eq!(case.description(), "sentry: Walks a Beat.\nresting: Leans on a wall.");
    assert_eq!(
        Vec::from_iter(case.behaviours()),
        ["Calm", "Fleeing", "Patrolling", "Resting", "Searching", "Sentry"]
    );
    assert_eq!((case.path(), case.usage()), (Some("game::Sentry"), Some("state Sentry = game::Sentry;")));
    assert_eq!(
        case.genes::<Guard>().unwrap_err().to_string(),
        "case `Sentry`: it is not an NPC, and has no genes"
    );
}

#[test]
fn an_npc_has_only_what_its_switches_turn_on() {
    let npcs = [("plain", &[][..]), ("hider", &["brain.hides"]), ("slow", &["brain.slow"])];
    let npcs = npcs.map(|(name, came_up)| Case::of_npc(name, &jumpy(came_up)).unwrap());
    let library = library(npcs.into_iter().chain([Case::of_chart::<Jumpy>()]));
    // In the library's order.
    let holders = |query| {
        let hits = ranking(&library, &query);
        Vec::from_iter(library.cases().iter().map(Case::name).filter(|&name| hits.contains(&(name, 1.0))))
    };
    let sketch = |text: &str| Query::new().structure(text.parse().unwrap());

    assert_eq!(holders(Query::new().behaviour("Lamp").behaviour("Sentry")), ["plain", "hider", "slow"]);
    for (behaviour, npc) in
        [("hides", "hider"), ("Crouching", "hider"), ("slow", "slow"), ("Hesitate", "slow")]
    {
        assert_eq!(holders(Query::new().behaviour(behaviour)), [npc, "Jumpy"], "{behaviour}");
    }
    assert_eq!(holders(sketch("Searching after => Hiding")), ["hider", "Jumpy"]);
    assert_eq!(holders(sketch("history Back; Searching after => Back")), ["plain", "slow", "Jumpy"]);
    assert_eq!(
        library.find(&sketch("On => Off")).unwrap()[0].structure.as_ref().unwrap().slot.as_deref(),
        Some("lamp")
    );
}

#[test]
fn the_line_to_paste_makes_the_npc() {
    let drawn = Case::of_npc("drawn", &Guard::genes(7, 3).unwrap()).unwrap();
    assert_eq!(drawn.usage(), Some("let npc = cases::Guard::spawn(7, 3)?;"));

    let found = Case::of_npc("found", &jumpy(&[])).unwrap();
    let literal =
        found.usage().unwrap().strip_prefix("let npc = cases::Guard::from_genes(&serde_json::from_str(");
    let json: String = serde_json::from_str(literal.unwrap().strip_suffix(")?)?;").unwrap()).unwrap();
    assert_eq!(serde_json::from_str::<Genes<Guard>>(&json).unwrap(), jumpy(&[]));
}

#[test]
fn measures_become_descriptors() {
    let trial = |guard: Guard, seed: u64| {
        Ok(Measures::new().with("health", guard.params().health).with("odd", seed % 2 == 1))
    };
    let genes = jumpy(&[]);
    let scores = Scorer::new(trial, Maximise("health")).rounds(2).score(std::slice::from_ref(&genes));
    let case = Case::of_npc("guard", &genes).unwrap().with_score(&scores[0]);
    let health = u32::from(Guard::from_genes(&genes).unwrap().params().health);
    assert_eq!(Vec::from_iter(case.descriptors()), [("health", &health.into()), ("odd", &0.5.into())]);
}

#[test]
fn a_library_survives_its_file() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("cases.json");
    assert_eq!(Library::load(&path).unwrap_err().kind(), CaseErrorKind::Io(std::io::ErrorKind::NotFound));
    sample().save(&path).unwrap();
    assert_eq!(Library::load(&path).unwrap(), sample());
}

#[test]
fn version_1_still_loads() {
    let library = Library::from_json(FIXTURE).unwrap();
    assert_eq!(library.get("hider").unwrap().genes::<Guard>().unwrap(), jumpy(&["brain.hides"]));
    let query = Query::new().descriptor("nerve", 0.3).structure("Searching after => Hiding".parse().unwrap());
    assert_eq!(ranking(&library, &query)[0], ("hider", 0.9));
}

#[test]
fn other_files_are_refused() {
    for (from, to, message) in [
        ("\"walkon-cases\"", "\"walkon-results\"", "this is a `walkon-results` file, not `walkon-cases`"),
        (
            "\"version\":1,\"ranges\"",
            "\"version\":2,\"scales\"",
            "this is version 2 of `walkon-cases`, and this release reads up to 1",
        ),
        (
            "\"parent\":1",
            "\"parent\":9",
            "the library is damaged: in chart `Jumpy`, state `Patrolling` does not follow its parent",
        ),
        (
            "\"target\":1",
            "\"target\":91",
            "the library is damaged: in chart `Lamp`, a transition needs state 91, which is missing",
        ),
        (
            "[\"lamp\",1]",
            "[\"lamp\",7]",
            "the library is damaged: case `hider` needs chart 7, which is missing",
        ),
        (
            "\"nerve\":0.1",
            "\"nerve\":4",
            "case `hider`: descriptor `nerve` runs from 0 to 1, so it cannot be 4",
        ),
    ] {
        assert_eq!(Library::from_json(&FIXTURE.replace(from, to)).unwrap_err().to_string(), message);
    }
    for end in (0..FIXTURE.trim_end().len()).step_by(97) {
        assert_eq!(Library::from_json(&FIXTURE[..end]).unwrap_err().kind(), CaseErrorKind::Format);
    }
}
