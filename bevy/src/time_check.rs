//! Tells an app that has no time, once, why its machines stand still.

use bevy_app::{App, PostStartup};
use bevy_ecs::prelude::*;
use bevy_time::{Real, Time};

#[derive(Resource, Default)]
pub(crate) struct TimeCheck {
    has_complained: bool,
}

impl TimeCheck {
    /// A stage cannot be left to notice: without `TimePlugin`, a fixed schedule never runs.
    pub(crate) fn register(app: &mut App) {
        if !app.world().contains_resource::<Self>() {
            app.init_resource::<Self>().add_systems(PostStartup, check_time);
        }
    }

    /// An error the first time.
    pub(crate) fn complain(&mut self) -> Result {
        if std::mem::replace(&mut self.has_complained, true) {
            return Ok(());
        }
        Err(BevyError::error(
            "no machine can start, because the app lacks `Time` or `Time<Real>`: add Bevy's `TimePlugin`, \
             which `MinimalPlugins` and `DefaultPlugins` include",
        ))
    }
}

fn check_time(
    time: Option<Res<Time>>,
    real: Option<Res<Time<Real>>>,
    mut check: ResMut<TimeCheck>,
) -> Result {
    if time.is_some() && real.is_some() { Ok(()) } else { check.complain() }
}
