//! Endings, holds and choices in traces and coverage.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::Duration;

use walkon::prelude::*;
use walkon::trace::{Coverage, Recorder, Trace};

const SECOND: Duration = Duration::from_secs(1);
const FIXTURE: &str = include_str!("../../fixtures/trace-2/day.jsonl");

#[derive(Debug)]
enum Event {
    Lost,
    Here,
    Scare,
}

#[derive(Default)]
struct World {
    tired: f32,
    is_in_bed: bool,
}

statechart! {
    chart Life {
        context world: World;
        events Event;
        select Living {
            always => reconsider;
            margin 0.25;
            resume Back;
            on Scare => Cowering;
            state Idle { score 0.5; }
            sequence Sleep {
                score world.tired;
                cooldown 20s on failure;
                state Going { retry 1 after 1s; on Lost => fail; on Here => succeed; }
                state Lying { requires world.is_in_bed else Going; commit for 3s; after 9s => succeed; }
            }
        }
        state Cowering { after 1s => Back; }
    }

    chart Errand {
        context world: World;
        events Event;
        state Waiting { after 1s => Inside; }
        state Out {
            on done(failure) => Waiting;
            state Inside { requires world.is_in_bed; on Lost => Astray; }
            failure Astray {}
        }
    }

    chart Pair {
        events Event;
        parallel Both {
            on done => Over;
            select Left {
                state First { on Lost => fail; }
                state Never { score f32::NAN; }
                state Second { on Here => succeed; }
            }
            state Right { on Here => succeed; }
        }
        final Over {}
    }

    chart Spin {
        sequence Turning {
            on done => Turning;
            state One { always => succeed; }
            state Two { always => fail; }
        }
    }
}

struct Run<C> {
    chart: C,
    world: World,
    recorder: Recorder,
}

impl<C: Machine<Event = Event> + Step<World>> Run<C> {
    fn new(chart: C) -> Self {
        Self { chart, world: World::default(), recorder: Recorder::new(1000) }
    }

    fn wait(&mut self, seconds: u32) {
        (0..seconds).for_each(|_| self.chart.tick_with(&mut self.world, SECOND, &mut self.recorder).unwrap());
    }

    fn hear(&mut self, event: &Event) {
        self.chart.dispatch_with(&mut self.world, event, &mut self.recorder).unwrap();
    }

    fn why_not(&self, state: &str) -> String {
        let text = self.recorder.trace().why_not(state).to_string();
        let lines = text.lines().map(|line| line.split("  (").next().unwrap().trim());
        Vec::from_iter(lines).join("\n")
    }
}

fn day() -> Run<Life> {
    let mut run = Run::new(Life::new());
    run.wait(3);
    run.world.tired = 0.9;
    run.wait(1);
    run.hear(&Event::Here);
    run.hear(&Event::Lost);
    run.wait(1);
    run.world.is_in_bed = true;
    run.hear(&Event::Here);
    run.world.tired = 0.1;
    run.wait(2);
    run.hear(&Event::Scare);
    run.wait(3);
    run
}

/// Each line of the log without its time and its source line.
fn lines(trace: &Trace) -> Vec<String> {
    let line = |entry| {
        let full = format!("{entry:#}");
        let (start, rest) = full.split_once("s  ").unwrap();
        let id = start.split_whitespace().next().unwrap();
        format!("{id} {}", rest.split("  (").next().unwrap().replace("  <-", " <-"))
    };
    trace.entries.iter().map(line).collect()
}

#[test]
fn choices_steps_retries_and_a_resume_have_their_causes() {
    assert_eq!(
        lines(day().recorder.trace()),
        [
            "0 start Life",
            "1 enter Living <- 0",
            "2 select Living chose Idle (Idle 0.5, Sleep 0) <- 0",
            "3 enter Idle <- 2",
            "4 Living always => reconsider <- 1",
            "5 select Living kept Idle (Idle 0.5, Sleep 0; margin 0.25), 4 times until 3.000s <- 4",
            "6 Living always => reconsider <- 1",
            "7 select Living chose Sleep (Idle 0.5, Sleep 0.9; margin 0.25) <- 6",
            "8 exit Idle <- 7",
            "9 enter Sleep <- 7",
            "10 enter Going <- 7",
            "11 event Here",
            "12 Going on Here => succeed <- 11",
            "13 succeed Going <- 12",
            "14 Going in sequence => Lying <- 13",
            "15 exit Going <- 14",
            "16 clause `requires world.is_in_bed` barred Lying <- 14",
            "17 Lying requires world.is_in_bed else Going <- 16",
            "18 enter Going <- 17",
            "19 Living always => reconsider <- 1",
            "20 select Living kept Sleep (Idle 0.5, Sleep 0.9; margin 0.25), 4 times until 5.000s <- 19",
            "21 event Lost",
            "22 Going on Lost => fail <- 21",
            "23 fail Going <- 22",
            "24 timer Going retry 1 after 1s <- 23",
            "25 Going retry 1 after 1s => Going <- 24",
            "26 exit Going <- 25",
            "27 enter Going <- 25",
            "28 event Here",
            "29 Going on Here => succeed <- 28",
            "30 succeed Going <- 29",
            "31 Going in sequence => Lying <- 30",
            "32 exit Going <- 31",
            "33 enter Lying <- 31",
            "34 Living always => reconsider <- 1",
            "35 clause `commit for 3s` of Lying held Living reconsider, 3 times until 7.000s <- 34",
            "36 event Scare",
            "37 Living on Scare => Cowering <- 36",
            "38 exit Lying <- 37",
            "39 exit Sleep <- 37",
            "40 exit Living <- 37",
            "41 enter Cowering <- 37",
            "42 timer Cowering after 1s <- 41",
            "43 Cowering after 1s => Back <- 42",
            "44 exit Cowering <- 43",
            "45 enter Living <- 43",
            "46 enter Sleep <- 43",
            "47 enter Lying <- 43",
            "48 Living always => reconsider <- 45",
            "49 clause `commit for 3s` of Lying held Living reconsider, 2 times until 8.000s <- 48",
            "50 Living always => reconsider <- 45",
            "51 select Living chose Idle (Idle 0.5, Sleep 0.1; margin 0.25) <- 50",
            "52 exit Lying <- 51",
            "53 exit Sleep <- 51",
            "54 enter Idle <- 51",
            "55 Living always => reconsider <- 45",
            "56 select Living kept Idle (Idle 0.5, Sleep 0.1; margin 0.25), 2 times until 10.000s <- 55",
        ]
    );
}

#[test]
fn a_waiting_transition_is_one_entry() {
    let mut run = Run::new(Errand::new());
    run.wait(4);
    let hold = "3    1.000s  clause `requires world.is_in_bed` of Inside held Waiting after 1s => Inside, \
                6 times until 4.000s  <- 2";
    assert_eq!(run.why_not("Inside"), format!("Inside has been kept out:\n{hold}"));
    assert_eq!(run.why_not("Out"), format!("Out has been kept out:\n{hold}"));
    assert_eq!(run.why_not("Astray"), "No guard has refused to go to Astray.");
    run.world.is_in_bed = true;
    run.wait(1);
    run.hear(&Event::Lost);
    assert_eq!(run.why_not("Out"), "No guard has refused to go to Out.");
    assert_eq!(
        lines(run.recorder.trace()),
        [
            "0 start Errand",
            "1 enter Waiting <- 0",
            "2 timer Waiting after 1s <- 1",
            "3 clause `requires world.is_in_bed` of Inside held Waiting after 1s => Inside, 6 times until 4.000s <- 2",
            "4 Waiting after 1s => Inside <- 2",
            "5 exit Waiting <- 4",
            "6 enter Out <- 4",
            "7 enter Inside <- 4",
            "8 event Lost",
            "9 Inside on Lost => Astray <- 8",
            "10 exit Inside <- 9",
            "11 enter Astray <- 9",
            "12 fail Out <- 11",
            "13 Out on done(failure) => Waiting <- 12",
            "14 exit Astray <- 13",
            "15 exit Out <- 13",
            "16 enter Waiting <- 13",
        ]
    );
}

#[test]
fn a_choice_in_one_region_is_not_the_cause_of_the_next() {
    let (mut pair, mut recorder) = (Pair::new(), Recorder::new(100));
    pair.dispatch_all_with(&mut (), &[Event::Lost, Event::Here], &mut recorder).unwrap();
    let trace = recorder.trace();
    assert_eq!(
        lines(trace),
        [
            "0 start Pair",
            "1 enter Both <- 0",
            "2 enter Left <- 0",
            "3 select Left chose First (First 1, Never NaN, Second 1) <- 0",
            "4 enter First <- 3",
            "5 enter Right <- 0",
            "6 event Lost",
            "7 First on Lost => fail <- 6",
            "8 fail First <- 7",
            "9 First in select => choose <- 8",
            "10 exit First <- 9",
            "11 select Left chose Second (First left out, Never NaN, Second 1) <- 9",
            "12 enter Second <- 11",
            "13 event Here",
            "14 Right on Here => succeed <- 13",
            "15 Second on Here => succeed <- 13",
            "16 succeed Second <- 15",
            "17 succeed Right <- 14",
            "18 Second in select => succeed <- 16",
            "19 exit Second <- 18",
            "20 succeed Left <- 18",
            "21 Both with all regions done => succeed <- 20",
            "22 succeed Both <- 21",
            "23 Both on done => Over <- 22",
            "24 exit Right <- 23",
            "25 exit Left <- 23",
            "26 exit Both <- 23",
            "27 enter Over <- 23",
        ]
    );
    let verdict = |state| trace.why_not(state).to_string().lines().last().unwrap().trim().to_owned();
    assert_eq!(verdict("First"), "First was left out, since it had just been tried.");
    assert_eq!(verdict("Never"), "Never scored NaN, which is not above zero.");
    assert_eq!(&Trace::from_json_lines(&trace.json_lines().to_string()).unwrap(), trace);
}

#[test]
fn why_not_says_how_a_choice_was_lost() {
    let mut run = Run::new(Life::new());
    for (tired, verdict) in [
        (0.46, "Sleep lost to Idle by 0.04."),
        (0.5, "Sleep tied with Idle, which was running."),
        (0.6, "Sleep beat Idle by 0.1, which is within the margin of 0.25."),
    ] {
        run.world.tired = tired;
        run.wait(1);
        for state in ["Sleep", "Lying"] {
            assert_eq!(run.why_not(state).lines().skip(2).collect::<Vec<_>>(), [verdict]);
        }
    }
    run.world.tired = 1.0;
    run.wait(1);
    for _ in 0..2 {
        run.hear(&Event::Lost);
        run.wait(1);
    }
    assert_eq!(run.why_not("Sleep").lines().last(), Some("Sleep was barred by `cooldown 20s on failure`."));
}

#[test]
fn why_not_names_a_commit_in_a_recording_that_began_late() {
    let mut run = Run::new(Life::new());
    run.world = World { tired: 1.0, is_in_bed: true };
    run.hear(&Event::Here);
    (run.recorder, run.world.tired) = (Recorder::new(100), 0.1);
    run.wait(2);
    assert_eq!(
        run.why_not("Idle"),
        "Idle has been kept out:\n\
         1    1.000s  clause `commit for 3s` of Lying held Living reconsider, 2 times until 2.000s  <- 0"
    );
    run.wait(1);
    run.recorder
        .trace()
        .assert_has(&["select Living chose Idle (Idle 0.5, Sleep 0.1; margin 0.25)", "exit Lying"]);
}

#[test]
fn coverage_counts_what_was_written() {
    let mut coverage = Coverage::of_chart::<Life>();
    let missed = Vec::from_iter(coverage.missed().into_iter().map(|missed| missed.what).skip(6));
    assert_eq!(
        missed,
        [
            "Living always => reconsider",
            "Living on Scare => Cowering",
            "Going retry 1 after 1s => Going",
            "Going on Lost => fail",
            "Going on Here => succeed",
            "Lying requires world.is_in_bed else Going",
            "Lying after 9s => succeed",
            "Cowering after 1s => Back",
        ]
    );
    coverage.add(&day().recorder);
    let report = coverage.to_string();
    assert!(
        report.starts_with("Life: 6 of 6 states, 7 of 8 transitions\n  never: Lying after 9s => succeed"),
        "{report}"
    );
}

#[test]
fn version_2_is_written_and_read() {
    let (stored, run) = (Trace::from_json_lines(FIXTURE).unwrap(), day());
    let trace = run.recorder.trace();
    assert_eq!(stored.json_lines().to_string(), FIXTURE);
    assert_eq!(lines(&stored), lines(trace));
    assert_eq!(&Trace::from_json_lines(&trace.json_lines().to_string()).unwrap(), trace);
    assert_eq!(stored.why_not("Lying").refusals()[0].id, 56);

    let error = |from, to| Trace::from_json_lines(&FIXTURE.replacen(from, to, 1)).unwrap_err().to_string();
    assert_eq!(
        error("\"winner\":0", "\"winner\":2"),
        "line 4 of the trace: `winner` is not the index of a candidate"
    );
    assert_eq!(error("\"0.5\"", "\"half\""), "line 4 of the trace: `candidates` is not a list of candidates");
}

#[test]
fn the_names_in_lines_about_tasks_are_checked() {
    let mut run = Run::new(Life::new());
    run.wait(1);
    let trace = run.recorder.trace();
    let real = Vec::from_iter(day().recorder.trace().entries.iter().map(ToString::to_string));
    let is_new = |line: &&String| trace.entries.iter().all(|entry| entry.to_string() != **line);
    real.iter().filter(is_new).for_each(|line| trace.assert_lacks(line));
    for line in [
        "fail Goin",
        "Lying requires ready else Goin",
        "clause `commit` of Lying held Idle after 1s => Goin",
        "select Living chose Idle (Idle 1, Goin barred by `requires f(a, b)`)",
    ] {
        let panic = catch_unwind(AssertUnwindSafe(|| trace.assert_lacks(line))).unwrap_err();
        assert!(panic.downcast_ref::<String>().unwrap().ends_with("no state `Goin`. Did you mean `Going`?"));
    }
}

#[test]
fn an_endless_loop_is_named_as_it_was_written() {
    let error = Spin::new().start(&mut ()).unwrap_err().to_string();
    for part in ["`One always => succeed`", "`One in sequence => Two`", "`Two in sequence => fail`"] {
        assert!(error.contains(part), "{error}");
    }
}
