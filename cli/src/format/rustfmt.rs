//! Formats the Rust inside the macros with rustfmt. Each piece is wrapped in a function, and one run formats them all.

use std::collections::HashMap;
use std::io::Write;
use std::path::PathBuf;
use std::process::{Command, Stdio};

use syn::parse::Parser;

use super::tokens::{self, Token, substance};
use crate::Result;

/// Replaces the `?` of a rule's variable. It is a Unicode letter, so rustfmt sees an identifier.
const VARIABLE: &str = "\u{294}";

/// A piece that rustfmt still changes on this run is only indented. Lines that it leaves alone can drift for ever.
const MAX_RUNS: usize = 3;

/// How rustfmt is run for some files.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Setup {
    /// The folder in which rustfmt starts to look for `rustfmt.toml`.
    pub folder: PathBuf,
    pub edition: String,
}

impl Setup {
    pub fn run(&self, arguments: &[&str], input: &str) -> Result<String> {
        let mut command = Command::new(std::env::var_os("RUSTFMT").unwrap_or("rustfmt".into()));
        command.current_dir(&self.folder).args(["--edition", &self.edition]).args(arguments);
        let child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn();
        let mut child = child.map_err(|error| {
            format!("cannot run rustfmt, which `rustup component add rustfmt` installs: {error}")
        })?;
        // rustfmt reads all its input before it writes, and if it stops early its exit status says why.
        child.stdin.take().map(|mut pipe| pipe.write_all(input.as_bytes()));
        let output = child.wait_with_output().map_err(|error| format!("cannot run rustfmt: {error}"))?;
        match output.status.success() {
            true => String::from_utf8(output.stdout)
                .map_err(|error| format!("cannot read rustfmt's output: {error}")),
            false => Err(format!(
                "rustfmt has failed, on the source or on its rustfmt.toml\n{}",
                String::from_utf8_lossy(&output.stderr).trim()
            )),
        }
    }
}

/// The options of `rustfmt.toml` that also apply to the macros' own syntax.
pub struct Style {
    pub max_width: usize,
    pub tab_spaces: usize,
    /// One level of indentation.
    pub indent: String,
}

/// A piece of Rust to format, with the indentation and the context that it will have.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Piece {
    text: String,
    level: usize,
    setting: Setting,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Setting {
    Block,
    /// An expression after `=` or `:`, with this many columns before it on its line.
    Value(usize),
    /// An expression after a keyword, such as a guard.
    Condition,
}

/// Formatted Rust, with the common indentation removed.
#[derive(Clone)]
pub struct Laid {
    /// For a block, the lines inside its braces.
    pub lines: Vec<String>,
    /// Whether the expression starts on the line below its `=`.
    pub starts_below: bool,
}

struct Wanted {
    piece: Piece,
    tokens: Vec<Token>,
    /// What the piece was before each run so far.
    earlier: Vec<Piece>,
}

pub struct Rustfmt {
    setup: Setup,
    pub style: Style,
    /// The formatted pieces. `None` if a piece is still queued, or rustfmt fails on it, changes more than white
    /// space or never settles.
    known: HashMap<Piece, Option<Laid>>,
    wanted: Vec<Wanted>,
}

impl Rustfmt {
    pub fn new(setup: Setup) -> Result<Self> {
        let options = setup.run(&["--print-config", "current", "any.rs"], "")?;
        let option =
            |name: &str| options.lines().find_map(|line| line.strip_prefix(name)?.strip_prefix(" = "));
        let number = |name, default| option(name).and_then(|value| value.parse().ok()).unwrap_or(default);
        let (max_width, tab_spaces) = (number("max_width", 100), number("tab_spaces", 4).max(1));
        let indent =
            if option("hard_tabs") == Some("true") { "\t".to_owned() } else { " ".repeat(tab_spaces) };
        Ok(Self {
            setup,
            style: Style { max_width, tab_spaces, indent },
            known: HashMap::new(),
            wanted: Vec::new(),
        })
    }

    /// The layout of `tokens`, whose line is indented by `level`. A new piece is queued, and comes back unformatted
    /// until [`Self::catch_up`] has run.
    pub fn lay_out(&mut self, tokens: &[Token], level: usize, setting: Setting) -> Laid {
        let is_empty = |token: &Token| token.inside.as_ref().is_none_or(|inside| inside.tokens.is_empty());
        let known = match tokens {
            [only] if is_empty(only) => None,
            _ => self.ask(tokens, level, setting, Vec::new()),
        };
        known.unwrap_or_else(|| self.laid(tokens, setting, false))
    }

    fn ask(&mut self, tokens: &[Token], level: usize, setting: Setting, earlier: Vec<Piece>) -> Option<Laid> {
        let piece = Piece { text: self.text(tokens, level, setting), level, setting };
        let known = self.known.entry(piece).or_insert_with_key(|piece| {
            self.wanted.push(Wanted { piece: piece.clone(), tokens: tokens.to_vec(), earlier });
            None
        });
        known.clone()
    }

    /// The text of `tokens`, reindented. Otherwise the lines that rustfmt leaves alone would drift with each run.
    fn text(&self, tokens: &[Token], level: usize, setting: Setting) -> String {
        let mut tokens = tokens.to_vec();
        disguise(&mut tokens);
        let indent = self.style.indent.repeat(level + usize::from(setting == Setting::Block));
        let mut lines = self.laid(&tokens, setting, false).lines;
        // An empty line stays empty: rustfmt fails on trailing white space in code that it leaves alone.
        lines.iter_mut().skip(1).filter(|line| !line.is_empty()).for_each(|line| line.insert_str(0, &indent));
        let text = lines.join("\n");
        if setting == Setting::Block { format!("{{\n{indent}{text}\n}}") } else { text }
    }

    /// Formats the pieces that have been asked for since the last call, and says whether there were any.
    pub fn catch_up(&mut self) -> Result<bool> {
        let were_any = !self.wanted.is_empty();
        for _ in 0..MAX_RUNS {
            let wanted = std::mem::take(&mut self.wanted);
            if !wanted.is_empty() && self.format(&wanted).is_err() {
                // Fail if rustfmt rejects even trivial input. Otherwise some piece is at fault, so bisect to format
                // the rest.
                self.setup.run(&[], "fn f() {}")?;
                self.format_around_faults(&wanted);
            }
        }
        let unsettled = self.wanted.drain(..).flat_map(|wanted| wanted.earlier);
        self.known.extend(unsettled.map(|piece| (piece, None)));
        Ok(were_any)
    }

    fn format_around_faults(&mut self, pieces: &[Wanted]) {
        for half in pieces.chunks(pieces.len().div_ceil(2)).filter(|_| pieces.len() > 1) {
            if self.format(half).is_err() {
                self.format_around_faults(half);
            }
        }
    }

    /// Formats `pieces`, and queues each result that is new, to see whether it stays as it is.
    fn format(&mut self, pieces: &[Wanted]) -> Result<()> {
        let wrapped: String = pieces.iter().map(|wanted| wrap(&wanted.piece, &wanted.tokens)).collect();
        let output = self.setup.run(&["--config", "newline_style=Unix,reorder_modules=false"], &wrapped)?;
        let items = tokens::read(&output.replace(VARIABLE, "?")).unwrap_or_default();
        // Each wrapped piece is three tokens: `mod`, its name and its braces.
        for (Wanted { piece, tokens: written, earlier }, item) in pieces.iter().zip(items.chunks(3)) {
            let is_same = |new: &&[Token]| spelling(new) == spelling(written);
            let laid = unwrap(item, piece.setting).filter(is_same).map(|new| {
                self.ask(new, piece.level, piece.setting, [earlier, std::slice::from_ref(piece)].concat());
                self.laid(
                    new,
                    piece.setting,
                    matches!(piece.setting, Setting::Value(_)) && new[0].gap.parts_lines(),
                )
            });
            self.known.insert(piece.clone(), laid);
        }
        Ok(())
    }

    fn laid(&self, tokens: &[Token], setting: Setting, starts_below: bool) -> Laid {
        let mut lines = tokens::lines(tokens);
        if setting == Setting::Block {
            let last = lines.len() - 1;
            lines[last].pop();
            lines[0].remove(0);
            lines[last] = lines[last].trim_end().to_owned();
            lines[0] = lines[0].trim_start().to_owned();
        }
        let indent = |line: &String| line.len() - line.trim_start_matches([' ', '\t']).len();
        let least = lines[1..].iter().filter(|line| !line.trim().is_empty()).min_by_key(|line| indent(line));
        let hangs = setting != Setting::Block
            && least.is_some_and(|line| !line.trim_start().starts_with([')', ']', '}']));
        let (least, more) = (least.map_or(0, indent), if hangs { &*self.style.indent } else { "" });
        for line in &mut lines[1..] {
            *line = if line.trim().is_empty() { String::new() } else { format!("{more}{}", &line[least..]) };
        }
        if setting == Setting::Block {
            lines.drain(..lines.iter().take_while(|line| line.is_empty()).count());
            lines.truncate(lines.len() - lines.iter().rev().take_while(|line| line.is_empty()).count());
        }
        Laid { lines, starts_below }
    }
}

/// The text of `tokens` for comparison. `?name` compares equal as one token, as in a rule, or as two.
fn spelling(tokens: &[Token]) -> String {
    let comments = tokens[0].gap.comments.len();
    substance(tokens)[comments..].join("\0").replace("?\0", "?")
}

fn disguise(tokens: &mut [Token]) {
    for token in tokens {
        if token.is_word && token.text.starts_with('?') {
            token.text.replace_range(..1, VARIABLE);
        }
        token.inside.iter_mut().for_each(|inside| disguise(&mut inside.tokens));
    }
}

fn wrap(Piece { text, level, setting }: &Piece, tokens: &[Token]) -> String {
    let stream = tokens.iter().flat_map(|token| token.trees.clone()).collect();
    let (body, modules) = match setting {
        Setting::Block => (text.clone(), *level),
        Setting::Condition if syn::Expr::parse_without_eager_brace.parse2(stream).is_ok() => {
            (format!("{{\nwhile {text} {{}}\n}}"), level.saturating_sub(1))
        }
        Setting::Condition => (format!("{{\nx = {text};\n}}"), level.saturating_sub(1)),
        Setting::Value(column) => (
            format!("{{\n{} = {text};\n}}", "x".repeat(column.saturating_sub(2).max(1))),
            level.saturating_sub(1),
        ),
    };
    let modules = modules.max(1);
    format!("{}fn f() {body}\n{}", "mod m {\n".repeat(modules), "}\n".repeat(modules))
}

fn unwrap(mut item: &[Token], setting: Setting) -> Option<&[Token]> {
    while item.first()?.is("mod") {
        item = &item.last()?.inside.as_ref()?.tokens;
    }
    if setting == Setting::Block {
        return item.get(3..).filter(|block| block.len() == 1);
    }
    let statement = &item.last()?.inside.as_ref()?.tokens;
    let start = if statement.first()?.is("while") { 1 } else { 2 };
    statement
        .get(start..statement.len() - 1)
        .filter(|tokens| !tokens.is_empty() && tokens[0].gap.comments.is_empty())
}
