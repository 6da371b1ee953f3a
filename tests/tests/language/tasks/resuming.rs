//! `resume` and `restart`.

use super::play::Event::*;
use super::play::{Play, charts};

charts! { cx:
    Worker {
        state Work {
            resume Back;
            let shift: u32 = cx.number;
            entry { emit!(Said(self.shift)); }
            after 10s => Home;
            on Scare => Cower;
            state Idle { on Go => Look(cx.number); on Win => Ask(cx.number); }
            state Look(spot: u32) {
                let seen: u32 = 0;
                entry { emit!(Said(self.spot + self.seen)); }
                exit { self.seen += 100; }
                after 3s => Idle;
            }
            state Ask(whom: u32) {
                restart;
                let ticket: u32 = cx.number;
                entry { emit!(Said(self.whom * 10 + self.ticket)); }
                after 3s => Idle;
                state First { on Go => Second; }
                state Second {}
            }
        }
        state Cower { on Calm => Back; on Go => Work; }
        state Home {}
    }
}

#[test]
fn a_resume_keeps_arguments_data_and_the_time_left() {
    let mut play = Play::started(Worker::new(), "+Work 0 +Idle");
    play.world.number = 4;
    assert_eq!(play.send(Go) + &play.tick(2000), "-Idle +Look 4");
    assert_eq!(play.send(Scare), "-Look -Work +Cower");
    assert!(play.machine.look_data().is_none());
    play.world.number = 7;
    assert_eq!(play.tick(60_000), "");
    assert_eq!(play.send(Calm), "-Cower +Work 0 +Look 104");
    assert_eq!(play.tick(999), "");
    assert_eq!(play.tick(1), "-Look +Idle");
    assert_eq!(play.tick(6999), "");
    assert_eq!(play.tick(1), "-Idle -Work +Home");
}

#[test]
fn a_restart_is_entered_afresh_with_its_arguments() {
    let mut play = Play::started(Worker::new(), "+Work 0 +Idle");
    play.world.number = 4;
    assert_eq!(
        play.send(Win) + " " + &play.send(Go) + &play.tick(2000),
        "-Idle +Ask 44 +First -First +Second"
    );
    play.send(Scare);
    play.world.number = 7;
    assert_eq!(play.send(Calm), "-Cower +Work 0 +Ask 47 +First");
    assert_eq!(play.tick(2999), "");
}

#[test]
fn any_other_way_in_and_a_stop_drop_what_was_kept() {
    let mut play = Play::started(Worker::new(), "+Work 0 +Idle");
    play.send(Go);
    play.send(Scare);
    let mut stopped = play.patched::<Worker>();
    play.world.number = 7;
    assert_eq!(play.send(Go), "-Cower +Work 7 +Idle");
    stopped.stop();
    assert_eq!(stopped.machine, Worker::new());
}

charts! { cx:
    Sleeper {
        select Living {
            resume Back;
            on Scare => Cower;
            on Go => reconsider;
            sequence Sleep {
                score cx.scores[0];
                state Going { retry 1 after 1s; on Win => succeed; on Lose => fail; }
                state Lying { requires cx.open else Going; after 5s => succeed; }
            }
            state Idle { score 0.1; }
        }
        state Cower { on Calm => Back; }
    }
}

fn sleeper() -> Play<Sleeper> {
    let mut play = Play::new(Sleeper::new());
    (play.world.scores[0], play.world.open) = (1.0, true);
    assert_eq!(play.start(), "+Living +Sleep +Going");
    play
}

#[test]
fn a_select_goes_on_with_its_child_and_requires_is_checked_again() {
    let mut play = sleeper();
    assert_eq!(play.send(Win) + " " + &play.send(Scare), "-Going +Lying -Lying -Sleep -Living +Cower");
    play.world.scores[0] = 0.0;
    assert_eq!(play.send(Calm), "-Cower +Living +Sleep +Lying");
    play.send(Scare);
    play.world.open = false;
    assert_eq!(play.send(Calm), "-Cower +Living +Sleep +Going");
}

#[test]
fn a_resume_keeps_the_wait_and_the_count_of_a_retry() {
    let mut play = sleeper();
    assert_eq!(play.send(Lose) + &play.tick(400), "");
    play.send(Scare);
    play.tick(5000);
    assert_eq!(play.send(Calm) + &play.send(Win) + &play.tick(599), "-Cower +Living +Sleep +Going");
    assert_eq!(play.tick(1), "-Going +Going");
    play.send(Scare);
    play.send(Calm);
    assert_eq!(play.send(Lose), "-Going -Sleep +Idle");
}

charts! { cx:
    Layers {
        state Plain {
            on Scare => Away;
            parallel Inner {
                resume Back;
                state Left { state A { on Go => B; } state B {} }
                state Right { after 2s => { emit!(Win); } }
            }
        }
        state Stocked {
            let stock: u32 = 1;
            on Scare => Away;
            state Counting { resume Again; let count: u32 = self.stock; entry { emit!(Said(self.count)); self.count += 1; } }
        }
        state Away { on Calm => Back; on Go => Again; }
    }
}

#[test]
fn entering_afresh_a_state_with_data_drops_what_was_kept_inside_it() {
    let mut play = Play::started(Layers::new(), "+Plain +Inner +Left +A +Right");
    play.send(Go);
    play.tick(1500);
    play.send(Scare);
    assert_eq!(play.send(Go), "-Away +Stocked +Counting 1");
    play.send(Scare);
    assert_eq!(play.send(Go), "-Away +Stocked +Counting 1");
    play.send(Scare);
    assert_eq!(play.send(Calm), "-Away +Plain +Inner +Left +B +Right");
    assert_eq!(play.tick(500), "Win");
}
