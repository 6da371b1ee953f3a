//! Rust expressions with draws in them.

use std::time::Duration;

use proc_macro2::{Delimiter, Ident, Span, TokenTree};
use syn::{Lit, ext::IdentExt, parse::Parser};

use crate::syntax::tokens::{is_punct, plain};

/// Macros whose strings are known not to be format strings. Any other may pass one on to `format_args!`.
const PLAIN_MACROS: [&str; 8] =
    ["vec", "matches", "concat", "stringify", "include_str", "env", "option_env", "cfg"];

/// Tells apart the places where a gene is used. The parser numbers them, and the check names them.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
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
        Self { text, original, former: was.iter().map(plain).collect(), span }
    }

    pub fn of(name: &Ident, was: &[Ident]) -> Self {
        Self::new(plain(name), name.span(), was)
    }
}

/// What a parameter or a component's field is given.
pub enum Value {
    Range(Range),
    Formula(Formula),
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
            formula.walk(&mut |piece| draws |= matches!(piece, Piece::Chance { .. } | Piece::OneOf(_)));
        }
        draws
    }

    /// The expressions that it is made of.
    pub fn formulas(&self) -> Vec<&Formula> {
        let range = match self {
            Self::Formula(formula) => return vec![formula],
            Self::Range(range) => range,
        };
        let mut formulas = vec![&range.low, &range.high];
        match &range.distribution {
            Distribution::Uniform | Distribution::LogUniform => {}
            Distribution::Normal { mean, sd } => formulas.extend([mean, sd]),
            Distribution::Triangular { mode: only } | Distribution::Custom(only) => formulas.push(only),
        }
        formulas
    }
}

impl Piece {
    /// The formulas directly inside it.
    fn formulas(&self) -> Vec<&Formula> {
        match self {
            Self::Token(_) | Self::Variable(_) | Self::Duration(..) => Vec::new(),
            Self::Group(_, inner) | Self::Chance { probability: inner, .. } => vec![inner],
            Self::OneOf(choice) => {
                choice.alternatives.iter().flat_map(|each| [&each.weight, &each.outcome]).collect()
            }
        }
    }
}

impl Formula {
    /// Calls `visit` with every piece, at any depth.
    pub fn walk<'a>(&'a self, visit: &mut impl FnMut(&'a Piece)) {
        for piece in &self.pieces {
            visit(piece);
            piece.formulas().into_iter().for_each(|inner| inner.walk(visit));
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
        for run in self.runs().into_iter().flat_map(|pieces| pieces.windows(3)) {
            if let [Piece::Token(TokenTree::Ident(name)), Piece::Token(bang), Piece::Group(_, arguments)] =
                run
                && is_punct(Some(bang), '!')
                && !PLAIN_MACROS.contains(&plain(name).as_str())
            {
                arguments.walk(&mut |piece| variables.extend(captures(piece)));
            }
        }
        variables
    }

    /// Every word that it calls as a function. Where all parameters are in scope, one of that name is meant.
    pub fn callees(&self) -> Vec<Ident> {
        let each = self.runs().into_iter().flat_map(|pieces| {
            (0..pieces.len()).filter_map(|at| match &pieces[at..] {
                [Piece::Token(TokenTree::Ident(name)), Piece::Group(Delimiter::Parenthesis, _), ..] => {
                    (!follows_path_or_dot(&pieces[..at])).then(|| name.clone())
                }
                _ => None,
            })
        });
        each.collect()
    }

    /// Its own pieces, and those of each formula inside it.
    fn runs(&self) -> Vec<&[Piece]> {
        let mut runs = vec![&self.pieces[..]];
        self.walk(&mut |piece| runs.extend(piece.formulas().into_iter().map(|inner| &inner.pieces[..])));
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
    let symbol = |back: usize| match pieces.iter().rev().nth(back) {
        Some(Piece::Token(TokenTree::Punct(punct))) => punct.as_char(),
        _ => ' ',
    };
    match (symbol(1), symbol(0)) {
        ('.', '.') => false,
        (_, '.' | '\'') | (':', ':') => true,
        _ => false,
    }
}

/// The variables that `piece` captures, if it is a format string: `age` and `width` in `"{age:width$}"`.
fn captures(piece: &Piece) -> Vec<Ident> {
    let Piece::Token(TokenTree::Literal(literal)) = piece else { return Vec::new() };
    let Lit::Str(text) = Lit::new(literal.clone()) else { return Vec::new() };
    let text = text.value().replace("{{", "");
    let placeholders = text.split('{').skip(1).filter_map(|rest| Some(rest.split_once('}')?.0));
    let names = placeholders.flat_map(|placeholder| {
        let (argument, options) = placeholder.split_once(':').unwrap_or((placeholder, ""));
        let counts = options.split_inclusive('$').filter_map(|option| {
            let word = option
                .strip_suffix('$')?
                .rsplit(|letter: char| !letter.is_alphanumeric() && letter != '_')
                .next()?;
            // The flag that pads with zeros.
            Some(word.trim_start_matches('0'))
        });
        [argument.trim()].into_iter().chain(counts)
    });
    // The lexer reports what it cannot read, so it is given only words.
    let words = names.filter(|name| {
        name.starts_with(|first: char| first.is_alphabetic() || first == '_')
            && name.chars().all(|letter| letter.is_alphanumeric() || letter == '_')
    });
    let mut idents = Vec::from_iter(words.filter_map(|word| Ident::parse_any.parse_str(word).ok()));
    idents.iter_mut().for_each(|ident| ident.set_span(literal.span()));
    idents
}
