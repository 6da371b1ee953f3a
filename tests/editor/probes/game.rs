//! The game's files, and places in them. They are ASCII, so a byte is a column.

use std::fmt;
use std::fs;
use std::path::Path;

use serde_json::{Value, json};

pub struct File {
    pub name: String,
    pub uri: String,
    pub text: String,
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Place {
    pub uri: String,
    pub line: usize,
    pub column: usize,
}

/// One word of code.
pub struct Word<'a> {
    pub text: &'a str,
    pub place: Place,
    /// The row of the manual that says why it is out of reach.
    pub limit: Option<&'a str>,
    /// Whether it is the first occurrence after `About WORD.`
    pub is_probed: bool,
}

/// Makes the game a crate of its own in `folder`, so that rust-analyzer does not load the whole workspace.
pub fn copy_to(folder: &Path) -> Vec<File> {
    let own = Path::new(env!("CARGO_MANIFEST_DIR"));
    let (repository, mut files) = (own.ancestors().nth(2).unwrap(), Vec::new());
    let runtime = json!(repository.join("runtime"));
    let manifest = format!(
        "package = {{ name = 'game', edition = '2024' }}
        dependencies.serde = {{ version = '1', features = ['derive'] }}
        dependencies.walkon = {{ path = {runtime}, features = ['scxml', 'serde'] }}
        [workspace]"
    );
    fs::create_dir_all(folder.join("charts")).unwrap();
    fs::copy(own.join("charts/gate.scxml"), folder.join("charts/gate.scxml")).unwrap();
    fs::create_dir_all(folder.join("src")).unwrap();
    fs::write(folder.join("Cargo.toml"), manifest).unwrap();
    fs::copy(repository.join("Cargo.lock"), folder.join("Cargo.lock")).unwrap();
    for entry in fs::read_dir(own.join("game")).unwrap().map(Result::unwrap) {
        let (name, text) =
            (entry.file_name().into_string().unwrap(), fs::read_to_string(entry.path()).unwrap());
        let copy = folder.join("src").join(&name);
        fs::write(&copy, &text).unwrap();
        files.push(File { name, uri: format!("file://{}", copy.display()), text });
    }
    files
}

impl File {
    pub fn words(&self) -> Vec<Word<'_>> {
        let (mut words, mut awaited) = (Vec::new(), None);
        for (line, text) in self.text.lines().enumerate() {
            let (code, comment) = text.split_once("//").unwrap_or((text, ""));
            let (limit, mut column) = (comment.strip_prefix(" limit: "), 0);
            awaited = comment.strip_prefix("/ About ").map(|name| name.trim_end_matches('.')).or(awaited);
            for text in code.split(|letter: char| !letter.is_alphanumeric() && letter != '_') {
                let (place, is_probed) = (
                    Place { uri: self.uri.clone(), line, column },
                    awaited.take_if(|name| *name == text).is_some(),
                );
                words.push(Word { text, place, limit, is_probed });
                column += text.len() + 1;
            }
        }
        words
    }
}

impl Place {
    /// The start of `range` in the file `uri`.
    pub fn of(uri: &str, range: &Value) -> Self {
        let number = |name| range["start"][name].as_u64().unwrap() as usize;
        Self { uri: uri.to_owned(), line: number("line"), column: number("character") }
    }

    /// The parameters of a request about it. Each kind of request ignores those of the others.
    pub fn params(&self) -> Value {
        json!({
            "textDocument": { "uri": self.uri },
            "position": { "line": self.line, "character": self.column },
            "context": { "includeDeclaration": true, "triggerKind": 1 },
            "newName": "Renamed",
        })
    }
}

impl fmt::Debug for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}:{}", self.uri.rsplit('/').next().unwrap_or_default(), self.line + 1, self.column + 1)
    }
}
