//! A stand-in for the workbench's relay and page. The Bevy plugin's tests and the heist's use it too.

use std::io::{BufRead, BufReader, Write};
use std::net::{Shutdown, TcpListener, TcpStream};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, Instant};
use std::{fs, thread};

use serde_json::{Value, json};

const PATIENCE: Duration = Duration::from_secs(30);

pub struct Workbench {
    /// What each request repeats.
    pub wish: Value,
    stream: TcpStream,
    pub reports: Receiver<Value>,
}

/// A folder that lasts as long as its guard, and the address file in it.
pub fn address_file() -> (tempfile::TempDir, PathBuf) {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("live.json");
    (folder, file)
}

/// Writes `file`, waits for a game to connect, and sends it `answer`.
pub fn greet(file: &Path, answer: &str) -> BufReader<TcpStream> {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = listener.local_addr().unwrap().port();
    fs::write(file, json!({ "port": port, "token": "knock", "answer": "enter" }).to_string()).unwrap();
    listener.set_nonblocking(true).unwrap();
    let start = Instant::now();
    let mut stream = loop {
        assert!(start.elapsed() < PATIENCE, "no game has connected");
        match listener.accept() {
            Ok((stream, _)) => break stream,
            Err(_) => thread::sleep(Duration::from_millis(5)),
        }
    };
    stream.set_nonblocking(false).unwrap();
    stream.set_nodelay(true).unwrap();
    let (mut reader, mut line) = (BufReader::new(stream.try_clone().unwrap()), String::new());
    reader.read_line(&mut line).unwrap();
    let hello: Value = serde_json::from_str(&line).unwrap();
    assert_eq!((&hello["token"], &hello["version"]), (&json!("knock"), &json!(1)));
    writeln!(stream, "{answer}").unwrap();
    reader
}

impl Workbench {
    pub fn open(file: &Path) -> Self {
        let (reader, (sender, reports)) = (greet(file, "enter"), channel());
        let stream = reader.get_ref().try_clone().unwrap();
        thread::spawn(move || {
            let mut reports = reader.lines().map_while(|line| serde_json::from_str(&line.ok()?).ok());
            _ = reports.try_for_each(|report| sender.send(report));
        });
        Self { wish: json!({}), stream, reports }
    }

    pub fn send(&self, commands: &[Value]) {
        let line = json!({ "wish": self.wish, "commands": commands }).to_string() + "\n";
        (&self.stream).write_all(line.as_bytes()).unwrap();
    }

    /// Sends what the server sends after a save.
    #[allow(dead_code, reason = "only a build that can reload has a use for it")]
    pub fn deliver(&self, delivery: Value) {
        writeln!(&self.stream, "{}", json!({ "delivery": delivery })).unwrap();
    }

    /// Sends `commands`, and plays `frame`s until the game has obeyed them. Returns what it reported meanwhile.
    pub fn ask(&self, commands: &[Value], mut frame: impl FnMut()) -> Vec<Value> {
        let (mut reports, start) = (Vec::new(), Instant::now());
        // An order to no group is refused at once, which marks a place among the reports.
        for (round, commands) in [commands, &[], &[]].into_iter().enumerate() {
            self.send(&[commands, &[order("mark", json!({ "do": "find" }))]].concat());
            loop {
                assert!(start.elapsed() < PATIENCE, "the game does not answer in round {round}");
                match self.reports.recv_timeout(Duration::from_millis(1)) {
                    Ok(report) if report["text"] == "The game has no group called `mark`." => break,
                    Ok(report) => reports.push(report),
                    Err(_) => frame(),
                }
            }
        }
        reports
    }
}

impl Drop for Workbench {
    fn drop(&mut self) {
        _ = self.stream.shutdown(Shutdown::Both);
    }
}

pub fn order(group: &str, order: Value) -> Value {
    json!({ "do": "order", "group": group, "order": order })
}

#[track_caller]
pub fn last<'a>(reports: &'a [Value], kind: &str) -> &'a Value {
    let report = reports.iter().rfind(|report| report["kind"] == kind);
    report.unwrap_or_else(|| panic!("there is no `{kind}` in {reports:#?}"))
}

/// The rows of the watched NPC's status, as in `after 5s => Calm [4.00s left]`.
#[track_caller]
pub fn rows(reports: &[Value]) -> Vec<String> {
    let machines = last(reports, "npc")["machines"].as_array().unwrap().iter();
    let rows = machines.flat_map(|machine| machine["rows"].as_array().unwrap());
    rows.map(|row| match (row[2].as_str().unwrap(), row[3].as_str().unwrap()) {
        (text, "") => text.to_owned(),
        (text, notes) => format!("{text} [{notes}]"),
    })
    .collect()
}
