//! The threads that find the workbench and talk to it. The game only touches bounded queues, and never waits.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::{Ipv4Addr, Shutdown, TcpStream};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::mpsc::{Receiver, SyncSender, TryRecvError, sync_channel};
use std::sync::{Arc, Mutex};
use std::time::Duration;
use std::{env, fs, thread};

use serde::Deserialize;
use serde_json::{Value, json};
use walkon::__private::reload;

use crate::lock;
use crate::request::{Delivery, Request};

const VERSION: u32 = 1;
const QUEUE: usize = 256;
/// For the answer to the greeting, before which the other side is a stranger.
const LONGEST_ANSWER: u64 = 4 << 10;
/// Room for all the charts of a project.
const LONGEST_LINE: u64 = 256 << 20;
const RETRY: Duration = Duration::from_millis(200);
/// The writer sleeps and looks again, since waking it would cost the game more than making a report does.
const NAP: Duration = Duration::from_millis(5);
const PATIENCE: Duration = Duration::from_secs(5);

type Report = Box<dyn FnOnce() -> Value + Send>;

pub(crate) struct Wire {
    requests: Mutex<Receiver<Result<Request, String>>>,
    reports: SyncSender<Report>,
    dropped: Arc<AtomicU64>,
    /// All that have come since the game last looked, as one.
    delivery: Arc<Mutex<Option<Delivery>>>,
}

/// The file that the workbench writes. Each side proves that it can read it.
#[derive(Deserialize)]
struct Address {
    port: u16,
    token: String,
    answer: String,
}

impl Wire {
    /// `None` on a platform without threads. They end when the wire is dropped.
    pub fn start(files: Vec<PathBuf>) -> Option<Self> {
        let ((inbound, requests), (reports, outbound)) = (sync_channel(QUEUE), sync_channel(QUEUE));
        let (dropped, delivery) = (Arc::default(), Arc::default());
        let ends = Ends { inbound, dropped: Arc::clone(&dropped), delivery: Arc::clone(&delivery) };
        let work = move || {
            while !matches!(outbound.try_recv(), Err(TryRecvError::Disconnected)) {
                if let Some(reader) = files.iter().find_map(|file| connect(file).ok()) {
                    ends.converse(reader, &outbound);
                }
                outbound.try_iter().for_each(drop);
                thread::sleep(RETRY);
            }
        };
        thread::Builder::new().name("walkon-live".into()).spawn(work).ok()?;
        Some(Self { requests: Mutex::new(requests), reports, dropped, delivery })
    }

    pub fn receive(&self) -> Vec<Result<Request, String>> {
        lock(&self.requests).try_iter().take(QUEUE).collect()
    }

    pub fn take_delivery(&self) -> Option<Delivery> {
        lock(&self.delivery).take()
    }

    /// False if the queue is full.
    pub fn try_send(&self, report: Value) -> bool {
        self.reports.try_send(Box::new(move || report)).is_ok()
    }

    pub fn send(&self, report: Value) {
        self.send_later(move || report);
    }

    /// Leaves the work of `make` to the wire's thread.
    pub fn send_later(&self, make: impl FnOnce() -> Value + Send + 'static) {
        if self.reports.try_send(Box::new(make)).is_err() {
            self.count_dropped();
        }
    }

    pub fn count_dropped(&self) {
        self.dropped.fetch_add(1, Relaxed);
    }

    /// How many messages have found a queue full.
    pub fn dropped(&self) -> u64 {
        self.dropped.load(Relaxed)
    }
}

/// Where the workbench's address may be: in `WALKON_LIVE`, or in the target folder that holds this program.
pub(crate) fn usual_files() -> Vec<PathBuf> {
    if let Some(file) = env::var_os("WALKON_LIVE") {
        return vec![file.into()];
    }
    let program = env::current_exe().unwrap_or_default();
    let is_cargos =
        |folder: &&Path| ["CACHEDIR.TAG", ".rustc_info.json"].iter().any(|f| folder.join(f).exists());
    // The deepest is `target/<triple>/debug/examples/<program>`.
    program.ancestors().take(5).filter(is_cargos).map(|folder| folder.join("walkon/live.json")).collect()
}

fn connect(file: &Path) -> io::Result<BufReader<TcpStream>> {
    let Address { port, token, answer } = serde_json::from_slice(&fs::read(file)?)?;
    let stream = TcpStream::connect_timeout(&(Ipv4Addr::LOCALHOST, port).into(), PATIENCE)?;
    stream.set_nodelay(true)?;
    stream.set_write_timeout(Some(PATIENCE))?;
    stream.set_read_timeout(Some(PATIENCE))?;
    let program = env::current_exe().unwrap_or_default();
    let game = program.file_stem().unwrap_or_default().to_string_lossy();
    write_line(
        &stream,
        &json!({ "version": VERSION, "token": token, "game": game, "canReload": reload::IS_ON }),
    )?;
    let mut reader = BufReader::new(stream);
    if read_line(&mut reader, LONGEST_ANSWER).is_none_or(|line| line.trim_end() != answer) {
        return Err(io::ErrorKind::ConnectionRefused.into());
    }
    reader.get_ref().set_read_timeout(None)?;
    Ok(reader)
}

struct Ends {
    inbound: SyncSender<Result<Request, String>>,
    dropped: Arc<AtomicU64>,
    delivery: Arc<Mutex<Option<Delivery>>>,
}

impl Ends {
    /// Returns when the connection is lost or the game has dropped its link.
    fn converse(&self, mut reader: BufReader<TcpStream>, outbound: &Receiver<Report>) {
        let Ok(stream) = reader.get_ref().try_clone() else { return };
        thread::scope(|scope| {
            let listen = || {
                while let Some(line) = read_line(&mut reader, LONGEST_LINE) {
                    self.deliver(serde_json::from_str(&line).map_err(|error| error.to_string()));
                }
                self.deliver(Ok(Request::default()));
            };
            let Ok(listener) = thread::Builder::new().spawn_scoped(scope, listen) else { return };
            while !listener.is_finished() {
                match outbound.try_recv().map(|make| write_line(&stream, &make())) {
                    Ok(Ok(())) => {}
                    Err(TryRecvError::Empty) => thread::sleep(NAP),
                    _ => break,
                }
            }
            _ = stream.shutdown(Shutdown::Both);
        });
    }

    fn deliver(&self, request: Result<Request, String>) {
        if let Ok(Request { delivery: Some(new), .. }) = request {
            let mut waiting = lock(&self.delivery);
            let waiting = waiting.get_or_insert_default();
            waiting.edition = new.edition;
            waiting.sources.extend(new.sources);
            waiting.retunes.extend(new.retunes);
        } else if self.inbound.try_send(request).is_err() {
            self.dropped.fetch_add(1, Relaxed);
        }
    }
}

fn read_line(reader: &mut impl BufRead, longest: u64) -> Option<String> {
    let mut line = String::new();
    reader.take(longest).read_line(&mut line).ok()?;
    line.ends_with('\n').then_some(line)
}

fn write_line(mut stream: &TcpStream, value: &Value) -> io::Result<()> {
    stream.write_all((value.to_string() + "\n").as_bytes())
}
