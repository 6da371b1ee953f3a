//! Chart data, state data and state arguments.

use std::rc::Rc;

use walkon::prelude::*;

use crate::log::{Log, active};

use Event::*;

statechart! {
    chart Hunter {
        context log: Log;
        events Event { Seen(u32), Close(u32), Bump, Swap, Leave, Back }
        let base: u32 = 10;
        let double: u32 = self.base * 2;
        let token: Rc<()>;

        state Camp {
            history Last;
            on Leave => Away;
            state Count {
                let count: u32 = self.base;
                let held: Rc<()> = Rc::clone(&self.token);
                on Bump => { self.count += 1; log.say(self.count); }
                on Swap => Count { log.say(self.count); }
            }
            on Seen(id) => Chase(*id, format!("#{id}"));
            on Close(id) => [Chase(*id, String::new()), Pounce];
        }
        state Away { on Back => Last; }
        state Chase(target: u32, label: String) {
            let next: u32 = self.target + 1;
            entry { log.say(format!("+{}{}", self.target, self.label)); }
            exit { log.say(format!("-{}", self.target)); }
            on Swap => Chase(self.next, self.label.clone()) { log.say(self.target); }
            state Stalk {}
            state Pounce { entry { log.say(format!("pounce:{}", self.target)); } }
        }
    }
}

#[test]
fn chart_data_has_defaults_and_is_set_from_outside() {
    assert_eq!(Hunter::new().data().double, 20);
    let mut chart = Hunter::with(HunterData { base: 1, ..Default::default() });
    let mut log = Log::default();
    assert_eq!(log.send(&mut chart, Bump), "2");
    chart.data_mut().base = 50;
    assert_eq!(log.send(&mut chart, Swap), "2");
    assert_eq!(log.send(&mut chart, Bump), "51");
}

#[test]
fn state_data_is_dropped_on_exit_and_made_anew_through_history() {
    let (mut log, mut chart) = (Log::default(), Hunter::new());
    assert_eq!(log.send(&mut chart, Bump), "11");
    assert_eq!(Rc::strong_count(&chart.data().token), 2);
    log.send(&mut chart, Leave);
    assert_eq!(Rc::strong_count(&chart.data().token), 1);
    log.send(&mut chart, Back);
    assert_eq!(log.send(&mut chart, Bump), "11");
}

#[test]
fn arguments_and_the_action_read_the_data_of_the_state_being_left() {
    let (mut log, mut chart) = (Log::default(), Hunter::new());
    assert_eq!(log.send(&mut chart, Seen(7)), "+7#7");
    assert_eq!(log.send(&mut chart, Swap), "-7 7 +8#7");
}

#[test]
fn a_state_on_the_way_gets_its_arguments() {
    let (mut log, mut chart) = (Log::default(), Hunter::new());
    assert_eq!(log.send(&mut chart, Close(4)), "+4 pounce:4");
    assert_eq!(active!(chart), "Chase Pounce");
}

#[test]
fn regions_that_move_together_each_keep_their_data_and_arguments() {
    statechart! {
        chart Hands {
            context log: Log;
            events Event;
            parallel Both {
                let shared: u32 = 100;
                state Left {
                    state L1 { let own: u32 = 1; on Seen(n) => L2(self.own + n) { self.shared += self.own; } }
                    state L2(held: u32) { entry { log.say(self.held + self.shared); } }
                }
                state Right {
                    state R1 { let own: u32 = 2; on Seen(n) => R2(self.own * n) { self.shared += self.own; } }
                    state R2(held: u32) { entry { log.say(self.held + self.shared); } }
                }
            }
        }
    }
    assert_eq!(Log::default().send(&mut Hands::new(), Seen(10)), "114 123");
}

#[test]
fn a_machine_holds_only_what_its_chart_uses() {
    statechart! {
        chart Plain { events Event; state A { on Bump => B { raise!(Back); } } state B { on Back => A; } }
        chart Timed { state A { after 1s => B; } state B { after 2s => A; } }
    }
    assert_eq!((size_of::<Plain>(), size_of::<Timed>()), (1, 9));
}

#[test]
fn the_nearest_data_of_a_name_is_meant_and_timers_can_read_it() {
    statechart! {
        chart Nested {
            context log: Log;
            let n: u32 = 1;
            state Outer {
                let n: u32 = self.n + 10;
                after 1ms * self.n => Inner(self.n * 2) { log.say(self.n); }
                state Wait {}
                state Inner(n: u32) {
                    after 1ms * self.n if self.n > 0 => one_of { self.n => Inner(0) } { log.say(self.n); }
                }
            }
        }
    }
    let (mut log, mut chart) = (Log::default(), Nested::new());
    assert_eq!([10, 1, 21, 1].map(|ms| log.tick(&mut chart, ms)), ["", "11", "", "22"]);
}

#[test]
fn state_data_can_be_read_from_outside_while_its_state_is_active() {
    statechart! {
        chart Count { let steps: u8 = 3; state Counting {} }
        chart Hound {
            events Cue { Scent(u32), Lost }
            state Idle { on Scent(id) => HotPursuit(*id); }
            state HotPursuit(quarry: u32) = Count { let barks: u8 = 1; on Lost => Idle; }
        }
    }
    let mut hound = Hound::new();
    hound.dispatch(&mut (), &Cue::Scent(7)).unwrap();
    assert_eq!(hound.hot_pursuit_data().map(|data| (data.quarry, data.barks)), Some((7, 1)));
    assert_eq!(hound.hot_pursuit_data_2().map(|data| data.steps), Some(3));
    hound.dispatch(&mut (), &Cue::Lost).unwrap();
    assert!(hound.hot_pursuit_data().is_none());
}
