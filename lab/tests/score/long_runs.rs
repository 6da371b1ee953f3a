use std::fs;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};

use walkon_lab::run::Shard;
use walkon_lab::score::{Duel, Maximise, Results, Scorer, Tournament};

use super::{Wrestler, bout, entrants, practice, runner};

const FIXTURES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures");

fn tournament<D>(duel: D) -> Tournament<D, Maximise<'static>> {
    Tournament::new(duel, Maximise("win")).seed(5).rounds(2)
}

fn save(path: PathBuf, run: &Tournament<impl Duel<Wrestler>, Maximise>, shard: &str) -> PathBuf {
    run.run_shard(&runner(), &entrants(3), shard.parse().unwrap()).unwrap().save(&path).unwrap();
    path
}

fn within(folder: &Path, message: impl ToString) -> String {
    message.to_string().replace(&format!("{}{}", folder.display(), std::path::MAIN_SEPARATOR), "")
}

#[test]
fn any_number_of_shards_gives_one_runs_results() {
    let folder = tempfile::tempdir().unwrap();
    let patchy = |pair, seed: u64| if seed.is_multiple_of(3) { Err("rain".into()) } else { bout(pair, seed) };
    let (duels, solos) = (tournament(patchy).rounds(6), Scorer::new(practice, Maximise("form")).rounds(3));
    let whole = [duels.run(&runner(), &entrants(5)).unwrap(), solos.run(&runner(), &entrants(5)).unwrap()];
    assert!(whole[0].failures().count() > 0);

    for count in [1, 4, 19] {
        for (kind, whole) in whole.iter().enumerate() {
            let paths = (1..=count).rev().map(|number| {
                let (shard, path) =
                    (Shard::new(number, count).unwrap(), folder.path().join(number.to_string()));
                let part = match kind {
                    0 => duels.run_shard(&runner(), &entrants(5), shard),
                    _ => solos.run_shard(&runner(), &entrants(5), shard),
                };
                fs::write(&path, part.unwrap().to_json()).unwrap();
                path
            });
            assert_eq!(Results::<Wrestler>::merge(paths).unwrap().to_json(), whole.to_json());
        }
    }
}

#[test]
fn a_merge_names_what_is_wrong() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name);
    let first = save(path("a"), &tournament(bout), "1/3");
    let refusal =
        |other: PathBuf| within(folder.path(), Results::<Wrestler>::merge([&first, &other]).unwrap_err());
    let edited = |from: &str, to: &str| {
        fs::write(path("b"), fs::read_to_string(&first).unwrap().replacen(from, to, 1)).unwrap();
        refusal(path("b"))
    };

    assert_eq!(refusal(save(path("b"), &tournament(bout), "3/3")), "missing shard 2/3");
    assert_eq!(refusal(save(path("b"), &tournament(bout), "1/3")), "a and b both hold shard 1/3");
    let changed = |pair, seed| bout(pair, seed + 1);
    for (message, difference) in [
        (refusal(save(path("b"), &tournament(bout), "2/4")), "it is one of 4 shards, not of 3"),
        (refusal(save(path("b"), &tournament(bout).seed(6), "2/3")), "its `seed` is 6, not 5"),
        (
            refusal(save(path("b"), &tournament(bout).describe("mud"), "2/3")),
            r#"its `trial` is "mud", not """#,
        ),
        (
            refusal(save(path("b"), &tournament(changed), "2/3")),
            "its `first_trial[0].Ok[0].measures.form` is",
        ),
    ] {
        assert!(message.starts_with(&format!("b is not of the same run as a: {difference}")), "{message}");
    }
    assert_eq!(
        edited(":1,", ":2,"),
        "b: this is version 2 of `walkon-shard`, and this release reads up to 1"
    );
    assert_eq!(
        edited("walkon-shard", "walkon-results"),
        "b: this is a `walkon-results` file, not `walkon-shard`"
    );
    assert_eq!(edited("1/3", "1/1"), "b: shard 1/1 has 2 of its 4 results");
    assert_eq!(edited("1/3", "2/3"), "b: the file is damaged: its trials do not fit its settings");
}

#[test]
fn a_stored_checkpoint_is_resumed_and_not_replayed() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("run");
    fs::copy(format!("{FIXTURES}/checkpoint-1.json"), &path).unwrap();
    let played = AtomicUsize::new(0);
    let counted = |pair, seed| {
        played.fetch_add(1, Ordering::Relaxed);
        bout(pair, seed)
    };
    let results = tournament(counted).run(&runner().checkpoint(path), &entrants(3)).unwrap();
    assert_eq!(results, tournament(bout).run(&runner(), &entrants(3)).unwrap());
    // The first pairing, as a check, and the two of four that the file lacks.
    assert_eq!(played.into_inner(), 2 + 4);
}

#[test]
fn stored_shards_and_results_still_load() {
    let results = tournament(bout).run(&runner(), &entrants(3)).unwrap();
    assert_eq!(Results::merge([format!("{FIXTURES}/shard-1.json")]).unwrap(), results);
    assert_eq!(Results::load(format!("{FIXTURES}/results-1.json")).unwrap(), results);
    let newer = results.to_json().replacen(":1,", ":2,", 1);
    assert!(serde_json::from_str::<Results<Wrestler>>(&newer).unwrap_err().to_string().contains("version 2"));
}

#[test]
fn files_that_an_editor_gave_a_byte_order_mark_load_the_same() {
    let folder = tempfile::tempdir().unwrap();
    let [shard, stored] = ["shard-1.json", "results-1.json"].map(|name| {
        let (path, text) =
            (folder.path().join(name), fs::read_to_string(format!("{FIXTURES}/{name}")).unwrap());
        fs::write(&path, format!("\u{feff}{}", text.replace('\n', "\r\n"))).unwrap();
        path
    });
    let results = tournament(bout).run(&runner(), &entrants(3)).unwrap();
    assert_eq!(Results::merge([shard]).unwrap(), results);
    assert_eq!(Results::load(stored).unwrap(), results);
}

#[test]
fn another_file_is_never_overwritten() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("run");
    let refusal = |count| {
        let before = fs::read(&path).unwrap();
        let error = tournament(bout).run(&runner().checkpoint(&path), &entrants(count)).unwrap_err();
        assert_eq!(fs::read(&path).unwrap(), before);
        within(folder.path(), error)
    };
    tournament(bout).run(&runner().checkpoint(&path), &entrants(3)).unwrap();
    assert!(
        refusal(4).starts_with("run is the checkpoint of another run: its `entrants` has 3 items, not 4.")
    );
    fs::write(&path, "my notes").unwrap();
    assert!(refusal(3).starts_with("run: this is not a whole `walkon-checkpoint` file"));
}
