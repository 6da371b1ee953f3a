//! The first layer: turns the state of the world and the body into events.

use std::time::Duration;
use walkon::prelude::*;

use super::{Activity, Body, Event};

statechart! {
    /// Reports the wolf once each time it comes into view.
    #[derive(Clone, Debug, PartialEq)]
    #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
    pub chart Eyes {
        context body: Body;
        events Event;
        /// How far it sees, in metres.
        let range: f32 = 150.0;

        /// No wolf in view.
        state Scanning {
            when body.wolf_within(self.range).is_some() => Tracking {
                if let Some(position) = body.outdoors.wolf {
                    emit!(Wolf(position));
                }
            }
        }
        /// The margin keeps a wolf at the edge of sight from being reported every minute.
        state Tracking { when body.wolf_within(self.range * 1.5).is_none() => Scanning; }
    }

    /// Places a howl after a moment's listening, often before the wolf can be seen.
    #[derive(Clone, Debug, PartialEq)]
    #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
    pub chart Ears {
        context body: Body;
        events Event;
        /// How far it hears, in metres.
        let range: f32 = 400.0;

        /// Nothing heard.
        state Idle {
            on Howl(position) if body.distance_to(*position) < self.range && !body.is(Activity::Sleeping)
                => Listening(*position);
        }
        /// Working out where the howl came from.
        state Listening(position: f32) {
            after 10s..90s => Idle { emit!(Wolf(self.position)); }
        }
    }

    /// Complains until it is fed.
    #[derive(Clone, Debug, PartialEq)]
    #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
    pub chart Stomach {
        events Event;
        /// How long a meal lasts it.
        let digestion: Duration = 5h;

        on Ate => Full;

        /// As everyone is on waking.
        state Empty { every 15min => { emit!(Hungry); } }
        /// Digesting.
        state Full { after self.digestion => Empty; }
    }
}
