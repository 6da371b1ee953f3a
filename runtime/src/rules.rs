//! Transformation rules that many games want. A chart uses one with `apply`.
//! None matches the children of a `sequence` or a `select`.
//!
//! ```
//! use core::time::Duration;
//! use walkon::{prelude::*, rules::Hesitate};
//!
//! statechart! {
//!     chart Sentry {
//!         events Event { Noise }
//!         state Watching { on Noise => Searching; }
//!         state Searching {}
//!         apply Hesitate(delay: 300ms);
//!     }
//! }
//!
//! let mut sentry = Sentry::new();
//! sentry.dispatch(&mut (), &Event::Noise)?;
//! assert!(sentry.is_in(SentryStateId::WatchingNoiseHesitating));
//! sentry.tick(&mut (), Duration::from_millis(300))?;
//! assert!(sentry.is_in(SentryStateId::Searching));
//! # Ok::<(), walkon::StepError>(())
//! ```

crate::statechart! {
    /// Waits for `delay` between leaving `From` on an `Event` and entering `To`. The transition's
    /// action runs before the wait.
    pub rule Hesitate(?delay = 200ms..600ms) {
        match {
            ?From: on ?Event => ?To;
            state ?From in ?Parent;
            unless parallel ?Parent;
            unless state ?To within ?From;
            unless step ?From;
            unless step ?To;
        }
        rewrite {
            add to ?Parent { state Hesitating { after ?delay => ?To; } }
            redirect ?From: on ?Event => ?To to Hesitating;
        }
    }

    /// Leaves a `State` for its sibling `Fallback` after `patience`, unless it has an `after`.
    pub rule GiveUp(?Fallback, ?patience = 10s) {
        match {
            state ?State in ?Parent;
            state ?Fallback in ?Parent;
            unless ?State is ?Fallback;
            unless ?State: after;
            unless final ?State;
            unless step ?State;
            unless parallel ?Parent;
        }
        rewrite {
            add to ?State { after ?patience => ?Fallback; }
        }
    }

    /// Leaves a leaf `State` after `attention`, does nothing for `lapse`, and enters it afresh.
    pub rule Distract(?attention = 5s..20s, ?lapse = 1s..3s) {
        match {
            leaf ?State in ?Parent;
            unless final ?State;
            unless step ?State;
            unless with_arguments ?State;
            unless parallel ?Parent;
        }
        rewrite {
            add to ?Parent { state Distracted { after ?lapse => ?State; } }
            add to ?State { after ?attention => Distracted; }
        }
    }
}
