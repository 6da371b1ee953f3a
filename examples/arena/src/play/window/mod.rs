//! Shows a [`Session`] in a window, and gives it the keys.

mod field;
mod keyboard;
mod page;
mod palette;
mod panel;
mod pen;

use std::cell::Cell;
use std::error::Error;
use std::panic::{self, AssertUnwindSafe};
use std::rc::Rc;
use std::sync::mpsc;
use std::time::Duration;

use macroquad::prelude::{Conf, get_frame_time, load_ttf_font_from_bytes, next_frame};

use walkon::Machine;

use super::Session;
use keyboard::Keyboard;

/// After a stall the match goes on from where it was, and does not race to catch up.
const LONGEST_FRAME: f32 = 0.1;

/// Runs `session` until the window is closed. It must be called on the main thread.
///
/// # Errors
/// If no window can be opened, or the session fails.
pub fn open(session: Session) -> Result<(), Box<dyn Error>> {
    let config = Conf {
        window_title: "walkon arena".into(),
        window_width: page::SIZE.x as i32,
        window_height: page::SIZE.y as i32,
        high_dpi: true,
        sample_count: 4,
        ..Conf::default()
    };
    // miniquad says that it cannot open a window by panicking. Panics are silent until it has one.
    let usual_hook = Rc::new(Cell::new(Some(panic::take_hook())));
    panic::set_hook(Box::new(|_| {}));
    let restore_hook = move || usual_hook.take().map(panic::set_hook).is_some();

    let (report, outcome) = mpsc::channel();
    let on_opening = restore_hook.clone();
    let game = async move {
        on_opening();
        let _ = report.send(run(session).await);
    };
    let ending = panic::catch_unwind(AssertUnwindSafe(|| macroquad::Window::from_config(config, game)));
    let never_opened = restore_hook();
    match ending {
        Ok(()) => outcome.try_recv().unwrap_or(Ok(())),
        Err(cause) if never_opened => {
            let text = cause.downcast_ref::<String>().map(String::as_str);
            let cause = text.or(cause.downcast_ref::<&str>().copied()).unwrap_or("no reason given");
            Err(format!(
                "cannot open a window ({cause})\n\
                 `play` needs a display with OpenGL: on Linux, X11 or XWayland, with DISPLAY set.\n\
                 `fight` runs a match without one."
            )
            .into())
        }
        Err(cause) => panic::resume_unwind(cause),
    }
}

async fn run(mut session: Session) -> Result<(), Box<dyn Error>> {
    let font = load_ttf_font_from_bytes(epaint_default_fonts::HACK_REGULAR)?;
    let mut keyboard = Keyboard::new();
    while !session.screen().is_finished() {
        for event in keyboard.events() {
            session.handle(event)?;
        }
        session.pass(Duration::from_secs_f32(get_frame_time().clamp(0.0, LONGEST_FRAME)))?;
        page::draw(&session, &font);
        next_frame().await;
    }
    Ok(())
}
