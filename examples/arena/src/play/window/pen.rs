//! Drawing in units of our own choice, whatever the window's size.

use macroquad::color::Color;
use macroquad::shapes::{draw_line, draw_poly, draw_rectangle, draw_triangle};
use macroquad::text::{Font, TextParams, draw_text_ex, measure_text};
use std::f32::consts::TAU;

use crate::world::{Vec2, angle};

const CIRCLE_SIDES: u8 = 32;

/// Draws in a system of coordinates that is moved and scaled against the window's.
#[derive(Clone, Copy)]
pub struct Pen<'a> {
    font: &'a Font,
    origin: Vec2,
    scale: f32,
}

impl<'a> Pen<'a> {
    /// A pen for a page of `size`, as large as fits in the middle of `window`.
    pub fn fitting(size: Vec2, window: Vec2, font: &'a Font) -> Self {
        let scale = (window / size).min_element();
        Self { font, origin: ((window - size * scale) / 2.0).round(), scale }
    }

    /// A pen whose zero is at `origin`, and whose unit is `scale` of this one's.
    pub fn within(self, origin: Vec2, scale: f32) -> Self {
        Self { origin: self.origin + origin * self.scale, scale: self.scale * scale, ..self }
    }

    pub fn rectangle(self, corner: Vec2, size: Vec2, color: Color) {
        let (first, last) = (self.pixel(corner).round(), self.pixel(corner + size).round());
        draw_rectangle(first.x, first.y, last.x - first.x, last.y - first.y, color);
    }

    /// A rectangle whose width lies along the unit vector `along`.
    pub fn turned_rectangle(self, centre: Vec2, size: Vec2, along: Vec2, color: Color) {
        let half = along * size.x / 2.0;
        self.line(centre - half, centre + half, size.y, color);
    }

    /// A gauge that is `share` full.
    pub fn bar(self, corner: Vec2, size: Vec2, share: f32, color: Color) {
        self.rectangle(corner, size, color.with_alpha(0.18));
        self.rectangle(corner, size * Vec2::new(share, 1.0), color);
    }

    pub fn line(self, from: Vec2, to: Vec2, width: f32, color: Color) {
        let (from, to) = (self.pixel(from), self.pixel(to));
        draw_line(from.x, from.y, to.x, to.y, width * self.scale, color);
    }

    pub fn triangle(self, corners: [Vec2; 3], color: Color) {
        let [first, second, third] = corners.map(|corner| self.pixel(corner));
        draw_triangle(first, second, third, color);
    }

    pub fn disc(self, centre: Vec2, radius: f32, color: Color) {
        let centre = self.pixel(centre);
        draw_poly(centre.x, centre.y, CIRCLE_SIDES, radius * self.scale, 0.0, color);
    }

    pub fn ring(self, centre: Vec2, radius: f32, width: f32, color: Color) {
        let rim =
            |side: u8| centre + angle::direction(TAU * f32::from(side) / f32::from(CIRCLE_SIDES)) * radius;
        (0..CIRCLE_SIDES).for_each(|side| self.line(rim(side), rim(side + 1), width, color));
    }

    /// Writes from the left end of the baseline, and gives the width.
    pub fn text(self, text: &str, start: Vec2, size: f32, color: Color) -> f32 {
        let start = self.pixel(start).round();
        let style = TextParams {
            font: Some(self.font),
            font_size: self.font_size(size),
            color,
            ..Default::default()
        };
        draw_text_ex(text, start.x, start.y, style).width / self.scale
    }

    /// Writes with the point `anchor` of the way along the baseline at `place`: 0.5 centres the text.
    pub fn anchored_text(self, text: &str, place: Vec2, anchor: f32, size: f32, color: Color) {
        self.text(text, place - Vec2::X * self.width(text, size) * anchor, size, color);
    }

    pub fn width(self, text: &str, size: f32) -> f32 {
        measure_text(text, Some(self.font), self.font_size(size), 1.0).width / self.scale
    }

    /// Glyphs are made at the size they are shown at, which keeps them sharp.
    fn font_size(self, size: f32) -> u16 {
        ((size * self.scale) as u16).max(1)
    }

    fn pixel(self, point: Vec2) -> macroquad::math::Vec2 {
        (self.origin + point * self.scale).to_array().into()
    }
}
