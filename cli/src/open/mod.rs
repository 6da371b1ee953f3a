//! `cargo walkon open`: a [`server`] for the page in `page/`, and the [`bench`] that handles its requests.
//! `docs/workbench.md` is the manual.

mod assets;
mod bench;
mod current;
mod history;
mod library;
mod members;
mod relay;
mod reload;
mod server;
mod simulate;
mod tuning;
mod view;
mod watcher;

use std::net::{Ipv4Addr, TcpListener};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::process::ExitCode;
use std::sync::mpsc::{self, RecvTimeoutError};

use clap::ArgMatches;

use crate::{Result, cargo, print, report};
use bench::Bench;
use relay::Relay;
use server::{Job, Site};

pub fn run(options: &ArgMatches) -> Result {
    let (root, target) = cargo::folders(options)?;
    let port = options.get_one::<u16>("port").copied().unwrap_or(0);
    let refuse = |error| format!("cannot listen on port {port}: {error}");
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port)).map_err(refuse)?;
    let port = listener.local_addr().map_err(refuse)?.port();
    let mut secret = [0; 16];
    getrandom::fill(&mut secret).map_err(|error| format!("cannot make a token: {error}"))?;
    let token = format!("{:032x}", u128::from_le_bytes(secret));

    let address = format!("http://127.0.0.1:{port}/#token={token}");
    let (jobs, queue) = mpsc::channel::<Job>();
    let relay = Relay::start(&root, &target, &token)?;
    let site = Site { port, token, jobs, relay: relay.clone() };
    let server = std::thread::spawn(move || server::serve(listener, site));
    print(&format!("The workbench is at {address}\nCtrl+C stops it.\n"))?;
    if !options.get_flag("no-browser")
        && let Err(error) = open::that_detached(&address)
    {
        report::warning(&format!("cannot start a browser, so open that address yourself: {error}"));
    }

    // One thread handles every request: tokens are not `Send`, and this also keeps two edits from racing.
    let mut bench = Bench::new(options.clone(), root, relay);
    loop {
        // A panic on one saved file must not end the workbench. That file is not compiled again until the next save.
        _ = catch_unwind(AssertUnwindSafe(|| bench.attend_game()));
        let Job { name, request, reply } = match queue.recv_timeout(bench.rest()) {
            Ok(job) => job,
            Err(RecvTimeoutError::Timeout) => continue,
            Err(RecvTimeoutError::Disconnected) => break,
        };
        let answer = catch_unwind(AssertUnwindSafe(|| bench.answer(&name, request)));
        let fault = |_| Err("the workbench has a fault: its terminal says more".to_owned());
        reply.send(answer.unwrap_or_else(fault)).ok();
    }
    server.join().map_err(|_| "the server has stopped".to_owned())?.map(|()| ExitCode::SUCCESS)
}
