use walkon::neural::Network;
use walkon_lab::train::{CsvOptions, Dataset, Trained, Trainer};

use crate::FIXTURES;

fn duels() -> Dataset {
    Dataset::load_csv(format!("{FIXTURES}/duel.csv"), &CsvOptions::new()).unwrap()
}

fn load(trained: &Trained) -> Network<2, 8, 1> {
    Network::from_bytes(trained.as_bytes(), ["health", "enemy_health"], ["won"]).unwrap()
}

#[test]
fn xor_is_learnt_in_any_units_and_scored_as_a_game_sees_it() {
    let mut data = Dataset::new(["a", "b", "constant"], ["xor", "and"]).unwrap();
    for (a, b) in [(0_u8, 0_u8), (0, 1), (1, 0), (1, 1)] {
        let inputs = [1e6 + 5e3 * f32::from(a), 1e-4 * f32::from(b), 7.0];
        data.push(&inputs, &[a ^ b, a & b].map(f32::from)).unwrap();
    }
    let trainer = Trainer::new().validation(0.0).extra_layers(1).rate(0.3).epochs(1000);
    let trained = trainer.run(&data).unwrap();
    let network =
        Network::<3, 8, 2, 1>::from_bytes(trained.as_bytes(), ["a", "b", "constant"], ["xor", "and"]);
    let mut squares = 0.0;
    for (inputs, targets) in data.rows() {
        let outputs = network.as_ref().unwrap().evaluate(inputs.try_into().unwrap()).unwrap();
        assert_eq!(outputs.map(f32::round), targets);
        for (output, &target) in outputs.into_iter().zip(targets) {
            let miss = f64::from(output) - f64::from(target);
            squares += miss * miss;
        }
    }
    let score = trained.score(&data).unwrap();
    assert_eq!((score.rows, score.loss, score.accuracy), (4, squares / 16.0, 1.0));
    assert!(trained.score(&duels()).is_err());
}

#[test]
fn the_seed_alone_decides_the_file() {
    let pinned = std::fs::read(format!("{FIXTURES}/duel.network")).unwrap();
    assert_eq!(Trainer::new().run(&duels()).unwrap().as_bytes(), pinned);
    assert_ne!(Trainer::new().seed(1).run(&duels()).unwrap().as_bytes(), pinned);
}

#[test]
fn normalisation_ignores_the_validation_rows() {
    // Each row has a bit of its own, so the mean shows which rows it is of.
    let mut data = Dataset::new(["health", "enemy_health"], ["won"]).unwrap();
    (0..10).for_each(|bit| data.push(&[f32::from(1_u16 << bit), 0.0], &[1.0]).unwrap());
    let trained = Trainer::new().epochs(1).run(&data).unwrap();
    assert_eq!((trained.training.rows, trained.validation.unwrap().rows), (8, 2));
    let sum = load(&trained).normalisation().0[0] * 8.0;
    assert_eq!((sum.fract(), (sum as u32).count_ones()), (0.0, 8));
}

#[test]
fn the_best_epoch_of_any_restart_is_kept() {
    let mut seen = Vec::new();
    let trainer = Trainer::new().epochs(20).target_loss(0.0).rate(1.0);
    let trained = trainer.run_with(&duels(), |now| seen.push(now)).unwrap();
    let best = seen.iter().min_by(|a, b| a.loss.total_cmp(&b.loss)).unwrap();
    assert_eq!(seen.len(), 80);
    assert_eq!(
        (trained.restart, trained.epoch, trained.validation.unwrap().loss),
        (best.restart, best.epoch, best.loss)
    );
}

#[test]
fn a_restart_stops_at_the_target_loss() {
    let mut reached = Vec::new();
    let trainer = Trainer::new().restarts(1).target_loss(0.05);
    trainer.run_with(&duels(), |now| reached.push(now.loss <= 0.05)).unwrap();
    assert_eq!(reached.pop(), Some(true));
    assert!(!reached.is_empty() && !reached.contains(&true));
}

#[test]
fn bad_settings_are_refused() {
    for (trainer, message) in [
        (Trainer::new().hidden(0), "hidden is 0, but must be at least 1"),
        (Trainer::new().rate(f64::NAN), "rate is NaN, but must be above 0 and at most 100"),
        (Trainer::new().validation(20.0), "validation is 20, but must be from 0 to below 1"),
        (Trainer::new().validation(0.999), "no rows are left to train on: of 60, validation takes 60"),
        (Trainer::new().extra_layers(1000), "a Network<2, 8, 1, 1000> has over 50000 weights"),
    ] {
        assert_eq!(trainer.run(&duels()).unwrap_err().to_string(), message);
    }
}
