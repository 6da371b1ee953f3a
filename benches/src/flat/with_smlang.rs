//! Through smlang. Its entry and exit hooks get no borrowed context, so each transition's action
//! does both.

use super::Event;
use crate::dispatch::{Stepper, Trace};

smlang::statemachine! {
    temporary_context: &mut Trace,
    transitions: {
        *Empty + OpenClose / empty_to_open = Open,
        Empty + CdDetected [flag] / empty_to_stopped = Stopped,
        Open + OpenClose / open_to_empty = Empty,
        Stopped + Play [flag] / stopped_to_playing = Playing,
        Stopped + OpenClose / stopped_to_open = Open,
        Playing + Stop / playing_to_stopped = Stopped,
        Playing + Pause / playing_to_paused = Paused,
        Playing + OpenClose / playing_to_open = Open,
        Paused + EndPause / paused_to_playing = Playing,
        Paused + Stop / paused_to_stopped = Stopped,
        Paused + OpenClose / paused_to_open = Open,
    }
}

pub(super) struct Actions;

macro_rules! actions {
    ($($name:ident: $from:literal => $to:literal,)*) => {$(
        fn $name(&mut self, trace: &mut Trace) -> Result<(), ()> {
            trace.exit(0, $from);
            trace.enter(0, $to);
            Ok(())
        }
    )*};
}

impl StateMachineContext for Actions {
    fn flag(&self, trace: &mut Trace) -> Result<bool, ()> {
        Ok(trace.flag)
    }

    actions! {
        empty_to_open: 0 => 1,
        empty_to_stopped: 0 => 2,
        open_to_empty: 1 => 0,
        stopped_to_playing: 2 => 3,
        stopped_to_open: 2 => 1,
        playing_to_stopped: 3 => 2,
        playing_to_paused: 3 => 4,
        playing_to_open: 3 => 1,
        paused_to_playing: 4 => 3,
        paused_to_stopped: 4 => 2,
        paused_to_open: 4 => 1,
    }
}

pub(super) type Machine = StateMachine<Actions>;

impl Stepper<Event> for Machine {
    fn started(trace: &mut Trace) -> Self {
        trace.enter(0, 0);
        Self::new(Actions)
    }

    #[inline(never)]
    fn step(&mut self, trace: &mut Trace, event: &Event) {
        let event = match event {
            Event::OpenClose => Events::OpenClose,
            Event::CdDetected => Events::CdDetected,
            Event::Play => Events::Play,
            Event::Stop => Events::Stop,
            Event::Pause => Events::Pause,
            Event::EndPause => Events::EndPause,
        };
        self.process_event(trace, event).ok();
    }
}
