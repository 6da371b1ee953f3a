//! Passes lines of JSON between the page's Live mode and a running game, whose end is `walkon-live`.
//!
//! The relay listens on a loopback port of its own, which it writes to `walkon/live.json` in the target folder.
//! Both queues are bounded, so neither side ever waits for the other.

use std::collections::VecDeque;
use std::hash::{BuildHasher, RandomState};
use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::{Ipv4Addr, Shutdown, TcpListener, TcpStream};
use std::path::Path;
use std::sync::mpsc::{SyncSender, sync_channel};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;
use std::{fs, thread};

use serde::Deserialize;
use serde_json::{Value, json};

const VERSION: u64 = 1;
const QUEUE: usize = 256;
const LONGEST_GREETING: u64 = 4 << 10;
const LONGEST_REPORT: u64 = 16 << 20;
/// The game reads lines of up to 4 MiB.
const LONGEST_REQUEST: usize = 3 << 20;
const PATIENCE: Duration = Duration::from_secs(5);

/// The server's end of the link to one game.
pub struct Relay {
    state: Arc<Mutex<State>>,
}

#[derive(Default)]
struct State {
    game: Option<Game>,
    /// Why the last game was turned away.
    problem: Option<String>,
    /// The page that has the game. Two would undo each other's wishes.
    page: String,
}

struct Game {
    name: String,
    /// Tells the page that this is not the game which it knew.
    connection: String,
    requests: SyncSender<String>,
    reports: VecDeque<Value>,
    dropped: u64,
}

/// What the game and the relay say to prove that they can read the file.
struct Secrets {
    token: String,
    answer: String,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Poll {
    page: String,
    #[serde(default)]
    takes_over: bool,
    wish: Value,
    commands: Vec<Value>,
}

impl Relay {
    /// Starts listening for a game. The page's `token` only seeds the game's secrets, since it can write source files.
    pub fn start(workspace_root: &Path, target_folder: &Path, token: &str) -> Result<Self, String> {
        let listen =
            || TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).and_then(|l| Ok((l.local_addr()?.port(), l)));
        let (port, listener) = listen().map_err(|error| format!("cannot listen for a game: {error}"))?;
        let secrets = Arc::new(Secrets { token: secret(token), answer: secret(token) });
        let folder = workspace_root.join(target_folder).join("walkon");
        let address = json!({ "port": port, "token": secrets.token, "answer": secrets.answer });
        publish(&folder, &address)
            .map_err(|error| format!("cannot write to {}: {error}", folder.display()))?;

        let state = Arc::<Mutex<State>>::default();
        let shared = Arc::clone(&state);
        thread::spawn(move || {
            for stream in listener.incoming() {
                let Ok(stream) = stream else {
                    thread::sleep(Duration::from_millis(100));
                    continue;
                };
                let (state, secrets) = (Arc::clone(&shared), Arc::clone(&secrets));
                // A game whose connection fails in any way tries again.
                _ = thread::Builder::new().spawn(move || converse(&stream, &secrets, &state));
            }
        });
        Ok(Self { state })
    }

    /// Passes a page's request on, and returns what the game has reported since its last one.
    pub fn answer(&self, request: Value) -> Result<Value, String> {
        let Poll { page, takes_over, wish, commands } = serde_json::from_value(request)
            .map_err(|error| format!("this is not a request of Live: {error}"))?;
        let line = json!({ "wish": wish, "commands": commands }).to_string() + "\n";
        if line.len() > LONGEST_REQUEST {
            return Err(format!("a request to the game is at most {} MiB", LONGEST_REQUEST >> 20));
        }
        let state = &mut *lock(&self.state);
        if takes_over || state.page.is_empty() {
            state.page = page;
        } else if state.page != page {
            return Ok(json!({ "state": "taken" }));
        }
        let Some(game) = &mut state.game else {
            return Ok(json!({ "state": "waiting", "problem": state.problem }));
        };
        game.dropped += u64::from(game.requests.try_send(line).is_err());
        let mut answer = json!({
            "state": "linked", "game": game.name, "connection": game.connection, "dropped": game.dropped,
        });
        answer["reports"] = game.reports.drain(..).collect();
        Ok(answer)
    }
}

/// 128 bits, from the keys that the standard library draws from the system.
fn secret(seed: &str) -> String {
    let half = || RandomState::new().hash_one(seed);
    format!("{:016x}{:016x}", half(), half())
}

/// A temporary file is readable only by its owner, and stays so when it is renamed.
fn publish(folder: &Path, address: &Value) -> io::Result<()> {
    fs::create_dir_all(folder)?;
    let mut file = tempfile::NamedTempFile::new_in(folder)?;
    writeln!(file, "{address}")?;
    file.persist(folder.join("live.json")).map(drop).map_err(|failure| failure.error)
}

/// Serves one connection until it ends.
fn converse(stream: &TcpStream, secrets: &Secrets, state: &Mutex<State>) -> Option<()> {
    stream.set_nodelay(true).ok()?;
    stream.set_read_timeout(Some(PATIENCE)).ok()?;
    let mut reader = BufReader::new(stream);
    let greeting =
        read(&mut reader, LONGEST_GREETING).filter(|greeting| greeting["token"] == secrets.token)?;
    stream.set_read_timeout(None).ok()?;
    let (requests, outbound) = sync_channel(QUEUE);
    requests.send(format!("{}\n", secrets.answer)).ok()?;
    admit(&greeting, requests, &mut lock(state))?;

    thread::scope(|scope| {
        scope.spawn(move || {
            let mut writer = stream;
            _ = outbound.iter().try_for_each(|line: String| writer.write_all(line.as_bytes()));
        });
        while let Some(report) = read(&mut reader, LONGEST_REPORT) {
            let Some(game) = &mut lock(state).game else { break };
            if game.reports.len() >= QUEUE {
                game.reports.pop_front();
                game.dropped += 1;
            }
            game.reports.push_back(report);
        }
        // These two end the writer.
        lock(state).game = None;
        stream.shutdown(Shutdown::Both).ok()
    })
}

/// The first game stays, and a second keeps trying until that has ended.
fn admit(greeting: &Value, requests: SyncSender<String>, state: &mut State) -> Option<()> {
    let name = greeting["game"].as_str().unwrap_or("the game").to_owned();
    if greeting["version"] != VERSION {
        state.problem = Some(format!(
            "`{name}` has version {} of the link, and this workbench has version {VERSION}. Use `walkon-live` and \
             `cargo-walkon` of the same release.",
            greeting["version"]
        ));
        return None;
    }
    state.game.is_none().then(|| {
        state.problem = None;
        state.game =
            Some(Game { name, connection: secret(""), requests, reports: VecDeque::new(), dropped: 0 });
    })
}

fn read(reader: &mut impl BufRead, longest: u64) -> Option<Value> {
    let mut line = String::new();
    reader.take(longest).read_line(&mut line).ok()?;
    serde_json::from_str(&line).ok()
}

fn lock(state: &Mutex<State>) -> MutexGuard<'_, State> {
    state.lock().unwrap_or_else(PoisonError::into_inner)
}
