//! Private sub-charts.

use core::fmt::Debug;
use core::time::Duration;

use serde::{Deserialize, Serialize, de::DeserializeOwned};
use walkon::prelude::*;
use walkon::save::Lenient;
use walkon::trace::Recorder;

use crate::log::{Log, ms};
use crate::saves::reload;
use crate::support::{Event, Event::*};

statechart! {
    #[derive(Debug, PartialEq, Serialize, Deserialize)]
    chart Cannon {
        context log: Log;
        events Event;
        let number: u8;
        let reload: Duration = 1s;
        on Job(n) if *n == self.number => { cancel!(F); }
        state Ready { always => Loading { log.say(self.number); send!(F, self.reload); } }
        state Loading { on F => { raise!(G); } on G => Ready; }
    }

    #[derive(Debug, PartialEq, Serialize, Deserialize)]
    chart Ship {
        context log: Log;
        parallel Fighting {
            on F | G => { log.say("outer"); }
            on E => { cancel!(F); }
            state Port = private Cannon { set number = 1; }
            state Starboard = private Cannon { set number = 2; set reload = 3s; }
        }
    }

    #[derive(Serialize, Deserialize)]
    chart SharedShip {
        context log: Log;
        parallel Fighting {
            state Port = Cannon { set number = 1; }
            state Starboard = Cannon { set number = 2; set reload = 3s; }
        }
    }

    #[derive(Deserialize)]
    chart Refitted {
        context log: Log;
        parallel Fighting {
            #[was(Starboard)]
            state Stern = private Cannon { set number = 2; }
        }
    }

    #[derive(Deserialize)]
    chart Wreck { events Event; state Fighting {} }

    chart Fleet {
        context log: Log;
        parallel Sailing { state Van = private Ship { on F | G => { log.say("van"); } } state Rear = Ship; }
    }
}

fn survives_every_format<T: Serialize + DeserializeOwned + PartialEq + Debug>(machine: &T) {
    for format in crate::format::ALL {
        assert_eq!(&format.read::<T>(&format.write(machine).unwrap()).unwrap(), machine, "{format:?}");
    }
}

fn seconds(chart: &mut impl Step<Log>, count: usize) -> Vec<String> {
    (0..count).map(|_| Log::default().tick(chart, 1000)).collect()
}

#[test]
fn each_copy_hears_only_what_it_has_sent_or_raised() {
    assert_eq!(seconds(&mut Ship::new(), 4), ["1 2 1", "1", "2 1", "1"]);
    assert_eq!(seconds(&mut SharedShip::new(), 1), ["1 2 1 2 1 2"]);
    assert_eq!(seconds(&mut Fleet::new(), 3), ["1 2 1 2 1 1", "1 1", "2 2 1 1"]);
}

#[test]
fn events_from_outside_reach_every_copy() {
    assert_eq!(Log::default().send(&mut Ship::new(), G), "1 2 1 2");
}

#[test]
fn a_copy_cancels_only_its_own_and_the_outer_chart_cancels_all() {
    let after = |event| {
        let mut ship = Ship::new();
        Log::default().send(&mut ship, event);
        seconds(&mut ship, 3)
    };
    assert_eq!([Job(1), Job(2), E].map(after), [["", "", "2"], ["1", "1", "1"], ["", "", ""]]);
}

#[test]
fn saves_and_patches_keep_the_events_apart() {
    fn patched<T>(ship: &Ship) -> T
    where
        Lenient<T>: DeserializeOwned,
    {
        let save = serde_json::to_string(ship).unwrap();
        serde_json::from_str::<Lenient<T>>(&save).unwrap().into_inner()
    }
    let mut ship = Ship::new();
    seconds(&mut ship, 1);
    survives_every_format(&ship);
    assert_eq!(seconds(&mut reload(&ship), 3), ["1", "2 1", "1"]);
    assert_eq!(seconds(&mut patched::<Refitted>(&ship), 2), ["", "2"]);
    assert_eq!(seconds(&mut patched::<SharedShip>(&ship), 1), ["1 2 1 2"]);
    assert_eq!(patched::<Wreck>(&ship).next_deadline(), None);
}

statechart! {
    #[derive(Debug, PartialEq, Serialize, Deserialize)]
    chart Bell {
        context log: Log;
        #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
        events Chime { Ring(u8), Hush(u8), Wake }
        let number: u8;
        state Asleep {
            entry { raise!(Ring(self.number)); }
            defer Ring;
            on Hush(n) if *n == self.number => Awake { cancel!(deferred Ring); }
            on Wake => Awake;
        }
        state Awake { on Ring(n) => { log.say(format!("{}:{n}", self.number)); } }
    }

    #[derive(Debug, PartialEq, Serialize, Deserialize)]
    chart Tower {
        context log: Log;
        parallel Hung {
            state Low = private Bell { set number = 1; }
            state High = private Bell { set number = 2; }
        }
    }
}

#[test]
fn a_deferred_event_stays_private() {
    let mut tower = Tower::new();
    Log::default().start(&mut tower);
    survives_every_format(&tower);
    assert_eq!(Log::default().send(&mut reload(&tower), Chime::Wake), "1:1 2:2");
    assert_eq!(Log::default().send_all(&mut tower, &[Chime::Hush(1), Chime::Wake]), "2:2");
}

statechart! {
    chart Twins {
        context log: Log;
        parallel Fighting {
            state Port = private Cannon { set number = 1; }
            state Starboard = private Cannon { set number = 2; }
        }
    }
}

#[test]
fn a_trace_puts_an_arrival_down_to_the_copy_that_sent_it() {
    let (mut twins, log, recorder) = (Twins::new(), &mut Log::default(), &mut Recorder::new(100));
    twins.dispatch_with(log, &Job(1), recorder).unwrap();
    twins.tick_with(log, ms(1000), recorder).unwrap();
    let entries = &recorder.trace().entries;
    let with = |text: &'static str| entries.iter().filter(move |entry| entry.to_string().contains(text));
    let (send, arrival) = (with("send F").nth(1).unwrap(), with("Starboard.Loading on F").next().unwrap());
    assert_eq!(arrival.cause, Some(send.id));
}

#[test]
fn diagrams_say_that_it_is_private() {
    assert!(Ship::diagram().dot().to_string().contains("Port = private Cannon"));
    assert!(
        Ship::diagram()
            .scxml()
            .to_string()
            .contains("NOT SCXML: events that stay inside a private sub-chart")
    );
}
