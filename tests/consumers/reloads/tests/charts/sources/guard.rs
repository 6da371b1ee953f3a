walkon::statechart! {
    #[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
    #[allow(unused_event)] pub chart Guard {
        context log: Vec<&'static str>;
        events Event { Noise, Seen(u8), Lost, Hit }
        let alarms: u32 = 0;

        state Calm {
            state Watching { on Noise => Searching; }
            state Searching {
                let steps: u32 = 0;
                entry { log.push("search"); }
                every 1s => { self.steps += 1; }
                after 5s => Watching;
            }
            on Seen(who) if *who > 0 => Chasing(*who) { self.alarms += 1; }
        }
        state Chasing(who: u8) {
            defer Noise;
            on Lost if log.len() < 9 => Watching { log.push("lost"); }
        }
    }
}
