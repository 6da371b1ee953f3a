//! Lays the window out: the match in the middle, and a tank's panel on either side.

use macroquad::text::Font;
use macroquad::window::{clear_background, screen_height, screen_width};

use super::pen::Pen;
use super::{field, palette, panel};
use crate::play::{ScreenStateId, Session, TANK_NAMES};
use crate::world::{Map, Vec2, rules};

const GAP: f32 = 12.0;
const TILE: f32 = 25.0;
const FIELD_SIZE: Vec2 = Vec2::new(Map::SIZE.x * TILE, Map::SIZE.y * TILE);
const FIELD_TOP: f32 = 50.0;
pub const SIZE: Vec2 = Vec2::new(FIELD_SIZE.x + 2.0 * panel::SIZE.x + 4.0 * GAP, panel::SIZE.y + 2.0 * GAP);

const LEGEND: &str = "light: radar   dots: planned route   brackets: where it thinks its enemy is   lit row: state just changed";
const DRIVING_KEYS: &[(&str, &str)] =
    &[("W S", "drive"), ("A D", "steer"), ("← →", "turret"), ("Space", "fire")];
const SCREEN_KEYS: &[(&str, &str)] = &[
    ("P", "pause"),
    (".", "step"),
    ("- =", "speed"),
    ("Tab", "panels"),
    ("R", "replay"),
    ("N", "next seed"),
    ("Esc", "quit"),
];

pub fn draw(session: &Session, font: &Font) {
    clear_background(palette::PAGE);
    let page = Pen::fitting(SIZE, Vec2::new(screen_width(), screen_height()), font);
    for (index, x) in session.shown_tanks().into_iter().zip([GAP, SIZE.x - GAP - panel::SIZE.x]) {
        panel::draw(page.within(Vec2::new(x, GAP), 1.0), session, index);
    }

    let middle = page.within(Vec2::new(panel::SIZE.x + 2.0 * GAP, GAP), 1.0);
    title(middle, session);
    field::draw(middle.within(Vec2::Y * FIELD_TOP, TILE), session);
    notice(middle.within(Vec2::Y * FIELD_TOP, 1.0), session);
    let below = middle.within(Vec2::Y * (FIELD_TOP + FIELD_SIZE.y), 1.0);
    below.anchored_text(LEGEND, Vec2::new(FIELD_SIZE.x / 2.0, 26.0), 0.5, 12.0, palette::MUTED);
    keys(below, SCREEN_KEYS, 98.0);
    if session.is_driven() {
        keys(below, DRIVING_KEYS, 66.0);
    }
}

fn title(pen: Pen<'_>, session: &Session) {
    let width = pen.text("walkon arena", Vec2::new(0.0, 32.0), 20.0, palette::TEXT);
    pen.text(&format!("seed {}", session.seed()), Vec2::new(width + 16.0, 32.0), 14.0, palette::MUTED);

    let seconds = session.world().ticks() / rules::TICKS_PER_SECOND;
    let speeds = [(ScreenStateId::Slow, "quarter speed  "), (ScreenStateId::Fast, "4 times speed  ")];
    let speed =
        speeds.iter().find(|(state, _)| session.screen().is_in(*state)).map_or("", |(_, label)| label);
    let clock = format!("{speed}{}:{:02}", seconds / 60, seconds % 60);
    pen.anchored_text(&clock, Vec2::new(FIELD_SIZE.x, 32.0), 1.0, 20.0, palette::TEXT);
}

/// The pause screen and the result. They keep to the top wall, to leave the match in view.
fn notice(pen: Pen<'_>, session: &Session) {
    let (text, color) = if session.screen().is_in(ScreenStateId::Paused) {
        ("Paused: P resumes".into(), palette::TEXT)
    } else if !session.screen().is_in(ScreenStateId::Over) {
        return;
    } else if let Some(winner) = session.world().winner() {
        (format!("{} wins: N plays the next seed", TANK_NAMES[winner]), palette::TANKS[winner])
    } else {
        ("A draw: N plays the next seed".into(), palette::TEXT)
    };
    pen.rectangle(Vec2::ZERO, FIELD_SIZE, palette::PAGE.with_alpha(0.3));
    pen.rectangle(Vec2::ZERO, FIELD_SIZE.with_y(TILE), color);
    pen.anchored_text(&text, Vec2::new(FIELD_SIZE.x / 2.0, 18.0), 0.5, 16.0, palette::PAGE);
}

fn keys(pen: Pen<'_>, keys: &[(&str, &str)], y: f32) {
    const TEXT: f32 = 13.0;
    const PADDING: f32 = 7.0;
    let width = |(key, action): &(&str, &str)| pen.width(key, TEXT) + pen.width(action, TEXT) + 6.0 * PADDING;
    let mut x = (FIELD_SIZE.x - keys.iter().map(width).sum::<f32>() + 3.0 * PADDING) / 2.0;
    for entry @ (key, action) in keys {
        let cap = Vec2::new(pen.width(key, TEXT) + 2.0 * PADDING, 22.0);
        pen.rectangle(Vec2::new(x, y - 16.0), cap, palette::GRID);
        pen.text(key, Vec2::new(x + PADDING, y), TEXT, palette::TEXT);
        pen.text(action, Vec2::new(x + cap.x + PADDING, y), TEXT, palette::MUTED);
        x += width(entry);
    }
}
