//! A rough grammar of the three macros, enough for formatting: where an item ends, what its brackets hold, and where
//! Rust begins.
//!
//! The compiler has already accepted the tokens, and they are compared again after formatting. So a wrong guess here
//! can only give an ugly layout.

use syn::parse::{ParseStream, Parser};
use walkon_compiler::Macro;

use super::tokens::Token;

/// What a pair of brackets holds.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Content {
    Call(Macro),
    Chart,
    RulePattern,
    Npc,
    Params,
    Slots,
    Variant,
    Mapping,
    FuzzyRules,
    /// This variant and those below are comma-separated lists.
    Declarations,
    NamedValues,
    TargetArms,
    ValueArms,
    ComponentArms,
}

impl Content {
    pub fn is_list(self) -> bool {
        use Content::*;
        matches!(self, Declarations | NamedValues | TargetArms | ValueArms | ComponentArms)
    }
}

pub struct Item<'a> {
    pub parts: Vec<Part<'a>>,
    pub is_attribute: bool,
}

pub struct Part<'a> {
    /// A single token, unless the part is an expression.
    pub tokens: &'a [Token],
    pub role: Role,
    /// Whether a line that is too long may be broken before it.
    pub may_break: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    /// A token of the macro's own syntax, or of a type or a pattern.
    Plain,
    /// A token whose spacing is kept: one of an attribute, or of a formula that does not parse as Rust.
    AsWritten,
    Expression,
    Block,
    Brackets(Content),
}

pub const STATES: &[&str] = &["state", "parallel", "final", "failure", "sequence", "select"];
pub const TRIGGERS: &[&str] = &["on", "when", "always", "after", "every"];

pub fn items(mut tokens: &[Token], content: Content) -> Vec<Item<'_>> {
    let mut items = Vec::new();
    while !tokens.is_empty() {
        let is_attribute = matches!(tokens, [hash, brackets, ..] if hash.is("#") && brackets.is("["));
        let (length, parts) = if is_attribute {
            let part = |at| Part { tokens: &tokens[at..=at], role: Role::AsWritten, may_break: false };
            (2, vec![part(0), part(1)])
        } else {
            let reader = Reader::new(tokens, content);
            (reader.tokens.len(), reader.parts())
        };
        items.push(Item { parts, is_attribute });
        tokens = &tokens[length..];
    }
    items
}

/// Splits one item into its parts.
struct Reader<'a> {
    tokens: &'a [Token],
    content: Content,
    /// The index of the keyword that identifies the item.
    head: usize,
    /// The index and the role of the braces that end the item.
    braces: Option<(usize, Role)>,
}

impl<'a> Reader<'a> {
    fn new(rest: &'a [Token], content: Content) -> Self {
        let mut reader = Self { tokens: rest, content, head: head(rest, content), braces: None };
        if content == Content::Variant {
            reader.content = match reader.word() {
                "set" => Content::Params,
                "require" => Content::Npc,
                _ => Content::Slots,
            };
        }
        let (role, mut has_arrow, mut at) = (reader.role_of_braces(), false, 0);
        let needs_arrow = content == Content::Chart && TRIGGERS.contains(&reader.word());
        let mut angles = 0;
        while let Some(token) = rest.get(at) {
            at += 1;
            has_arrow |= token.is("=>");
            if content == Content::Declarations && !rest[..at].iter().any(|token| token.is("=")) {
                angles += i32::from(token.is("<")) - i32::from(token.is(">"));
            }
            if token.is(if content.is_list() { "," } else { ";" })
                && angles <= 0
                && !is_inside_rust(rest, at - 1, content)
            {
                break;
            }
            let holds_arms = at > 1 && rest[at - 2].is_any(&["one_of", "no_repeat"]);
            if let Some(role) = role.filter(|_| token.is("{") && !holds_arms && (has_arrow || !needs_arrow)) {
                reader.braces = Some((at - 1, role));
                at += usize::from(rest.get(at).is_some_and(|next| next.is(";")));
                break;
            }
        }
        Self { tokens: &rest[..at], ..reader }
    }

    fn word(&self) -> &'a str {
        self.tokens.get(self.head).map_or("", |token| &token.text)
    }

    /// The role of the braces that end this item, or `None` if only a `;` or a `,` ends it.
    fn role_of_braces(&self) -> Option<Role> {
        use Content::*;
        Some(Role::Brackets(match (self.content, self.word()) {
            (Call(Macro::Statechart), _) => Chart,
            (Call(Macro::Variants), _) => Npc,
            (Call(Macro::Fuzzy), _) => FuzzyRules,
            (Chart, "entry" | "exit" | "during" | "advance" | "action") => return Some(Role::Block),
            (Chart, word) if TRIGGERS.contains(&word) => return Some(Role::Block),
            (Chart, word) if STATES.contains(&word) => Chart,
            (Chart, "add" | "maybe" | "rewrite" | "invoke") => Chart,
            (Chart, "match") => RulePattern,
            (RulePattern, "unless") if self.tokens.get(1).is_some_and(|next| next.is("{")) => RulePattern,
            (Chart, "events" | "limits") | (Npc, "limits") => Declarations,
            (Npc, "params" | "given") => Params,
            (Npc, "components" | "layer") => Slots,
            (Npc, "variant") => Variant,
            (Npc, "mapping") => Mapping,
            (FuzzyRules, "input" | "output") => NamedValues,
            _ => return None,
        }))
    }

    fn parts(&self) -> Vec<Part<'a>> {
        let (mut parts, mut at, mut angles, mut plain) = (Vec::<Part>::new(), 0, 0, Role::Plain);
        let is_arm =
            matches!(self.content, Content::TargetArms | Content::ValueArms | Content::ComponentArms);
        let has_label = self.tokens.get(1).is_some_and(|token| token.is(":"));
        let mut expects_rust = is_arm && !has_label;
        while let Some(token) = self.tokens.get(at) {
            let end = self.braces.map_or(self.tokens.len(), |(braces, _)| braces.max(at));
            if std::mem::take(&mut expects_rust)
                && at < end
                && !token.is_any(&["one_of", "reenter", "private", ";"])
            {
                if let Some(length) = expression_length(&self.tokens[at..end]) {
                    parts.push(Part {
                        tokens: &self.tokens[at..at + length],
                        role: Role::Expression,
                        may_break: false,
                    });
                    at += length;
                    continue;
                }
                // A sub-chart with generic arguments does not parse as an expression, but is still spaced as a type.
                plain = if STATES.contains(&self.word()) { plain } else { Role::AsWritten };
            }
            let role = self.role_of_brackets(at, plain == Role::Plain && angles == 0).unwrap_or(plain);
            let follows_comma = at > 0 && self.tokens[at - 1].is(",") && angles == 0;
            let may_break = at > self.head && (follows_comma || self.is_clause(token));
            parts.push(Part { tokens: &self.tokens[at..=at], role, may_break });
            if plain == Role::Plain {
                angles += i32::from(token.is("<")) - i32::from(token.is(">"));
                expects_rust = angles == 0 && (self.precedes_rust(at) || (is_arm && has_label && at == 1));
            } else if token.is("=>") {
                (plain, expects_rust) = (Role::Plain, self.precedes_rust(at));
            }
            at += 1;
        }
        parts
    }

    fn is_clause(&self, token: &Token) -> bool {
        token.is_any(&["if", "=>", "|", "~", "else", "later", "via", "from"])
            || (self.word() == "claim" && token.is_any(&["by", "best"]))
            || (self.content == Content::FuzzyRules && token.is_any(&["and", "or", "then"]))
    }

    fn role_of_brackets(&self, at: usize, is_plain: bool) -> Option<Role> {
        use Content::*;
        if let Some((_, role)) = self.braces.filter(|&(braces, _)| braces == at) {
            return Some(role);
        }
        let (token, before) = (&self.tokens[at], &self.tokens[..at]);
        let (previous, word) = (before.last().filter(|_| token.is_any(&["(", "{"]))?, self.word());
        let holds_components = is_plain && matches!(self.content, Slots | ComponentArms);
        let declares = at > self.head && !before.iter().any(|token| token.is_any(&["=", "from", "where"]));
        Some(Role::Brackets(match self.content {
            Chart if previous.is_any(&["one_of", "no_repeat"]) && token.is("{") => TargetArms,
            _ if previous.is("one_of") && token.is("{") => {
                if holds_components {
                    ComponentArms
                } else {
                    ValueArms
                }
            }
            _ if !is_plain => return None,
            _ if holds_components => NamedValues,
            Call(_) if declares => Declarations,
            Chart if STATES.contains(&word) && declares => Declarations,
            Chart if word == "apply" && !previous.is("repeatedly") => NamedValues,
            Declarations if at == 1 && token.is("{") => Declarations,
            _ => return None,
        }))
    }

    fn precedes_rust(&self, at: usize) -> bool {
        use Content::*;
        let (token, word) = (&self.tokens[at], self.word());
        match self.content {
            Chart if at == self.head => token.is_any(&[
                "when", "after", "every", "score", "margin", "requires", "cooldown", "retry", "initial",
            ]),
            Chart => match word {
                "claim" if token.is_any(&["in", "by", "best"]) => true,
                "commit" => token.is("for"),
                "scale" => token.is("by"),
                "retry" | "reset" if token.is_any(&["after", "every"]) => true,
                "redirect" => token.is("to"),
                "state" | "parallel" | "invoke" => token.is_any(&["=", "private"]),
                _ => token.is_any(&["if", "=", "=>", "reenter", "else"]),
            },
            Npc => at == self.head && word == "require",
            Params => at > self.head && token.is_any(&["=", "in", "~", "from"]),
            Slots => at > self.head && token.is("if"),
            Mapping => token.is_any(&["if", "=>"]),
            FuzzyRules => word != "if" && token.is_any(&["=", "in"]),
            Declarations => token.is("="),
            NamedValues => token.is_any(&[":", "in", "~"]),
            TargetArms => token.is_any(&["=>", "reenter"]),
            ValueArms => token.is("=>"),
            Call(_) | RulePattern | Variant | ComponentArms => false,
        }
    }
}

/// The index of an item's keyword. Skips a visibility, `maybe name:` and `replace Name with`.
fn head(tokens: &[Token], content: Content) -> usize {
    let is = |at: usize, text: &str| tokens.get(at).is_some_and(|token| token.is(text));
    let mut at = match content {
        Content::Call(_) if is(0, "pub") => 1 + usize::from(is(1, "(")),
        Content::Chart if is(0, "maybe") && is(2, ":") => 3,
        _ => 0,
    };
    if content == Content::Chart && is(at, "replace") {
        at += if is(at + 1, "state") { 4 } else { 3 };
    }
    at
}

/// Whether the comma at `at` is inside a list entry's Rust, as in `f::<A, B>()` or `|a, b| a + b`.
fn is_inside_rust(tokens: &[Token], at: usize, content: Content) -> bool {
    let starts = (0..at).rev().filter(|&start| content.is_list() && tokens[start].is_any(&[":", "=>", "in"]));
    starts.take(1).any(|start| {
        let may_hold_comma = tokens[start..at].iter().any(|token| token.is_any(&["<", "|"]));
        may_hold_comma && expression_length(&tokens[start + 1..]).is_some_and(|length| start + length >= at)
    })
}

/// The number of tokens in the expression at the start of `tokens`.
fn expression_length(tokens: &[Token]) -> Option<usize> {
    let prefix = |input: ParseStream| {
        input.parse::<syn::Expr>()?;
        Ok(input.parse::<proc_macro2::TokenStream>()?.into_iter().count())
    };
    let mut unread = prefix.parse2(tokens.iter().flat_map(|token| token.trees.clone()).collect()).ok()?;
    let mut length = tokens.len();
    while unread > 0 {
        length -= 1;
        unread = unread.checked_sub(tokens[length].trees.len())?;
    }
    Some(length)
}
