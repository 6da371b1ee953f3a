//! Draws one tank's gauges and active states.

use macroquad::color::Color;

use super::palette::{self, mix};
use super::pen::Pen;
use crate::play::{Row, Session, TANK_NAMES};
use crate::world::{Vec2, rules};

pub const SIZE: Vec2 = Vec2::new(292.0, 660.0);
const MARGIN: f32 = 14.0;
const RIGHT: f32 = SIZE.x - MARGIN;
const FIRST_ROW: f32 = 112.0;
const SMALL: f32 = 12.0;
/// How long a row glows after its states change.
const GLOW_TICKS: f32 = 20.0;

pub fn draw(pen: Pen<'_>, session: &Session, index: usize) {
    let readout = &session.readouts()[index];
    let (tank, color) = (&session.world().tanks()[index], palette::TANKS[index]);
    pen.rectangle(Vec2::ZERO, SIZE, palette::CARD);
    pen.rectangle(Vec2::ZERO, SIZE.with_y(3.0), color);
    pen.text(TANK_NAMES[index], Vec2::new(MARGIN, 32.0), 20.0, color);
    let driver = if tank.is_alive() { readout.driver.into() } else { format!("{}, wrecked", readout.driver) };
    pen.anchored_text(&driver, Vec2::new(RIGHT, 32.0), 1.0, 14.0, palette::TEXT);

    let gauges = [
        ("armour", 1.0 - tank.damage / rules::MAX_DAMAGE, palette::ARMOUR),
        ("fuel", tank.fuel / rules::MAX_FUEL, palette::FUEL),
        ("gun", 1.0 - tank.reload as f32 / rules::RELOAD_TICKS as f32, palette::MUTED),
    ];
    for ((name, share, color), y) in gauges.into_iter().zip([56.0, 73.0, 90.0]) {
        pen.text(name, Vec2::new(MARGIN, y), SMALL, palette::MUTED);
        pen.bar(Vec2::new(70.0, y - 8.0), Vec2::new(RIGHT - 70.0, 7.0), share, color);
    }

    let layers = readout.rows.chunk_by(|one, other| one.layer == other.layer);
    let lines = readout.rows.len() as f32 + layers.clone().count() as f32 * 1.4;
    let line_height = ((SIZE.y - FIRST_ROW) / lines).min(19.0);
    let mut y = FIRST_ROW - line_height;
    for rows in layers {
        y += line_height * 1.4;
        let width = pen.text(&rows[0].layer.to_uppercase(), Vec2::new(MARGIN, y), 11.0, color);
        let rule = MARGIN + width + 8.0;
        pen.rectangle(Vec2::new(rule, y - 4.0), Vec2::new(RIGHT - rule, 1.0), color.with_alpha(0.25));
        for row in rows {
            y += line_height;
            component(pen.within(Vec2::Y * y, 1.0), row, session.world().ticks(), color);
        }
    }
}

fn component(pen: Pen<'_>, row: &Row, now: u32, color: Color) {
    let freshness = row.changed.map_or(0.0, |tick| (1.0 - (now - tick) as f32 / GLOW_TICKS).max(0.0));
    let glow = mix(palette::CARD, color, 0.35 * freshness);
    pen.rectangle(Vec2::new(MARGIN - 4.0, -13.0), Vec2::new(RIGHT - MARGIN + 8.0, 17.0), glow);
    pen.text(row.component, Vec2::X * MARGIN, SMALL, mix(palette::MUTED, palette::TEXT, freshness));

    let (text, color) = match row.states.as_slice() {
        [] => ("none".into(), palette::MUTED),
        ["Idle"] => ("Idle".into(), palette::MUTED),
        states => (states.join(", "), palette::TEXT),
    };
    let left = MARGIN + pen.width(row.component, SMALL) + 8.0;
    let size = SMALL * ((RIGHT - left) / pen.width(&text, SMALL)).min(1.0);
    pen.anchored_text(&text, Vec2::X * RIGHT, 1.0, size, color);
}
