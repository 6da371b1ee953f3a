use std::fmt;

use walkon::Host;
use walkon::trace::{Recorder, Trace};

use crate::cast::*;

const FIXTURE: &str = include_str!("../../fixtures/trace-1/night.jsonl");

#[test]
fn a_byte_order_mark_and_windows_line_ends_change_nothing() {
    let edited = format!("\u{feff}{}", FIXTURE.replace('\n', "\r\n"));
    assert_eq!(Trace::from_json_lines(&edited).unwrap().json_lines().to_string(), FIXTURE);
}

#[test]
fn version_1_is_still_written_and_read() {
    let recorder = &mut Recorder::new(24);
    night(recorder);
    let stored = Trace::from_json_lines(FIXTURE).unwrap();
    assert_eq!(stored.json_lines().to_string(), FIXTURE);
    assert_eq!(with_causes(&stored), with_causes(recorder.trace()));
    assert_eq!(stored.active(), recorder.trace().active());
    assert_eq!(recorder.trace().json_lines().to_string().lines().next(), FIXTURE.lines().next());
}

#[test]
fn any_text_stays_text() {
    const TEXT: &str = "\"\\\n\0\x1b</script>\u{2028}兵🦀";
    let recorder = &mut Recorder::new(1);
    recorder.emit(fmt::from_fn(|f| f.write_str(TEXT)));
    let json = recorder.trace().json_lines().to_string();
    let lines: Vec<serde_json::Value> =
        json.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!(lines[1]["event"], TEXT);
    assert!(!json.contains('<'));
    let rewritten = format!("{}\r\n{}", lines[0], lines[1]).replace('🦀', "\\ud83e\\udd80");
    for text in [json, rewritten] {
        assert_eq!(Trace::from_json_lines(&text).as_ref(), Ok(recorder.trace()));
    }
    recorder.trace().assert_is(&["emit \"\\\\n\\0\\u{1b}</script>\u{2028}兵🦀"]);
}

#[test]
fn damage_is_refused_with_its_line() {
    let error = |text: &str| Trace::from_json_lines(text).unwrap_err().to_string();
    let changed = |from, to| error(&FIXTURE.replacen(from, to, 1));
    assert_eq!(
        [
            error(""),
            error(&"[".repeat(100_000)),
            error(FIXTURE.lines().next().unwrap()),
            changed("\"version\":1", "\"version\":3"),
            changed("\"id\":7", "\"id\":9"),
            changed("\"time\":0", "\"time\":-1"),
            changed("\"kind\"", "\"sort\""),
        ],
        [
            "line 1 of the trace: a trace begins with a header whose `format` is \"walkon-trace\"",
            "line 1 of the trace: this is not JSON, from byte 18",
            "line 1 of the trace: it ends after 0 entries, but its header counts 24",
            "line 1 of the trace: its version is 3, and this release of walkon reads versions 1 to 2",
            "line 3 of the trace: entry 9 stands where entry 7 should",
            "line 2 of the trace: `time` is not a whole number from 0",
            "line 2 of the trace: `kind` is missing",
        ]
    );
    for end in (0..FIXTURE.trim_end().len()).step_by(7) {
        assert!(Trace::from_json_lines(&FIXTURE[..end]).is_err());
    }
}
