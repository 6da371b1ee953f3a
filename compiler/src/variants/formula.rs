//! Formulas: Rust expressions that may contain random draws, such as `chance(..)` and `one_of`.

use std::time::Duration;

use proc_macro2::{Delimiter, Ident, Span, TokenTree};
use syn::{Lit, ext::IdentExt, parse::Parser};

use crate::syntax::lists::List;
use crate::syntax::tokens::{is_punct, plain};

/// Macros whose string arguments are not format strings. Any other macro may pass a string to `format_args!`.
const PLAIN_MACROS: [&str; 8] =
    ["vec", "matches", "concat", "stringify", "include_str", "env", "option_env", "cfg"];

/// Identifies one draw or choice in the source. The parser numbers the sites, and `check::genes` names them.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Site(pub usize);

/// One segment of a gene's name.
#[derive(Clone)]
pub struct Name {
    pub text: String,
    /// The name from before any `#[was]` rename. Genes are computed from it, so a rename does not change them.
    pub original: String,
    /// The former names in `#[was]`, for reading old saves.
    pub former: Vec<String>,
    pub span: Span,
}

impl Name {
    pub fn new(text: String, span: Span, was: &[Ident]) -> Self {
        let original = was.first().map_or_else(|| text.clone(), plain);
        Self { text, original, former: was.mapped(&plain), span }
    }

    pub fn of(name: &Ident, was: &[Ident]) -> Self {
        Self::new(plain(name), name.span(), was)
    }

    /// The current name, followed by the former ones.
    pub fn spellings(&self) -> Vec<String> {
        let mut spellings = self.former.clone();
        spellings.insert(0, self.text.clone());
        spellings
    }
}

/// The value of a parameter or of a component's field.
pub enum Value {
    Range(Range),
    Formula(Formula),
    List(Elements),
    /// A line of `given { .. }`, with its default.
    Given(Option<Formula>),
}

/// `from LIST unique`
pub struct Elements {
    pub site: Site,
    pub list: Formula,
    pub is_unique: bool,
}

/// `in LOW..=HIGH ~ DISTRIBUTION`
pub struct Range {
    pub site: Site,
    pub low: Formula,
    pub high: Formula,
    pub inclusive: bool,
    pub distribution: Distribution,
}

pub enum Distribution {
    Uniform,
    Normal { mean: Formula, sd: Formula },
    Triangular { mode: Formula },
    LogUniform,
    Custom(Formula),
}

/// `one_of { .. }`, or the variants of an NPC.
pub struct Choice<T> {
    pub site: Site,
    pub span: Span,
    pub alternatives: Vec<Alternative<T>>,
}

/// `LABEL: WEIGHT => OUTCOME`
pub struct Alternative<T> {
    pub site: Site,
    pub name: Name,
    pub weight: Formula,
    pub outcome: T,
}

/// A Rust expression, kept as tokens except for the parts that the macro must rewrite or track.
pub struct Formula {
    pub pieces: Vec<Piece>,
    pub span: Span,
}

pub enum Piece {
    Token(TokenTree),
    /// An identifier in the position of a variable, which may name a parameter.
    Variable(Ident),
    Duration(Duration, Span),
    Group(Delimiter, Formula),
    /// `chance(LABEL: PROBABILITY)`
    Chance {
        site: Site,
        span: Span,
        label: Option<Name>,
        probability: Formula,
    },
    OneOf(Choice<Formula>),
}

impl Value {
    /// Whether the value contains a range, a `chance` or a `one_of`. Reading a drawn parameter does not count.
    pub fn draws(&self) -> bool {
        let mut draws = matches!(self, Self::Range(_));
        for formula in self.formulas() {
            draws |= formula.first_draw().is_some();
        }
        draws
    }

    /// The value's top-level expressions, such as a range's bounds and its distribution's arguments.
    pub fn formulas(&self) -> Vec<&Formula> {
        let range = match self {
            Self::Formula(formula) | Self::List(Elements { list: formula, .. }) => return vec![formula],
            Self::Given(Some(default)) => return vec![default],
            Self::Given(None) => return Vec::new(),
            Self::Range(range) => range,
        };
        let Range { low, high, distribution, .. } = range;
        match distribution {
            Distribution::Uniform | Distribution::LogUniform => vec![low, high],
            Distribution::Normal { mean, sd } => vec![low, high, mean, sd],
            Distribution::Triangular { mode: only } | Distribution::Custom(only) => vec![low, high, only],
        }
    }
}

impl Piece {
    /// The formulas nested directly in this piece.
    fn formulas(&self) -> Vec<&Formula> {
        match self {
            Self::Token(_) | Self::Variable(_) | Self::Duration(..) => Vec::new(),
            Self::Group(_, inner) | Self::Chance { probability: inner, .. } => vec![inner],
            Self::OneOf(choice) => {
                let mut formulas = Vec::new();
                for alternative in &choice.alternatives {
                    formulas.push(&alternative.weight);
                    formulas.push(&alternative.outcome);
                }
                formulas
            }
        }
    }
}

impl Formula {
    /// Calls `visit` with every piece, at any depth.
    pub fn walk<'a>(&'a self, visit: &mut dyn FnMut(&'a Piece)) {
        for piece in &self.pieces {
            visit(piece);
            for inner in piece.formulas() {
                inner.walk(visit);
            }
        }
    }

    /// Every identifier that could be a parameter, including those that format strings capture.
    pub fn variables(&self) -> Vec<Ident> {
        let mut variables = Vec::new();
        self.walk(&mut |piece| {
            if let Piece::Variable(name) = piece {
                variables.push(name.clone());
            }
        });
        for run in self.runs() {
            for at in 0..run.len() {
                if let [
                    Piece::Token(TokenTree::Ident(name)),
                    Piece::Token(bang),
                    Piece::Group(_, arguments),
                    ..,
                ] = &run[at..]
                    && is_punct(Some(bang), '!')
                    && !PLAIN_MACROS.contains(&plain(name).as_str())
                {
                    arguments.walk(&mut |piece| add_captures(piece, &mut variables));
                }
            }
        }
        variables
    }

    /// Every identifier that is called as a function. If a parameter of that name is in scope, the call refers to it.
    pub fn callees(&self) -> Vec<Ident> {
        let mut callees = Vec::new();
        for run in self.runs() {
            for at in 0..run.len() {
                if let [Piece::Token(TokenTree::Ident(name)), Piece::Group(Delimiter::Parenthesis, _), ..] =
                    &run[at..]
                    && !follows_path_or_dot(&run[..at])
                {
                    callees.push(name.clone());
                }
            }
        }
        callees
    }

    /// The span of the first `chance` or `one_of`.
    pub fn first_draw(&self) -> Option<Span> {
        let mut first = None;
        self.walk(&mut |piece| {
            if let Piece::Chance { span, .. } | Piece::OneOf(Choice { span, .. }) = piece {
                first.get_or_insert(*span);
            }
        });
        first
    }

    /// The list of pieces of this formula, and that of each formula nested in it.
    fn runs(&self) -> Vec<&[Piece]> {
        let mut runs = vec![&self.pieces[..]];
        self.walk(&mut |piece| {
            for inner in piece.formulas() {
                runs.push(&inner.pieces);
            }
        });
        runs
    }

    /// The formula's value, if it is a numeric literal, except an integer too big for an `f64`. Durations are in
    /// seconds.
    pub fn constant(&self) -> Option<f64> {
        let (sign, literal) = match &self.pieces[..] {
            [Piece::Token(TokenTree::Punct(minus)), literal] if minus.as_char() == '-' => (-1.0, literal),
            [literal] => (1.0, literal),
            _ => return None,
        };
        let magnitude = match literal {
            Piece::Duration(duration, _) => duration.as_secs_f64(),
            Piece::Token(TokenTree::Literal(literal)) => match Lit::new(literal.clone()) {
                Lit::Float(number) => number.base10_parse().ok()?,
                Lit::Int(number) => number.base10_parse().ok().filter(|&n: &f64| n < 2_f64.powi(53))?,
                _ => return None,
            },
            _ => return None,
        };
        Some(sign * magnitude)
    }
}

/// Whether the next word is a field, a method, a lifetime or the rest of a path.
pub fn follows_path_or_dot(pieces: &[Piece]) -> bool {
    let symbol = |back: usize| match pieces.get(pieces.len().wrapping_sub(back + 1)) {
        Some(Piece::Token(TokenTree::Punct(punct))) => punct.as_char(),
        _ => ' ',
    };
    match (symbol(1), symbol(0)) {
        ('.', '.') => false,
        (_, '.' | '\'') | (':', ':') => true,
        _ => false,
    }
}

/// Adds the variables that `piece` captures, if it is a format string: `age` and `width` in `"{age:width$}"`.
fn add_captures(piece: &Piece, variables: &mut Vec<Ident>) {
    let Piece::Token(TokenTree::Literal(literal)) = piece else { return };
    let Lit::Str(text) = Lit::new(literal.clone()) else { return };
    let is_in_word = |letter: char| letter.is_alphanumeric() || letter == '_';
    let mut add = |name: &str| {
        // The lexer emits its own errors for invalid text, so pass it only identifiers.
        if name.starts_with(|first: char| first.is_alphabetic() || first == '_')
            && name.trim_end_matches(is_in_word).is_empty()
            && let Ok(mut variable) = Ident::parse_any.parse_str(name)
        {
            variable.set_span(literal.span());
            variables.push(variable);
        }
    };
    let text = text.value().replace("{{", "");
    let Some((_, placeholders)) = text.split_once('{') else { return };
    for rest in placeholders.split('{') {
        let Some((placeholder, _)) = rest.split_once('}') else { continue };
        let (argument, mut options) = placeholder.split_once(':').unwrap_or((placeholder, ""));
        add(argument.trim());
        while let Some((before, after)) = options.split_once('$') {
            let count = &before[before.trim_end_matches(is_in_word).len()..];
            // A leading `0` is the zero-padding flag, not part of the name.
            add(count.trim_start_matches('0'));
            options = after;
        }
    }
}
