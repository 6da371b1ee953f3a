use walkon::prelude::*;
use walkon_lab::run::Runner;
use walkon_lab::score::{Entrant, Maximise, Measures, Scorer, StateLog};

statechart! {
    chart Nerves {
        let jumpy: bool = false;
        state Calm { when self.jumpy => Startled; }
        state Startled {}
        state Asleep { always => Calm; }
        when false => Asleep;
    }
}
variants! {
    npc Sentry {
        params { sight: u8 in 0..=2; }
        components { nerves: Nerves { jumpy: chance(0.5) }; }
    }
}

#[test]
fn a_run_is_reported_with_its_effects_failures_and_unreached_states() {
    let watch = |mut npc: Sentry, seed: u64| {
        let mut log = StateLog::new(&npc);
        npc.start_with(&mut (), &mut log.host())?;
        if npc.params().sight == 0 && seed % 2 == 1 {
            return Err("it is blind".into());
        }
        Ok(Measures::new().with("seen", 10 * npc.params().sight).with_states(log))
    };
    let entrants = Entrant::<Sentry>::population(1, 30).unwrap();
    let results =
        Scorer::new(watch, Maximise("seen")).rounds(2).run(&Runner::new().quiet(), &entrants).unwrap();
    let report = results.report();

    let text = report.to_string();
    let lines: Vec<_> =
        text.lines().map(|line| line.split_whitespace().collect::<Vec<_>>().join(" ")).collect();
    let blind = Sentry::population(1).take(30).flatten().filter(|npc| npc.params().sight == 0).count();
    for start in [
        "Draws that stand out from noise among 30 NPCs: 1 of 2.",
        "sight param 2 0 20",
        "Not told from noise, though more NPCs may show an effect: nerves.jumpy.",
        &format!("Trials that failed, and count in no score: {blind}."),
        "States that some NPC reached: 2 of 3.",
        "nerves.Nerves.Asleep 30",
    ] {
        assert!(lines.iter().any(|line| line.starts_with(start)), "no `{start}` in\n{text}");
    }

    let csv = report.to_csv();
    let rows: Vec<Vec<_>> = csv.lines().map(|line| line.split(',').collect()).collect();
    assert_eq!((rows.len(), &rows[0][9..]), (31, &["measure.seen", "draw.nerves.jumpy", "draw.sight"][..]));
    for row in &rows[1..] {
        let npc = Sentry::spawn(1, row[1][1..].parse().unwrap()).unwrap();
        assert_eq!([row[2], row[11]], [10 * npc.params().sight, npc.params().sight].map(|it| it.to_string()));
    }
}
