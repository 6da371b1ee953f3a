//! Rust expressions with draws in them.

use std::time::Duration;

use proc_macro2::{Delimiter, Ident, Span, TokenTree};
use syn::{Lit, ext::IdentExt, parse::Parser};

use crate::syntax::lists::List;
use crate::syntax::tokens::{is_punct, plain};

/// Macros whose strings are known not to be format strings. Any other may pass one on to `format_args!`.
const PLAIN_MACROS: [&str; 8] =
    ["vec", "matches", "concat", "stringify", "include_str", "env", "option_env", "cfg"];

/// Tells apart the places where a gene is used. The parser numbers them, and the check names them.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Site(pub usize);

/// One segment of a gene's name.
#[derive(Clone)]
pub struct Name {
    pub text: String,
    /// What it was first called, which is what its genes are computed from.
    pub original: String,
    /// Every name that it has had, for reading saves.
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

    /// Its present name, and then its former ones.
    pub fn spellings(&self) -> Vec<String> {
        let mut spellings = self.former.clone();
        spellings.insert(0, self.text.clone());
        spellings
    }
}

/// What a parameter or a component's field is given.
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

/// An expression. Only the parts that the macro has to act on are told apart.
pub struct Formula {
    pub pieces: Vec<Piece>,
    pub span: Span,
}

pub enum Piece {
    Token(TokenTree),
    /// A word where a variable could stand, and so perhaps a parameter.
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
    /// Whether it has a range, a chance or a choice of its own.
    pub fn draws(&self) -> bool {
        let mut draws = matches!(self, Self::Range(_));
        for formula in self.formulas() {
            draws |= formula.first_draw().is_some();
        }
        draws
    }

    /// The expressions that it is made of.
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
    /// The formulas directly inside it.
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

    /// Every word in it that could be a parameter, with those that format strings capture.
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

    /// Every word that it calls as a function. Where all parameters are in scope, one of that name is meant.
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

    /// Where it first has a chance or a choice.
    pub fn first_draw(&self) -> Option<Span> {
        let mut first = None;
        self.walk(&mut |piece| {
            if let Piece::Chance { span, .. } | Piece::OneOf(Choice { span, .. }) = piece {
                first.get_or_insert(*span);
            }
        });
        first
    }

    /// Its own pieces, and those of each formula inside it.
    fn runs(&self) -> Vec<&[Piece]> {
        let mut runs = vec![&self.pieces[..]];
        self.walk(&mut |piece| {
            for inner in piece.formulas() {
                runs.push(&inner.pieces);
            }
        });
        runs
    }

    /// Its value, if it is a literal that an `f64` holds well enough. A duration is in seconds.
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
        // The lexer reports what it cannot read, so it is given only words.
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
            // The flag that pads with zeros.
            add(count.trim_start_matches('0'));
            options = after;
        }
    }
}
