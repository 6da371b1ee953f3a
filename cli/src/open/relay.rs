//! Relays lines of JSON between the page's Live mode and a running game that uses `walkon-live`.
//!
//! The relay listens on a loopback port of its own, which it writes to `walkon/live.json` in the target folder. Both
//! queues are bounded, so neither side ever waits for the other. Saved sources, and the game's reports on them, must
//! not be dropped, so they bypass the queues: a newer one replaces an older one that is still waiting.

use std::collections::{BTreeMap, VecDeque};
use std::hash::{BuildHasher, RandomState};
use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::{Ipv4Addr, Shutdown, TcpListener, TcpStream};
use std::path::Path;
use std::sync::mpsc::{SyncSender, sync_channel};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;
use std::{fs, thread};

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

const VERSION: u64 = 1;
const QUEUE: usize = 256;
const LONGEST_GREETING: u64 = 4 << 10;
const LONGEST_REPORT: u64 = 16 << 20;
/// Room for a tuning file of the largest size, escaped.
const LONGEST_REQUEST: usize = 3 << 20;
const PATIENCE: Duration = Duration::from_secs(5);

/// The server's end of the link to one game.
#[derive(Clone)]
pub struct Relay {
    state: Arc<Mutex<State>>,
}

#[derive(Default)]
struct State {
    game: Option<Game>,
    /// Why the last game that tried to connect was rejected.
    problem: Option<String>,
    /// The browser page that controls the game. Two pages would undo each other's requests.
    page: String,
}

struct Game {
    peer: Peer,
    /// The sources that are waiting to be sent to the game.
    delivery: Option<Delivery>,
    /// The game's latest report on reloads, until `Relay::game` takes it.
    reloads: Option<Value>,
    requests: SyncSender<String>,
    reports: VecDeque<Value>,
    dropped: u64,
}

/// A game's identity, from its greeting.
#[derive(Clone, PartialEq)]
pub struct Peer {
    pub name: String,
    /// A random id of the connection, which distinguishes this run of the game from earlier ones.
    pub connection: String,
    pub can_reload: bool,
}

/// `Delivery` in `walkon-live`.
#[derive(Default, Serialize)]
pub struct Delivery {
    pub edition: u64,
    pub sources: BTreeMap<String, String>,
    pub retunes: Vec<String>,
}

/// The secrets in `live.json`. The game sends `token` and the relay sends `answer`, each to prove that it knows the
/// file.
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
    /// Starts listening for a game. The page's `token` allows writing source files, so the game never gets it: it only
    /// seeds the game's secrets.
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

    /// Forwards a page's request to the game, and returns the game's reports since the previous request.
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
            "state": "linked", "game": game.peer.name, "connection": game.peer.connection, "dropped": game.dropped,
        });
        answer["reports"] = game.reports.drain(..).collect();
        Ok(answer)
    }

    /// The linked game, with its report of reloads if it has made one since the last call.
    pub fn game(&self) -> Option<(Peer, Option<Value>)> {
        lock(&self.state).game.as_mut().map(|game| (game.peer.clone(), game.reloads.take()))
    }

    /// Queues `new` for the game, merged with any delivery that is still waiting. Does nothing if `to` has
    /// disconnected.
    pub fn deliver(&self, to: &Peer, new: Delivery) {
        let state = &mut *lock(&self.state);
        let Some(game) = state.game.as_mut().filter(|game| game.peer == *to) else { return };
        let waiting = game.delivery.get_or_insert_default();
        waiting.edition = new.edition;
        waiting.sources.extend(new.sources);
        waiting.retunes.extend(new.retunes);
        // An empty line wakes the writer thread. If the queue is full, that thread is awake already.
        _ = game.requests.try_send(String::new());
    }
}

/// A 128-bit secret. Its randomness comes from the keys that `RandomState` gets from the operating system.
fn secret(seed: &str) -> String {
    let half = || RandomState::new().hash_one(seed);
    format!("{:016x}{:016x}", half(), half())
}

/// Writes `live.json` by renaming a temporary file, so that only its owner can read it.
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
    let connection = &admit(&greeting, requests, &mut lock(state))?;

    thread::scope(|scope| {
        scope.spawn(move || {
            let mut writer = stream;
            _ = outbound.iter().try_for_each(|line: String| {
                writer.write_all(line.as_bytes())?;
                let is_own = |game: &&mut Game| game.peer.connection == *connection;
                let delivery = lock(state).game.as_mut().filter(is_own).and_then(|game| game.delivery.take());
                let line = delivery.map(|delivery| json!({ "delivery": delivery }).to_string() + "\n");
                writer.write_all(line.unwrap_or_default().as_bytes())
            });
        });
        while let Some(report) = read(&mut reader, LONGEST_REPORT) {
            let Some(game) = &mut lock(state).game else { break };
            if report["kind"] == "reloads" {
                game.reloads = Some(report);
                continue;
            }
            if game.reports.len() >= QUEUE {
                game.reports.pop_front();
                game.dropped += 1;
            }
            game.reports.push_back(report);
        }
        // These two statements end the writer thread.
        lock(state).game = None;
        stream.shutdown(Shutdown::Both).ok()
    })
}

/// Accepts a game unless one is already linked: a second keeps trying until the first has ended. Returns the name of
/// the connection.
fn admit(greeting: &Value, requests: SyncSender<String>, state: &mut State) -> Option<String> {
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
        let peer = Peer { name, connection: secret(""), can_reload: greeting["canReload"] == true };
        let game =
            Game { peer, delivery: None, reloads: None, requests, reports: VecDeque::new(), dropped: 0 };
        state.game.insert(game).peer.connection.clone()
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
