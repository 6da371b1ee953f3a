use serde_json::{Value, json};

use super::Workbench;

const CHARTS: &str = "statechart! {
    chart Walk { state Going { when cx.is_there() => succeed; } }
    chart Townie {
        context cx: Cx;
        events Event { Bell, Yawn }
        let nap: Duration = 3s;
        select Day {
            on Bell => reconsider;
            state Work = Walk { score cx.greed(); on done => Rest; }
            state Rest {
                claim bed: u8 in cx.beds by cx.me;
                score 0.5;
                after self.nap => Awake { emit!(Yawn); }
            }
        }
        state Awake { when !cx.is_there() => Day; }
    }
    chart Early from Townie { context cx: Cx; maybe hasty: scale timers by 0.5; }
}";

fn set(input: &str, value: Value) -> Value {
    json!({ "do": "set", "input": input, "value": value })
}

fn log(bench: &Workbench, chart: &str, steps: &[Value]) -> Vec<String> {
    let run = bench
        .call("simulate", json!({ "path": format!("game::{chart}"), "seed": 1, "steps": steps }))
        .unwrap();
    let line = |frame: &Value| {
        let lines = frame["lines"].as_array().unwrap().iter().map(|line| line.as_str().unwrap());
        format!("{}: {}", frame["time"], Vec::from_iter(lines.filter(|line| !line.contains(": "))).join(", "))
    };
    run["frames"].as_array().unwrap().iter().map(line).collect()
}

#[test]
fn scores_claims_guards_and_delays_are_inputs() {
    let bench = Workbench::new(&[("src/lib.rs", CHARTS)]);
    let (bell, wait) = (json!({ "do": "fire", "event": "Bell" }), json!({ "do": "wait" }));
    let steps = [
        set("cx.greed()", json!(0.1)),
        set("Rest finds a bed", json!(false)),
        bell.clone(),
        set("Rest finds a bed", json!(true)),
        bell,
        set("cx.is_there()", json!(true)),
        wait,
        set("cx.is_there()", json!(false)),
    ];
    let expected = [
        "0.0: enter Day, enter Work, enter Work.Going",
        "0.0: ",
        "0.0: ",
        "0.0: ",
        "0.0: ",
        "0.0: exit Work.Going, exit Work, enter Rest",
        "0.0: ",
        "3.0: exit Rest, exit Day, emit Yawn, enter Awake",
        "3.0: exit Awake, enter Day, enter Rest",
    ];
    assert_eq!(log(&bench, "Townie", &steps), expected);

    let hasty = [&[set("self.hasty", json!(true))], &steps[..7]].concat();
    assert_eq!(log(&bench, "Early", &hasty)[8], "1.5: exit Rest, exit Day, emit Yawn, enter Awake");
}

#[test]
fn a_long_time_and_a_wrong_one_are_answered_at_once() {
    let bench = Workbench::new(&[("src/lib.rs", "statechart! { chart A { every 1ms => {} } }")]);
    let pass = |time| {
        bench.call(
            "simulate",
            json!({ "path": "game::A", "seed": 1, "steps": [{ "do": "pass", "time": time }] }),
        )
    };
    let frame = pass("1000h").unwrap()["frames"][1].take();
    assert_eq!(
        (&frame["time"], frame["lines"].as_array().unwrap().last().unwrap()),
        (&json!(2.0), &json!("stopped after 2000 timers"))
    );
    assert_eq!(pass("soon").unwrap_err(), "`soon` is not a time such as 500ms, 2s or 1min");
}
