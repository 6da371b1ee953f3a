//! Through `statechart!`.

use walkon::prelude::*;

use super::Event;
use crate::dispatch::{Trace, chart_stepper};

statechart! {
    pub(super) chart Player {
        context trace: Trace;
        events Event;

        state Empty {
            entry { trace.enter(0, 0); }
            exit { trace.exit(0, 0); }
            on OpenClose => Open;
            on CdDetected if trace.flag => Stopped;
        }
        state Open {
            entry { trace.enter(0, 1); }
            exit { trace.exit(0, 1); }
            on OpenClose => Empty;
        }
        state Stopped {
            entry { trace.enter(0, 2); }
            exit { trace.exit(0, 2); }
            on Play if trace.flag => Playing;
            on OpenClose => Open;
        }
        state Playing {
            entry { trace.enter(0, 3); }
            exit { trace.exit(0, 3); }
            on Stop => Stopped;
            on Pause => Paused;
            on OpenClose => Open;
        }
        state Paused {
            entry { trace.enter(0, 4); }
            exit { trace.exit(0, 4); }
            on EndPause => Playing;
            on Stop => Stopped;
            on OpenClose => Open;
        }
    }
}

chart_stepper!(Player, Event);
