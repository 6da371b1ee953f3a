//! A file's conditions and scripts, bound to Rust.

use walkon::prelude::*;

use crate::log::{Log, active};

statechart! {
    chart Counter from scxml "tests/scxml/charts/conditions.scxml" {
        context log: Log;
        limits { queue: 2 }
        let n: u32;

        guard "n == 1" = self.n == 1;
        guard "is.odd" = self.n % 2 == 1;
        #[cfg(test)]
        guard flagged = log.flag && is_in!(Counting);
        #[cfg(not(test))]
        guard flagged = false;

        action "n = n + 1" { self.n += 1; }
        action one { log.say(self.n) }
        action even { log.say("even") }
    }
}

#[test]
fn names_and_whole_texts_run_their_rust() {
    let (mut counter, mut log) = (Counter::new(), Log::default());
    assert_eq!([(); 4].map(|()| log.send(&mut counter, CounterEvent::Count)), ["1", "even 2", "", "even 4"]);
    assert_eq!(active!(counter), "counting");
    log.flag = true;
    assert_eq!(log.send(&mut counter, CounterEvent::Count), "");
    assert_eq!(active!(counter), "idle");
}
