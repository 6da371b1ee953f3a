use walkon::prelude::*;

statechart! {
    chart Host {
        use core::time::Duration;
        const PAUSE: Duration = 2s;
        #[derive(Default)]
        pub struct Tab { owed: u32 }
        impl Tab { fn is_due(&self) -> bool { self.owed > 0 } }
        let tab: Tab;

        state Open {
            fn price(&self) -> u32 { self.tab.owed }
            after PAUSE if self.price() > 3 && self.tab.is_due() => Shut;
        }
        state Shut {}
    }
}

fn main() {}
