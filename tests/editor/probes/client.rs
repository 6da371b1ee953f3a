//! rust-analyzer, as an editor talks to it.

use std::io::BufReader;
use std::path::Path;
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};

use lsp_server::{ErrorCode, Message, Notification, Request, Response};
use serde_json::{Value, json};

pub struct Client {
    server: Child,
    input: ChildStdin,
    output: BufReader<ChildStdout>,
    /// The last number given to a request or to a version of a file.
    count: i32,
}

impl Client {
    /// Returns once the crate in `folder` is loaded.
    pub fn start(program: &str, folder: &Path) -> Self {
        let mut server = Command::new(program)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap_or_else(|error| panic!("cannot start {program}: {error}"));
        let (input, output) = (server.stdin.take().unwrap(), BufReader::new(server.stdout.take().unwrap()));
        let mut client = Self { server, input, output, count: 0 };
        let settings = json!({
            "rootUri": format!("file://{}", folder.display()),
            "capabilities": { "experimental": { "serverStatusNotification": true } },
            "initializationOptions": {
                "checkOnSave": false,
                "cachePriming": { "enable": false },
                "diagnostics": { "experimental": { "enable": true } },
            },
        });
        client.request("initialize", &settings).unwrap();
        client.notify("initialized", json!({}));
        loop {
            if let Message::Notification(Notification { params, .. }) = client.read()
                && params["quiescent"] == true
            {
                assert_eq!(params["health"], "ok", "{params}");
                return client;
            }
        }
    }

    pub fn open(&mut self, uri: &str, text: &str) {
        let document = json!({ "uri": uri, "languageId": "rust", "version": 0, "text": text });
        self.notify("textDocument/didOpen", json!({ "textDocument": document }));
    }

    pub fn change(&mut self, uri: &str, text: &str) {
        self.count += 1;
        let document = json!({ "uri": uri, "version": self.count });
        self.notify(
            "textDocument/didChange",
            json!({ "textDocument": document, "contentChanges": [{ "text": text }] }),
        );
    }

    /// The answer, or the reason for a refusal.
    pub fn request(&mut self, method: &str, params: &Value) -> Result<Value, String> {
        self.count += 1;
        Message::from(Request::new(self.count.into(), method.into(), params)).write(&mut self.input).unwrap();
        loop {
            let Message::Response(Response { result, error, .. }) = self.read() else { continue };
            let is_stale =
                |code| code == ErrorCode::ContentModified as i32 || code == ErrorCode::ServerCancelled as i32;
            return match error {
                Some(error) if is_stale(error.code) => self.request(method, params),
                Some(error) => Err(error.message),
                None => Ok(result.unwrap_or_default()),
            };
        }
    }

    fn notify(&mut self, method: &str, params: Value) {
        Message::from(Notification::new(method.into(), params)).write(&mut self.input).unwrap();
    }

    fn read(&mut self) -> Message {
        Message::read(&mut self.output).unwrap().expect("rust-analyzer has stopped")
    }
}

impl Drop for Client {
    fn drop(&mut self) {
        let _ = self.server.kill();
        let _ = self.server.wait();
    }
}
