use macroquad::input::utils::{register_input_subscriber, repeat_all_miniquad_input};
use macroquad::miniquad::{EventHandler, KeyCode, KeyMods};

use crate::play::{Event, Key};

/// The window's key events in the order they happened, which macroquad's `is_key_pressed` loses.
pub struct Keyboard {
    subscriber: usize,
    events: Vec<Event>,
}

impl Keyboard {
    pub fn new() -> Self {
        Self { subscriber: register_input_subscriber(), events: Vec::new() }
    }

    /// What happened since the last frame.
    pub fn events(&mut self) -> impl Iterator<Item = Event> {
        repeat_all_miniquad_input(self, self.subscriber);
        self.events.drain(..)
    }
}

impl EventHandler for Keyboard {
    fn update(&mut self) {}

    fn draw(&mut self) {}

    fn key_down_event(&mut self, code: KeyCode, _: KeyMods, is_repeat: bool) {
        self.events.extend(key(code).filter(|&key| !is_repeat || key == Key::OneTick).map(Event::Pressed));
    }

    fn key_up_event(&mut self, code: KeyCode, _: KeyMods) {
        self.events.extend(key(code).map(Event::Released));
    }

    /// miniquad calls this when the window loses the focus, too.
    fn window_minimized_event(&mut self) {
        self.events.push(Event::FocusLost);
    }
}

fn key(code: KeyCode) -> Option<Key> {
    Some(match code {
        KeyCode::W => Key::Forward,
        KeyCode::S => Key::Back,
        KeyCode::A => Key::HullLeft,
        KeyCode::D => Key::HullRight,
        KeyCode::Left => Key::TurretLeft,
        KeyCode::Right => Key::TurretRight,
        KeyCode::Space => Key::Fire,
        KeyCode::P => Key::Pause,
        KeyCode::Period => Key::OneTick,
        KeyCode::Minus | KeyCode::KpSubtract => Key::Slower,
        KeyCode::Equal | KeyCode::KpAdd => Key::Faster,
        KeyCode::Tab => Key::Panels,
        KeyCode::R => Key::Replay,
        KeyCode::N => Key::Next,
        KeyCode::Escape => Key::Quit,
        _ => return None,
    })
}
