//! The events that these tests share, and ways to declare and run their charts.

use serde::{Deserialize, Serialize};
use walkon::prelude::*;

use crate::log::Log;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Event {
    E,
    F,
    G,
    Job(u8),
}

/// Declares one chart under several names, each with its own semantics.
macro_rules! under {
    ($($name:ident: $($semantics:ident)+),+ => $body:tt) => {
        $($crate::support::under!(@one $name [$($semantics)+] $body);)+
    };
    (@one $name:ident [$($semantics:ident)+] { $($body:tt)* }) => {
        walkon::statechart! {
            #[allow(unreachable_state)]
            chart $name { semantics $($semantics)+; events $crate::support::Event; $($body)* }
        }
    };
}
pub(crate) use under;

impl Log {
    pub fn send_all<M: Step<Self>>(&mut self, chart: &mut M, events: &[M::Event]) -> String {
        chart.dispatch_all(self, events).unwrap();
        self.take()
    }

    /// What each of `count` ticks of 100 ms says.
    pub fn frames(&mut self, chart: &mut impl Step<Self>, count: usize) -> Vec<String> {
        (0..count).map(|_| self.tick(chart, 100)).collect()
    }
}
