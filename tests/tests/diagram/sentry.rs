statechart! {
    chart Sentry {
        context arrows: u32;
        events Event { Seen, Lost, Hit }

        state OnDuty {
            history Resume;
            on Hit => Stunned;

            state Watching {
                on Seen if *arrows > 0 => Shooting;
            }
            state Shooting {
                every 2s => { *arrows -= 1; }
                when *arrows == 0 => Watching;
                on Lost => Watching;
            }
        }
        /// Sees stars.
        state Stunned { after 1s..3s => Resume; }
    }
}
