//! The heist in a window, with you as the thief. Everyone else has the charts of `examples/heist`.

#[path = "../../heist/src/charts/mod.rs"]
mod charts;
mod drawing;
mod game;
mod player;
mod world;

use bevy::prelude::*;

fn main() -> AppExit {
    let window = Window { title: "The heist".into(), ..default() };
    // Saving `guard.toml` there retunes the guards.
    let assets =
        AssetPlugin { file_path: concat!(env!("CARGO_MANIFEST_DIR"), "/../heist").into(), ..default() };
    let bevy = DefaultPlugins.set(WindowPlugin { primary_window: Some(window), ..default() }).set(assets);
    App::new().add_plugins((bevy, game::plugin, drawing::plugin)).run()
}
