//! Rust expressions with draws in them.

use std::time::Duration;

use proc_macro2::{Delimiter, Ident, Span, TokenTree};
use syn::Lit;

use crate::syntax::tokens::plain;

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

impl Formula {
    /// Calls `visit` with every piece, at any depth.
    pub fn walk<'a>(&'a self, visit: &mut impl FnMut(&'a Piece)) {
        for piece in &self.pieces {
            visit(piece);
            match piece {
                Piece::Token(_) | Piece::Variable(_) | Piece::Duration(..) => {}
                Piece::Group(_, inner) | Piece::Chance { probability: inner, .. } => inner.walk(visit),
                Piece::OneOf(choice) => {
                    for alternative in &choice.alternatives {
                        alternative.weight.walk(visit);
                        alternative.outcome.walk(visit);
                    }
                }
            }
        }
    }

    /// Every word in it that could be a parameter.
    pub fn variables(&self) -> Vec<&Ident> {
        let mut variables = Vec::new();
        self.walk(&mut |piece| {
            if let Piece::Variable(name) = piece {
                variables.push(name);
            }
        });
        variables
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
