//! Lays out the body of one macro call.
//!
//! Brackets stay on one line if the author did not break the line after the opening one, and their content fits.
//! Otherwise each item gets its own line.

use unicode_width::UnicodeWidthStr;

use super::grammar::{Content, Item, Part, Role, items};
use super::rustfmt::{Laid, Rustfmt, Setting};
use super::spacing::needs_space;
use super::tokens::{Gap, Inside, Token, is_doc, is_line_comment};

/// Formats the `brackets` of a macro call. `before` is the text that precedes them on their line.
pub fn call(brackets: &Token, content: Content, before: &str, rustfmt: &mut Rustfmt) -> String {
    let margin = &before[..before.len() - before.trim_start().len()];
    let mut writer = Writer { text: before.to_owned(), margin, margin_levels: 0, rustfmt };
    writer.margin_levels = writer.width(margin) / writer.rustfmt.style.tab_spaces;
    match writer.flat_brackets(brackets, content, 0).filter(|flat| writer.fits(flat)) {
        Some(flat) => writer.text += &flat,
        None => writer.open_brackets(brackets, content, 0),
    }
    writer.text.split_off(before.len())
}

struct Writer<'a> {
    text: String,
    /// The indentation of the call itself.
    margin: &'a str,
    margin_levels: usize,
    rustfmt: &'a mut Rustfmt,
}

impl Writer<'_> {
    fn width(&self, text: &str) -> usize {
        text.split('\t').map(UnicodeWidthStr::width).sum::<usize>()
            + text.matches('\t').count() * self.rustfmt.style.tab_spaces
    }

    fn line(&self) -> &str {
        &self.text[self.text.rfind('\n').map_or(0, |end| end + 1)..]
    }

    fn fits(&self, more: &str) -> bool {
        self.width(self.line()) + self.width(more) <= self.rustfmt.style.max_width
    }

    fn new_line(&mut self, level: usize) {
        self.text += &format!("\n{}{}", self.margin, self.rustfmt.style.indent.repeat(level));
    }

    fn space(&mut self) {
        if !self.line().trim().is_empty() {
            self.text.push(' ');
        }
    }

    /// Removes trailing white space, before a new line is started.
    fn take_back_space(&mut self) {
        let is_blank = self.line().trim().is_empty();
        self.text.truncate(self.text.trim_end_matches([' ', '\t']).len() - usize::from(is_blank));
    }

    /// Formats the Rust in `parts[index]`, for an item that is indented by `level`.
    fn rust(&mut self, parts: &[Part], index: usize, level: usize) -> Laid {
        let before = &parts[..index];
        let start = before.iter().rposition(|part| part.may_break);
        let (level, setting) = match before.last() {
            _ if parts[index].role == Role::Block => (level, Setting::Block),
            Some(last) if start.is_none() && last.tokens[0].is_any(&["=", ":"]) => {
                let words =
                    before.iter().map(|part| flat_token(&part.tokens[0], false).unwrap_or_default().width());
                let spaces = (1..index).filter(|&at| is_spaced(parts, at)).count();
                (level, Setting::Value(words.sum::<usize>() + spaces))
            }
            _ => (level + usize::from(start.is_some()), Setting::Condition),
        };
        self.rustfmt.lay_out(parts[index].tokens, self.margin_levels + level, setting)
    }

    /// The part at `index` on one line, or `None` if it needs several.
    fn flat_part(&mut self, parts: &[Part], index: usize, level: usize) -> Option<String> {
        let Part { tokens: [token, ..], role, .. } = parts[index] else { return None };
        let text = match role {
            Role::Plain | Role::AsWritten => flat_token(token, role == Role::AsWritten)?,
            Role::Brackets(content) => self.flat_brackets(token, content, level)?,
            Role::Expression => {
                let Laid { mut lines, starts_below } = self.rust(parts, index, level);
                lines.pop().filter(|_| lines.is_empty() && !starts_below)?
            }
            Role::Block => {
                let (inside, lines) = (token.inside.as_ref()?, self.rust(parts, index, level).lines);
                let is_statement = |line: &String| line.starts_with(|first: char| !first.is_whitespace());
                (!is_opened(inside) && !has_line_comment(inside) && lines.iter().all(is_statement))
                    .then_some(())?;
                if lines.is_empty() { "{}".to_owned() } else { format!("{{ {} }}", lines.join(" ")) }
            }
        };
        Some(text).filter(|text| !text.contains('\n'))
    }

    /// The parts in `range` on one line, each with its leading gap, except for the item's first part.
    fn flat_parts(&mut self, parts: &[Part], range: std::ops::Range<usize>, level: usize) -> Option<String> {
        let mut text = String::new();
        for index in range {
            if index > 0 {
                text += &flat_gap(&parts[index].tokens[0].gap, is_spaced(parts, index))?;
            }
            text += &self.flat_part(parts, index, level)?;
        }
        Some(text)
    }

    fn flat_brackets(&mut self, token: &Token, content: Content, level: usize) -> Option<String> {
        let inside =
            token.inside.as_ref().filter(|inside| !is_opened(inside) && inside.end.comments.is_empty())?;
        let (items, mut texts) = (items(&inside.tokens, content), Vec::new());
        for (index, Item { parts, .. }) in items.iter().enumerate() {
            let gap = &parts[0].tokens[0].gap;
            if !gap.comments.is_empty() || (index > 0 && items[index - 1].is_attribute && gap.parts_lines()) {
                return None;
            }
            let last = &parts[parts.len() - 1].tokens[0];
            let drops_comma = index + 1 == items.len() && last.is(",") && last.gap.comments.is_empty();
            texts.push(self.flat_parts(parts, 0..parts.len() - usize::from(drops_comma), level + 1)?);
        }
        let pad = if token.is("{") && !texts.is_empty() { " " } else { "" };
        Some(format!("{}{pad}{}{pad}{}", token.text, texts.join(" "), inside.close))
    }

    fn open_brackets(&mut self, token: &Token, content: Content, level: usize) {
        let Some(inside) = &token.inside else { return };
        self.text += &token.text;
        let (mut is_first, mut follows_attribute) = (true, false);
        for Item { parts, is_attribute } in items(&inside.tokens, content) {
            let gap = &parts[0].tokens[0].gap;
            if follows_attribute && !gap.parts_lines() {
                self.space();
            } else {
                self.comments(gap, level + 1, &mut is_first);
                self.start_line(&gap.space, level + 1, &mut is_first);
            }
            let lacks_comma = content.is_list() && !is_attribute && !parts[parts.len() - 1].tokens[0].is(",");
            self.item(&parts, level + 1, if lacks_comma { "," } else { "" });
            follows_attribute = is_attribute;
        }
        self.comments(&inside.end, level + 1, &mut is_first);
        self.new_line(level);
        self.text += inside.close;
    }

    /// Starts a new line. Keeps at most one of the blank lines in `space`, and none at the top of a body.
    fn start_line(&mut self, space: &str, level: usize, is_first: &mut bool) {
        if !std::mem::take(is_first) && space.matches('\n').count() > 1 {
            self.text.push('\n');
        }
        self.new_line(level);
    }

    /// Writes the comments between items. A comment that shared a line with the previous item stays on that line.
    fn comments(&mut self, gap: &Gap, level: usize, is_first: &mut bool) {
        for (space, comment) in &gap.comments {
            if space.contains('\n') || is_doc(comment) {
                self.start_line(space, level, is_first);
            } else {
                self.space();
            }
            self.text += comment;
        }
    }

    /// Writes the comments and space between two tokens of an item. Returns whether a line comment ended the line.
    fn gap(&mut self, gap: &Gap, is_spaced: bool, level: usize) -> bool {
        let mut has_broken = false;
        for (_, comment) in &gap.comments {
            self.space();
            self.text += comment;
            if is_line_comment(comment) {
                self.new_line(level + 1);
                has_broken = true;
            }
        }
        if is_spaced || !gap.comments.is_empty() {
            self.space();
        }
        has_broken
    }

    fn item(&mut self, parts: &[Part], level: usize, end: &str) {
        if let Some(flat) =
            self.flat_parts(parts, 0..parts.len(), level).filter(|flat| self.fits(&format!("{flat}{end}")))
        {
            self.text += &(flat + end);
            return;
        }
        let (mut line_level, mut follows_long_rust) = (level, false);
        for (index, part) in parts.iter().enumerate() {
            let (token, is_spaced) = (&part.tokens[0], index > 0 && is_spaced(parts, index));
            let must_break = part.may_break
                && token.gap.comments.is_empty()
                && (follows_long_rust || !self.clause_fits(parts, index, level, end));
            if must_break {
                self.new_line(level + 1);
            }
            if must_break || (index > 0 && self.gap(&token.gap, is_spaced, level)) {
                (line_level, follows_long_rust) = (level + 1, false);
            }
            let after = match parts.get(index + 1) {
                None => end,
                Some(next) if next.tokens[0].is_any(&[";", ","]) => ";",
                Some(next) => {
                    if next.tokens[0].is("{") {
                        " {"
                    } else {
                        ""
                    }
                }
            };
            let is_brackets = matches!(part.role, Role::Block | Role::Brackets(_));
            let is_empty = token.inside.as_ref().is_some_and(|inside| inside.tokens.is_empty());
            let flat = self.flat_part(parts, index, level);
            if let Some(flat) =
                flat.filter(|flat| !is_brackets || is_empty || self.fits(&format!("{flat}{after}")))
            {
                self.text += &flat;
                continue;
            }
            // As in Rust, a body's opening brace gets its own line after a heading of several lines.
            let is_body = part.role == Role::Block
                || matches!(part.role, Role::Brackets(content) if !content.is_list());
            if is_body && line_level > level {
                self.take_back_space();
                self.new_line(level);
                line_level = level;
            }
            match part.role {
                Role::Plain | Role::AsWritten => self.token(token, part.role == Role::AsWritten, level),
                Role::Brackets(content) => self.open_brackets(token, content, line_level),
                Role::Block => {
                    let lines = self.rust(parts, index, level).lines;
                    self.text.push('{');
                    self.lines(&lines, level + 1);
                    self.new_line(level);
                    self.text.push('}');
                }
                Role::Expression => {
                    let Laid { lines, starts_below } = self.rust(parts, index, level);
                    if starts_below {
                        self.take_back_space();
                        line_level = level + 1;
                        self.new_line(line_level);
                    }
                    self.text += &lines[0];
                    self.lines(&lines[1..], line_level);
                    follows_long_rust = lines.last().is_some_and(|last| !last.starts_with([')', ']', '}']));
                }
            }
        }
        self.text += end;
    }

    /// Whether the line has room for the parts from `start` up to the next place to break, or to where brackets open.
    fn clause_fits(&mut self, parts: &[Part], start: usize, level: usize, end: &str) -> bool {
        let opens = |part: &Part| matches!(part.role, Role::Block | Role::Brackets(_));
        let stop = (start + 1..parts.len()).find(|&index| parts[index].may_break || opens(&parts[index]));
        let after = stop.map_or(end, |stop| if opens(&parts[stop]) { " {" } else { "" });
        let flat = self.flat_parts(parts, start..stop.unwrap_or(parts.len()), level);
        flat.is_some_and(|flat| self.fits(&(flat + after)))
    }

    fn lines(&mut self, lines: &[String], level: usize) {
        for line in lines {
            if line.is_empty() {
                self.text.push('\n')
            } else {
                self.new_line(level)
            }
            self.text += line;
        }
    }

    /// Writes a token that holds a comment or a multi-line string.
    fn token(&mut self, token: &Token, is_as_written: bool, level: usize) {
        self.text += &token.text;
        let Some(Inside { tokens, end, close }) = &token.inside else { return };
        for (index, inner) in tokens.iter().enumerate() {
            let is_spaced = if index == 0 {
                token.is("{")
            } else {
                needs_space(&tokens[index - 1], inner, is_as_written)
            };
            self.gap(&inner.gap, is_spaced, level);
            self.token(inner, is_as_written, level);
        }
        self.gap(end, token.is("{") && !tokens.is_empty(), level);
        self.text += close;
    }
}

/// Whether the part at `index` has a space before it.
fn is_spaced(parts: &[Part], index: usize) -> bool {
    let (previous, next) = (&parts[index - 1], &parts[index]);
    let (last, first) = (&previous.tokens[previous.tokens.len() - 1], &next.tokens[0]);
    match (previous.role, next.role) {
        (Role::Expression, _) => !first.is_any(&[",", ";"]),
        (_, Role::Expression) | (Role::Plain, Role::AsWritten) => true,
        (_, role) => needs_space(last, first, role == Role::AsWritten || previous.role == Role::AsWritten),
    }
}

/// Whether the author broke the line or wrote a comment after the opening bracket.
fn is_opened(inside: &Inside) -> bool {
    match inside.tokens.first() {
        Some(first) => first.gap.parts_lines(),
        None => !inside.end.comments.is_empty(),
    }
}

fn has_line_comment(inside: &Inside) -> bool {
    let has = |gap: &Gap| gap.comments.iter().any(|(_, comment)| is_line_comment(comment));
    has(&inside.end)
        || inside
            .tokens
            .iter()
            .any(|token| has(&token.gap) || token.inside.as_ref().is_some_and(has_line_comment))
}

fn flat_gap(gap: &Gap, is_spaced: bool) -> Option<String> {
    let comments = gap.comments.iter().map(|(_, comment)| {
        (!is_line_comment(comment) && !comment.contains('\n')).then(|| format!(" {comment}"))
    });
    Some(comments.collect::<Option<String>>()? + if is_spaced || !gap.comments.is_empty() { " " } else { "" })
}

fn flat_token(token: &Token, is_as_written: bool) -> Option<String> {
    let Some(Inside { tokens, end, close }) = &token.inside else { return Some(token.text.clone()) };
    let mut text = token.text.clone();
    for (index, inner) in tokens.iter().enumerate() {
        let is_spaced =
            if index == 0 { token.is("{") } else { needs_space(&tokens[index - 1], inner, is_as_written) };
        text += &(flat_gap(&inner.gap, is_spaced)? + &flat_token(inner, is_as_written)?);
    }
    Some(text + &flat_gap(end, token.is("{") && !tokens.is_empty())? + close)
}
