//! The value of one cell.

use super::DecimalMark;

// With TRUE and FALSE as German, French, Spanish, Portuguese, Italian and Dutch Excel save them.
const YES: [&str; 8] = ["yes", "true", "wahr", "vrai", "verdadero", "verdadeiro", "vero", "waar"];
const NO: [&str; 6] = ["no", "false", "falsch", "faux", "falso", "onwaar"];

/// What groups thousands, besides the mark that is not the decimal one.
const SPACERS: [char; 5] = [' ', '\u{a0}', '\u{202f}', '\'', '’'];

/// A cell's value under each decimal mark.
pub(super) struct Readings {
    pub(super) point: Option<f32>,
    pub(super) comma: Option<f32>,
}

impl Readings {
    pub(super) fn of(cell: &str) -> Self {
        let among = |words: &[&str]| words.iter().any(|word| word.eq_ignore_ascii_case(cell));
        let decision = among(&YES).then_some(1.0).or(among(&NO).then_some(0.0));
        Self {
            point: decision.or_else(|| number(cell, '.', ',')),
            comma: decision.or_else(|| number(cell, ',', '.')),
        }
    }

    pub(super) fn is_value(&self) -> bool {
        self.point.or(self.comma).is_some()
    }

    /// The decimal mark, if the cell is a number under just one.
    pub(super) fn only_mark(&self) -> Option<DecimalMark> {
        match (self.point, self.comma) {
            (Some(_), None) => Some(DecimalMark::Point),
            (None, Some(_)) => Some(DecimalMark::Comma),
            _ => None,
        }
    }
}

fn number(cell: &str, decimal: char, grouping: char) -> Option<f32> {
    let (cell, shift) = cell.strip_suffix('%').map_or((cell, 0), |cell| (cell.trim_end(), 2));
    let (sign, cell) = match cell.strip_prefix(['-', '−']) {
        Some(rest) => ("-", rest),
        None => ("", cell.strip_prefix('+').unwrap_or(cell)),
    };
    let (digits, exponent) = cell.split_once(['e', 'E']).unwrap_or((cell, "0"));
    let (whole, fraction) = digits.split_once(decimal).unwrap_or((digits, ""));
    let groups: Vec<_> = whole.split(|c| c == grouping || SPACERS.contains(&c)).collect();
    // `0.125` and `1.234E+05` are fractions: nobody groups the thousands of those.
    if let [first, rest @ ..] = &groups[..]
        && !rest.is_empty()
        && (!(1..=3).contains(&first.len())
            || first.starts_with('0')
            || digits != cell
            || rest.iter().any(|group| group.len() != 3))
    {
        return None;
    }
    let whole = groups.concat();
    if !whole.bytes().chain(fraction.bytes()).all(|byte| byte.is_ascii_digit()) {
        return None;
    }
    let exponent = exponent.parse::<i32>().ok()?.saturating_sub(shift);
    format!("{sign}{whole}.{fraction}e{exponent}").parse().ok()
}
