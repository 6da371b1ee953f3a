//! A chart's save opens in a later version of the chart.

use core::time::Duration;

use walkon::prelude::*;

use crate::formats::{FORMATS, Format, charts, patch};
use crate::log::{Log, active, ms};

pub enum Event {
    Leave,
    Return,
}

charts! {
    chart Shipped {
        context log: Log;
        events Event;
        let gold: u32 = 1;
        let mood: i8 = 2;
        state Work {
            deep history Back;
            on Leave => Away(7);
            state Dig { after 1s => Haul; }
            state Haul {
                let sacks: u8 = 0;
                during { self.sacks += 1; }
                after 5s => Dig;
                after 9s => Away(0);
            }
        }
        state Away(place: u8) { on Return => Back; }
    }
    chart Reordered {
        context log: Log;
        events Event;
        let mood: i8;
        let gold: u32;
        initial Work;
        state Away(place: u8) { on Return => Back { log.say(self.place); } }
        state Work {
            deep history Back => Dig;
            state Haul { let sacks: u8; exit { log.say(self.sacks); } after 9s => Away(0); after 5s => Dig; }
            state Dig {}
        }
    }
    chart Renamed {
        context log: Log;
        events Event;
        #[was(gold)] let coins: u32;
        #[was(Job, Work)] state Labour {
            #[was(Back)] deep history Resume;
            #[was(Dig)] state Mine {}
            #[was(Haul)] state Carry {
                #[was(sacks)] let bags: u8;
                exit { log.say(self.bags); }
                after 20s => Out(0);
                after 30s => Mine;
            }
        }
        #[was(Away)] state Out(#[was(place)] spot: u8) { on Return => Resume { log.say(self.spot); } }
    }
    chart Grown {
        context log: Log;
        events Event;
        let luck: u8 = 13;
        state Intro {}
        parallel Alive {
            entry { log.say("+Alive"); }
            state Body {
                state Work {
                    deep history Back;
                    state Dig {}
                    state Haul {
                        let sacks: u8;
                        let spare: u8 = self.sacks + 10;
                        entry { log.say("+Haul"); }
                        after 200ms => { log.say(self.spare); }
                        after 5s => Dig;
                        after 9s => Away(0);
                        state Lift { entry { log.say("+Lift"); } }
                    }
                }
                state Away(place: u8) { on Return => Back; }
            }
            state Voice { entry { log.say("+Voice"); } state Hum { after 20s..30s => Hum; } }
        }
    }
    chart Split {
        context log: Log;
        events Event;
        parallel Work {
            deep history Back;
            state Hands { state Dig {} state Haul {} }
            state Feet { state Stand { entry { log.say("+Stand"); } } }
        }
        state Away(place: u8) { on Return => Back; }
    }
    chart Curious {
        context log: Log;
        state Work {
            state Haul { let sacks: u8; }
            state Dig { let flag: bool = log.flag; during { log.say(self.flag); } }
        }
    }
    chart Hoarder {
        let a: bool; let b: char; let c: Duration = 1.5s; let d: f32 = 0.1; let e: f64 = 0.1;
        let f: u8 = 200; let g: u16 = 300; let h: u32 = 300; let i: u64 = u64::MAX; let j: u128 = 300;
        let k: usize = 300; let l: i8 = -1; let m: i16 = -300; let n: i32 = -300; let o: i64 = -300;
        let p: i128 = -300; let q: isize = -300;
        let kept: u8 = 42;
    }
    chart Labelled { let label: String; let kept: u8 = 42; }
    chart Bare { let kept: u8; }
    chart Retyped { let kept: bool; }
}

/// In `Haul` with one sack, and four seconds to go.
fn hauling() -> Shipped {
    let mut shipped = Shipped::with(ShippedData { gold: 500, mood: -3 });
    Log::default().tick(&mut shipped, 2000);
    shipped
}

fn away() -> Shipped {
    let mut shipped = hauling();
    Log::default().send(&mut shipped, Event::Leave);
    shipped
}

#[test]
fn order_does_not_matter() {
    let (mut log, mut chart) = (Log::default(), patch::<Reordered>(&hauling()));
    assert_eq!((chart.data().gold, chart.data().mood), (500, -3));
    assert_eq!(log.tick(&mut chart, 3999), "");
    assert_eq!(log.tick(&mut chart, 1), "1");
    assert_eq!(active!(chart), "Work Dig");

    let mut chart: Reordered = patch(&away());
    assert_eq!(log.send(&mut chart, Event::Return), "7");
    assert_eq!(active!(chart), "Work Haul");
}

#[test]
fn former_names_are_followed_and_retuned_timers_keep_their_time() {
    let (mut log, mut chart) = (Log::default(), patch::<Renamed>(&hauling()));
    assert_eq!(chart.data().coins, 500);
    assert_eq!(log.tick(&mut chart, 4000), "1");
    assert_eq!(active!(chart), "Labour Mine");

    let mut chart: Renamed = patch(&away());
    assert_eq!(log.send(&mut chart, Event::Return), "7");
    assert_eq!(active!(chart), "Labour Carry");
}

#[test]
fn what_was_added_is_entered_once_at_the_next_step() {
    let (mut log, mut chart) = (Log::default(), patch::<Grown>(&hauling()));
    assert_eq!(chart.data().luck, 13);
    assert!(!chart.is_started());
    assert_eq!(log.tick(&mut chart, 199), "+Lift +Voice");
    assert_eq!(active!(chart), "Alive Body Work Haul Lift Voice Hum");
    assert_eq!(log.tick(&mut chart, 1), "11");
    assert_eq!(chart.next_deadline(), Some(ms(3800)));
}

#[test]
fn a_history_enters_what_was_added_inside_its_memory() {
    let (mut log, mut grown) = (Log::default(), patch::<Grown>(&away()));
    assert_eq!(log.send(&mut grown, Event::Return), "+Voice +Haul +Lift");

    let mut split: Split = patch(&away());
    assert_eq!(log.send(&mut split, Event::Return), "+Stand");
    assert_eq!(active!(split), "Work Hands Haul Feet Stand");
}

#[test]
fn added_data_that_needs_the_context_is_made_at_the_next_step() {
    let (mut log, mut shipped) = (Log::default(), Shipped::new());
    log.start(&mut shipped);
    let mut chart: Curious = patch(&shipped);
    log.flag = true;
    assert_eq!(log.tick(&mut chart, 1), "true");
}

#[test]
fn removed_primitives_are_skipped() {
    assert_eq!(patch::<Bare>(&Hoarder::new()).data().kept, 42);
}

#[test]
fn other_removed_types_are_skipped_only_where_the_format_describes_itself() {
    for format in FORMATS {
        let kept = format.convert::<Bare>(&Labelled::new()).map(|bare| bare.data().kept);
        assert_eq!(kept.ok(), (format != Format::Postcard).then_some(42), "{format:?}");
    }
}

#[test]
fn a_retyped_primitive_is_an_error() {
    for format in FORMATS {
        assert!(format.convert::<Retyped>(&Bare::new()).is_err(), "{format:?}");
    }
}
