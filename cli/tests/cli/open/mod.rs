//! The workbench's server, called as its page calls it. `tests/browser` tests the page.

mod edits;
mod random;
mod reload;
mod server;
mod simulate;

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, ChildStdout, Command, Stdio};

use serde_json::{Value, json};

use crate::support::Project;

struct Workbench {
    project: Project,
    server: Child,
    terminal: BufReader<ChildStdout>,
    host: String,
    token: String,
}

impl Drop for Workbench {
    fn drop(&mut self) {
        self.server.kill().unwrap();
        self.server.wait().unwrap();
    }
}

impl Workbench {
    fn new(files: &[(&str, &str)]) -> Self {
        let project = Project::new(files);
        let mut command = Command::new(env!("CARGO_BIN_EXE_cargo-walkon"));
        command
            .args(["open", "--no-browser"])
            .current_dir(project.path(""))
            .env("CARGO_TARGET_DIR", project.path("target"));
        let (mut server, mut line) = (command.stdout(Stdio::piped()).spawn().unwrap(), String::new());
        let mut terminal = BufReader::new(server.stdout.take().unwrap());
        terminal.read_line(&mut line).unwrap();
        let (host, token) = line.trim().split_once("http://").unwrap().1.split_once("/#token=").unwrap();
        Self { project, server, terminal, host: host.to_owned(), token: token.to_owned() }
    }

    /// The status and the body of the response.
    fn send(&self, line: &str, headers: &str, body: &str) -> (u16, String) {
        let (mut stream, mut response) = (TcpStream::connect(&self.host).unwrap(), String::new());
        let request = format!(
            "{line} HTTP/1.1\r\n{headers}Connection: close\r\nContent-Length: {}\r\n\r\n{body}",
            body.len()
        );
        stream.write_all(request.as_bytes()).unwrap();
        stream.read_to_string(&mut response).unwrap();
        (response[9..12].parse().unwrap(), response.split_once("\r\n\r\n").unwrap().1.to_owned())
    }

    fn call(&self, name: &str, request: Value) -> Result<Value, String> {
        let headers = format!("Host: {}\r\nX-Walkon-Token: {}\r\n", self.host, self.token);
        let (_, body) = self.send(&format!("POST /api/{name}"), &headers, &request.to_string());
        let mut body: Value = serde_json::from_str(&body).unwrap();
        body["error"].as_str().map(str::to_owned).map_or_else(|| Ok(body["answer"].take()), Err)
    }

    fn view(&self, name: &str) -> Value {
        self.call("view", json!({ "path": format!("game::{name}") })).unwrap()["view"]["open"].take()
    }

    fn edit(&self, name: &str, edit: Value) -> Result<Value, String> {
        let view = self.view(name);
        self.call("edit", json!({ "path": view["path"], "version": view["version"], "edit": edit }))
    }

    fn source(&self) -> String {
        self.project.read("src/lib.rs")
    }
}
