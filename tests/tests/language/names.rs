//! Any identifier is a name: raw, not ASCII, or one that generated code has a use for.
#![deny(warnings)]
#![allow(non_camel_case_types, non_upper_case_globals)]

use core::time::Duration;

use serde::{Deserialize, Serialize};
use walkon::prelude::*;
use walkon::{StateId, fuzzy};

use crate::log::{Log, active, ms};

#[test]
fn names_need_not_be_ascii() {
    statechart! {
        #[derive(Debug, PartialEq, Serialize, Deserialize)]
        chart Ω {
            context λ: Log;
            events Ξ { Δ(u8), 攻撃 }
            let θ: u8;
            let 力: Duration;
            state Σ {
                let é: u8;
                on Δ(π) if *π > self.é => 待(*π) { self.θ += 1; raise!(攻撃); }
            }
            state 待(ñ: u8) { on 攻撃 => { λ.say(self.ñ); } after self.力 => Σ; }
        }
        rule 休憩() { match { leaf 待; } rewrite { add to 待 { on 攻撃 if false => 待(0); } } }
        chart Φ from Ω { context λ: Log; apply 休憩(); set 力 = 1s; }
    }
    variants! {
        npc Ψ { context Log; events Ξ; params { θ: u8 in 3..=3; } components { φ: Φ { θ }; } variant Å {} }
    }
    let (mut log, mut npc) = (Log::default(), Ψ::spawn(0, 0).unwrap());
    assert_eq!(log.send(&mut npc, Ξ::Δ(7)), "7");
    assert_eq!((npc.φ().data().θ, active!(npc.φ())), (4, "待".to_owned()));
    let saved = serde_json::to_string(&Ω::new()).unwrap();
    assert_eq!(serde_json::from_str::<Ω>(&saved).unwrap(), Ω::new());
}

#[test]
fn names_may_be_raw() {
    statechart! {
        #[derive(Debug, PartialEq, Serialize, Deserialize)]
        chart r#loop {
            context r#in: Log;
            events r#enum { r#match(u8), r#Go }
            let r#type: u8 = 1;
            let aim: u8 = 2;
            state r#if {
                history r#else;
                let r#ref: u8 = self.r#aim + self.aim;
                entry { r#in.say(self.r#ref); }
                state r#while { on r#match(r#n) => r#fn(*n); }
            }
            state r#fn(r#as: u8) { on Go => r#else { r#in.say(self.r#as + self.r#type); } }
        }
        chart r#for { context r#in: Log; state i = Tail; }
        chart Tail { state f { entry {} } }
        chart r#use from r#loop { context r#in: Log; remove r#fn: on r#Go; }
    }
    fuzzy! {
        rules r#mod { input r#in { r#true: rising(0, 4) } conclusion r#do; if r#in is r#true then r#do; }
    }

    let (mut log, mut chart) = (Log::default(), r#loop::new());
    assert_eq!(log.send(&mut chart, r#enum::r#match(5)), "4");
    assert_eq!(active!(chart), "fn");
    let saved = serde_json::to_string(&chart).unwrap();
    assert_eq!(serde_json::from_str::<r#loop>(&saved).unwrap(), chart);
    assert_eq!(log.send(&mut chart, r#enum::Go), "6 4");

    let mut derived = r#use::new();
    assert_eq!(log.send_all(&mut derived, &[r#enum::r#match(5), r#enum::Go]), "4");
    assert_eq!(forStateId::r#if.name(), "i.f");
    assert_eq!(r#mod::default().infer(modInputs { r#in: 1 }).unwrap().r#do, 0.25);
}

#[test]
fn a_state_may_have_the_name_of_an_associated_item() {
    statechart! {
        chart Alarm { state ALL { state NODES { after 1ms => name; } } state name {} }
    }
    let mut alarm = Alarm::new();
    alarm.start(&mut ()).unwrap();
    assert_eq!(alarm.active().collect::<Vec<_>>(), [AlarmStateId::ALL, AlarmStateId::NODES]);
    assert_eq!(AlarmStateId::NODES.parent(), Some(AlarmStateId::ALL));
    assert_eq!(<AlarmStateId as StateId>::ALL[2], AlarmStateId::name);
}

#[test]
fn hidden_types_of_two_charts_stay_apart() {
    statechart! {
        chart Guard { state DogIdle { let naps: u8 = 1; } }
        chart GuardDog { state Idle { let naps: u8 = 2; } }
    }
    let (mut guard, mut dog) = (Guard::new(), GuardDog::new());
    guard.start(&mut ()).unwrap();
    dog.start(&mut ()).unwrap();
    assert_eq!((guard.dog_idle_data().unwrap().naps, dog.idle_data().unwrap().naps), (1, 2));
}

#[test]
fn types_may_be_named_after_walkon() {
    #[derive(Debug, PartialEq)]
    enum WalkonEvent {
        Ping,
        Pong,
    }
    type WalkonOuter = WalkonEvent;
    type WalkonContext = WalkonEvent;
    struct WalkonInput0;
    impl WalkonInput0 {
        const TOP: u8 = 4;
    }
    statechart! { chart Echo { events WalkonContext; on Pong => { emit!(Pong); } } }
    variants! {
        npc Cave {
            events WalkonOuter;
            inputs Ping;
            mapping swap { in Ping => Pong; }
            components { echo: Echo via swap; }
        }
        npc Well { events WalkonEvent; inputs Pong; components { echo: Echo; } }
    }
    fuzzy! {
        rules Fear { input x { high: rising(0, WalkonInput0::TOP) } conclusion run; if x is high then run; }
    }

    let mut heard = Vec::new();
    Cave::spawn(0, 0).unwrap().dispatch_with(&mut (), &WalkonEvent::Ping, &mut heard).unwrap();
    Well::spawn(0, 0).unwrap().dispatch_with(&mut (), &WalkonEvent::Pong, &mut heard).unwrap();
    assert_eq!(heard, [WalkonEvent::Pong, WalkonEvent::Pong]);
    assert_eq!(Fear::default().infer(FearInputs { x: 1 }).unwrap().run, 0.25);
}

#[test]
fn a_rules_variables_may_have_the_names_that_generated_code_uses() {
    statechart! {
        chart Base {
            context log: Log;
            events Event { Go(u8), Echo(u8) }
            let n: u8 = 1;
            state A { on Echo(n) => { log.say(n); } }
        }
        rule Loud() {
            match { leaf ?s; }
            rewrite {
                add to ?s {
                    on Go(event)
                        if {
                            let stream = 1;
                            chance!(stream)
                        } =>
                    {
                        let (effects, post, self_n, is_in_A) = (10, 20, 30, 40);
                        if is_in!(A) {
                            raise!(Echo(event + effects + self_n + is_in_A + self.n));
                        }
                        send!(Echo(post));
                    }
                }
            }
        }
        #[allow(non_snake_case)]
        chart Derived from Base { context log: Log; apply Loud(); }
    }
    let (mut log, mut chart) = (Log::default(), Derived::new());
    assert_eq!(log.send(&mut chart, Event::Go(100)), "181");
    assert_eq!(log.tick(&mut chart, 1), "20");
}

#[test]
fn a_bare_word_is_not_the_data_of_that_name() {
    const pour: Duration = Duration::from_millis(3);
    statechart! {
        chart Tap {
            context log: Log;
            let pour: Duration = 1s;
            let cups: u8 = 1;
            state Open { after pour => Shut { (5..7).for_each(|cups| log.say(cups + self.cups)); } }
            state Shut {}
        }
    }
    let mut tap = Tap::new();
    assert_eq!(Log::default().tick(&mut tap, 3), "6 7");
    assert_eq!(tap.data().pour, ms(1000));
}

#[test]
fn a_public_chart_in_a_function_may_expect_lints() {
    statechart! {
        #[expect(unused_variables, reason = "it is the subject")]
        pub chart Gate {
            events Event { Go(u8), #[expect(unused_event)] Spare }
            let passed: u8;
            state Shut {
                entry { let unused = 1; }
                #[expect(unused_mut)]
                exit { let mut one = 1; self.passed += one; }
                #[expect(unused_parens)]
                on Go(n) if *n > 0 => Open { self.passed += (*n); }
            }
            state Open {}
            #[expect(unreachable_state)]
            state Gone {}
        }
        pub rule Idle() { match { leaf ?s; } rewrite { add to ?s { entry {} } } }
    }
    variants! {
        #[expect(unused_variables)] pub npc Keeper {
            params {
                keys: u8 = {
                    let unused = 1;
                    2
                };
            }
        }
    }
    fuzzy! {
        #[expect(unused_variables)]
        pub rules Doubt {
            input x {
                high: rising(0, {
                    let unused = 1;
                    4
                }),
            }
            conclusion ask;
            if x is high then ask;
        }
    }
    let mut gate = Gate::new();
    gate.dispatch(&mut (), &Event::Go(2)).unwrap();
    assert_eq!((gate.data().passed, Keeper::spawn(0, 0).unwrap().params().keys), (3, 2));
    assert_eq!(Doubt::default().infer(DoubtInputs { x: 1 }).unwrap().ask, 0.25);
}

#[test]
fn a_sub_charts_data_may_implement_a_derive_by_hand() {
    statechart! {
        chart Combat { let aim: u8 = 4; state Aiming {} }
        #[derive(Clone)]
        chart Orc { state Fighting = Combat; }
    }
    impl Clone for CombatData {
        fn clone(&self) -> Self {
            Self { aim: self.aim + 1 }
        }
    }
    let mut orc = Orc::new();
    orc.start(&mut ()).unwrap();
    assert_eq!(orc.clone().fighting_data().unwrap().aim, 5);
}
