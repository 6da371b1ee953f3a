//! The component that slows or pauses the machines on its entity.

use std::time::Duration;

use bevy_ecs::entity_disabling::Disabled;
use bevy_ecs::prelude::*;
use walkon::Pacer;

use crate::sleep::Alarm;
use crate::{Actor, Playable};

/// A [`walkon::Pace`] for every machine on its entity, from their next step on. Without one they
/// run at [`FULL`](Self::FULL).
///
/// ```
/// use bevy_ecs::prelude::*;
/// use bevy_walkon::Pace;
///
/// #[derive(Component)]
/// struct Frozen;
///
/// fn chill(mut paces: Query<&mut Pace, Added<Frozen>>) {
///     for mut pace in &mut paces {
///         *pace = pace.scaled(1, 2);
///     }
/// }
/// ```
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "reflect", derive(bevy_reflect::Reflect), reflect(opaque, Clone, Debug, PartialEq))]
pub struct Pace(pub walkon::Pace);

impl Pace {
    /// As [`walkon::Pace::FULL`].
    pub const FULL: Self = Self(walkon::Pace::FULL);

    /// As [`walkon::Pace::PAUSED`].
    pub const PAUSED: Self = Self(walkon::Pace::PAUSED);

    /// As [`walkon::Pace::every`].
    #[must_use]
    pub const fn every(period: Duration) -> Self {
        Self(walkon::Pace::every(period))
    }

    /// As [`walkon::Pace::scaled`].
    #[must_use]
    pub const fn scaled(self, numerator: u32, denominator: u32) -> Self {
        Self(self.0.scaled(numerator, denominator))
    }
}

impl From<walkon::Pace> for Pace {
    fn from(pace: walkon::Pace) -> Self {
        Self(pace)
    }
}

#[cfg(feature = "serde")]
impl serde::Serialize for Pace {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.0.serialize(serializer)
    }
}

#[cfg(feature = "serde")]
impl<'de> serde::Deserialize<'de> for Pace {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        walkon::Pace::deserialize(deserializer).map(Self)
    }
}

type Paced<M> = (Entity, &'static mut Actor<M>, Ref<'static, Pace>, Option<&'static mut Alarm<M>>);

/// Gives each actor its entity's pace, before the step. The stage sees to those without one.
pub(crate) fn follow<M: Playable>(mut actors: Query<Paced<M>, Allow<Disabled>>) {
    for (entity, mut actor, pace, alarm) in &mut actors {
        let is_asleep = alarm.as_ref().is_some_and(|alarm| !alarm.is_awake());
        if (is_asleep && !pace.is_changed() && !actor.is_changed())
            || actor.pacer.as_ref().is_some_and(|pacer| pacer.pace() == pace.0)
        {
            continue;
        }
        let actor = actor.bypass_change_detection();
        actor.catch_up();
        actor.pacer.get_or_insert_with(|| Box::new(Pacer::new(entity.index_u32()))).set_pace(pace.0);
        if let Some(mut alarm) = alarm {
            *alarm = Alarm::default();
        }
    }
}
