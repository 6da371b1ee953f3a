use walkon::crowd::Outcome;
use walkon::{Crowd, prelude::*};

use super::said;
use crate::format::{ALL, assert_round_trip};
use crate::log::{Log, ms};
use crate::support::{self, under};
use crate::tasks::play::Event::{Calm, Go, Lose, Scare, Win};
use crate::tasks::play::{Play, World, charts};

charts! { cx:
    Watch {
        on Win => { emit!(said(self.elapsed())); }
        state Near {
            entry { emit!(said(self.elapsed())); }
            exit { emit!(said(self.elapsed())); }
            on Go => reenter Near { emit!(said(self.elapsed())); }
            after 250ms => Far(self.elapsed());
        }
        state Far(before: std::time::Duration) {
            on Go if let time = self.elapsed() && time > 10ms => Near { emit!(said(self.before + time + self.elapsed())); }
        }
    }

    Shift {
        state Work {
            resume Back;
            on Scare => Hiding;
            on Go => { emit!(said(self.elapsed())); }
            state Dig { on Win => { emit!(said(self.elapsed())); } on Lose => Rest; }
            state Rest { restart; on Win => { emit!(said(self.elapsed())); } }
        }
        state Hiding { on Calm => Back; on Go => Work; }
    }

    Clocked { on Go => { emit!(said(self.elapsed())); } }
    Host {
        state Idle { on Win => Busy; }
        state Busy = Clocked { on Lose => Idle { emit!(said(self.elapsed())); } }
    }
    Hasty from Host {
        add to Idle { on Scare => { emit!(said(self.elapsed())); } }
        guard Busy: on Lose if self.elapsed() >= 50ms;
    }

    Before { state A { on Go => { emit!(said(self.elapsed())); } } }
    Renamed { on Win => { emit!(said(self.elapsed())); } #[was(A)] state B { on Go => { emit!(said(self.elapsed())); } } }
    Without { state A { on Go => { emit!(Win); } } }
}

#[test]
fn it_is_exact_at_any_frame_rate_and_lasts_through_the_leaving_transition() {
    for frame in [1, 7, 350] {
        let mut play = Play::started(Watch::new(), "+Near 0");
        let did: String = (0..350 / frame).map(|_| play.tick(frame)).collect();
        assert_eq!(did, "-Near 250 +Far");
        assert_eq!(play.send(Go), "-Far 450 +Near 0");
        play.tick(30);
        assert_eq!(play.send(Go), "-Near 30 30 +Near 0");
        assert_eq!(play.send(Win), "380");
        play.stop();
        assert_eq!(play.machine, Watch::new());
    }
}

#[test]
fn a_resume_keeps_it_unless_the_state_restarts() {
    let mut play = Play::started(Shift::new(), "+Work +Dig");
    let interrupt = |play: &mut Play<Shift>, way_back| {
        play.tick(40);
        play.send(Scare);
        play.tick(1000);
        assert_round_trip(&ALL, &play.machine);
        play.send(way_back);
        play.tick(2);
        [play.send(Go), play.send(Win)]
    };
    assert_eq!(interrupt(&mut play, Calm), ["42", "42"]);
    play.send(Lose);
    assert_eq!(interrupt(&mut play, Calm), ["84", "2"]);
    assert_eq!(interrupt(&mut play, Go), ["2", "2"]);
}

#[test]
fn a_sub_chart_counts_from_the_entry_of_its_state_and_an_edit_reads_the_state_that_it_changes() {
    let mut play = Play::started(Hasty::new(), "+Idle");
    play.tick(500);
    assert_eq!([play.send(Scare), play.send(Win)], ["500", "-Idle +Busy"]);
    play.tick(49);
    assert_eq!([play.send(Go), play.send(Lose)], ["49", ""]);
    play.tick(1);
    assert_eq!(play.send(Lose), "-Busy 50 +Idle");
}

#[test]
fn it_follows_its_state_through_a_patch_and_a_new_one_counts_from_the_load() {
    let mut play = Play::started(Before::new(), "+A");
    play.tick(70);
    let mut renamed = play.patched::<Renamed>();
    renamed.tick(5);
    assert_eq!([renamed.send(Go), renamed.send(Win)], ["75", "5"]);
    for format in ALL {
        assert_eq!(Play::new(format.convert::<Without>(&play.machine)).send(Go), "Win");
    }
}

#[test]
fn only_a_state_that_reads_it_takes_room() {
    assert_eq!(size_of::<Before>() - size_of::<Without>(), 8);
}

variants! {
    #[derive(serde::Serialize, serde::Deserialize)]
    npc Sleeper {
        context World;
        events crate::tasks::play::Event;
        components { clock: Clocked; }
    }
}

#[test]
fn it_runs_while_a_member_of_a_crowd_sleeps_without_any_timer() {
    let (mut crowd, mut outcome, mut turns) = (Crowd::new(), Outcome::new(), 0);
    let key = crowd.insert(Sleeper::spawn(1, 0).unwrap());
    let mut tick = |crowd: &mut Crowd<Sleeper>, time| {
        crowd.tick(ms(time), &mut outcome, |_, turn| {
            turns += 1;
            turn.play(&mut World::default())
        });
    };
    (0..100).for_each(|_| tick(&mut crowd, 10));
    // The crowd's own clock starts again after 13 days.
    (0..20).for_each(|_| tick(&mut crowd, 86_400_000));
    tick(&mut crowd, 5);
    assert_eq!(turns, 1);
    let loaded = serde_json::from_str(&serde_json::to_string(&crowd).unwrap()).unwrap();
    for mut crowd in [crowd, loaded] {
        crowd.dispatch(key, &mut World::default(), &Go, &mut outcome);
    }
    assert_eq!(outcome.emitted, [(key, said(ms(20 * 86_400_000 + 1005))); 2]);
}

statechart! {
    chart Hidden {
        context log: Log;
        let elapsed: fn() -> u8 = || 7;
        state A { entry { log.say(self.elapsed()); } }
    }
}

#[test]
fn data_of_that_name_hides_it() {
    assert_eq!(Log::default().start(&mut Hidden::new()), "7");
}

under! { Asynchronous: statemate, Synchronous: statemate synchronous => {
    state A { after 30ms => B { emit!(Job(self.elapsed().as_millis() as u8)); } }
    state B {}
}}

#[test]
fn under_statemate_it_is_the_time_at_the_step() {
    let mut emitted = Vec::new();
    Asynchronous::new().tick_with(&mut (), ms(100), &mut emitted).unwrap();
    Synchronous::new().tick_with(&mut (), ms(100), &mut emitted).unwrap();
    assert_eq!(emitted, [support::Event::Job(30), support::Event::Job(100)]);
}
