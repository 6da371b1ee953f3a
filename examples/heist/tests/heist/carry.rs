//! A night that goes on in another build.

use heist::charts::townie::LifeStateId;
use heist::world::{EarlierGame, Game};
use walkon::save::MisfitKind;
use walkon::{Tuning, prelude::*};

fn drinkers(game: &Game) -> usize {
    game.townsfolk.iter().filter(|(_, townie, _)| townie.is_in(LifeStateId::Drinking)).count()
}

fn taken_stools(game: &Game) -> usize {
    let stools = serde_json::to_value(&game.town.streets[0].stools).unwrap();
    stools["holders"].as_array().unwrap().len()
}

#[test]
fn places_are_kept_by_the_states_that_remain_and_by_no_others() {
    let mut game = Game::new(1, 40, &Tuning::default()).unwrap();
    (0..50).for_each(|_| _ = game.tick().unwrap());
    let save = serde_json::to_string(&game).unwrap();
    assert!(drinkers(&game) > 0);

    let earlier: EarlierGame = serde_json::from_str(&save).unwrap();
    assert_eq!(earlier.repairs().count(), 0);
    let same = earlier.resume();
    assert_eq!((drinkers(&same), taken_stools(&same)), (drinkers(&game), drinkers(&game)));

    // The earlier build had other states at the tavern.
    let states = ["Drinking", "ToStool", "Sitting"];
    let save = states.iter().fold(save, |save, state| save.replace(state, &format!("Old{state}")));
    assert!(serde_json::from_str::<Game>(&save).is_err());
    let earlier: EarlierGame = serde_json::from_str(&save).unwrap();
    assert_eq!(earlier.repairs().next().unwrap().kind(), MisfitKind::StateGone);
    let mut patched = earlier.resume();
    assert_eq!((patched.town.frame, drinkers(&patched), taken_stools(&patched)), (50, 0, 0));
    patched.tick().unwrap();
    assert!(drinkers(&patched) > 0);
    assert_eq!(taken_stools(&patched), drinkers(&patched));
}

#[cfg(debug_assertions)]
#[test]
fn enter_saves_the_night_and_the_next_run_goes_on_with_it() {
    use std::io::Write;
    use std::process::{Command, Stdio};

    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("night.json");
    let run = || {
        let mut command = Command::new(env!("CARGO_BIN_EXE_heist"));
        command.args(["--live", "--carry"]).arg(&file).env("WALKON_LIVE", folder.path().join("none"));
        let mut game = command.stdin(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        // A run that refuses its file may have ended already.
        _ = writeln!(game.stdin.take().unwrap());
        let output = game.wait_with_output().unwrap();
        (output.status.success(), String::from_utf8(output.stderr).unwrap())
    };
    let mut game = Game::new(1, 8, &Tuning::default()).unwrap();
    (0..30).for_each(|_| _ = game.tick().unwrap());
    std::fs::write(&file, serde_json::to_vec(&game).unwrap()).unwrap();

    let (is_fine, said) = run();
    assert!(is_fine && said.starts_with("going on from frame 30\nsaved frame "), "{said}");
    let saved: Game = serde_json::from_slice(&std::fs::read(&file).unwrap()).unwrap();
    assert!(saved.town.frame >= 30 && saved.townsfolk.crowd.len() == 8);

    std::fs::write(&file, "{").unwrap();
    let (is_fine, said) = run();
    assert!(!is_fine && said.contains("night.json: EOF"), "{said}");
}
