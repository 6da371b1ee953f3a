//! Generics, `#[cfg]`, and names that could collide with generated ones.

use walkon::prelude::*;

use crate::log::{Log, active, ms};

#[test]
fn a_chart_may_be_generic() {
    statechart! {
        #[derive(Clone, Debug)]
        chart Repeat<'a, T: ToString + Default, const N: usize> where T: Clone {
            context log: Log;
            let value: T;
            let label: &'a str = "x";
            state A { always => B(self.value.clone()); }
            state B(held: T) { entry { log.say(self.label); log.say(self.held.to_string().repeat(N)); } }
        }
    }
    let mut chart = Repeat::<u8, 3>::with(RepeatData { value: 7, ..Default::default() });
    assert_eq!(Log::default().start(&mut chart), "x 777");
}

#[test]
fn cfg_is_honoured_on_events_transitions_blocks_and_data() {
    statechart! {
        chart Switched {
            context log: Log;
            events Event { #[cfg(test)] Go, #[cfg(not(test))] Cheat(Missing), Stop }
            #[cfg(not(test))]
            let gone: Missing = missing();
            state A {
                #[cfg(not(test))]
                entry { missing(); }
                #[cfg(test)]
                exit { log.say("exit"); }
                on Cheat(code) => B { missing(code); }
                #[cfg(not(test))]
                on Go => A { missing(); }
                #[cfg(test)]
                on Go | Cheat(_) => B { log.say("go"); emit!(Cheat(missing())); }
            }
            state B { on Stop => A; }
        }
    }
    let (mut log, mut chart) = (Log::default(), Switched::new());
    assert_eq!(log.send(&mut chart, Event::Stop), "");
    assert_eq!(log.send(&mut chart, Event::Go), "exit go");
}

#[test]
fn locals_may_have_the_names_that_generated_code_uses() {
    statechart! {
        chart Names {
            context context: Log;
            events Event { Go(u32), Echo(u32) }
            let data: u32 = 1;
            let timers: u32 = 2;
            on Echo(effects) => { context.say(effects); }
            state A {
                on Go(event)
                    if {
                        let stream = 1;
                        chance!(stream)
                    } => B(*event)
                {
                    let (stream, effects, self_data) = (10, 20, 30);
                    if chance!(1) {
                        raise!(Echo(event + stream + effects + self_data + self.data));
                    }
                }
            }
            state B(arguments: u32) {
                during(host) { context.say(host.as_millis() as u32 + self.arguments + self.timers); }
            }
        }
    }
    let (mut log, mut chart) = (Log::default(), Names::new());
    assert_eq!(log.send(&mut chart, Event::Go(100)), "161");
    assert_eq!(log.tick(&mut chart, 5), "107");
}

#[no_implicit_prelude]
mod shadowing {
    #![allow(dead_code, non_camel_case_types)]

    struct Result;
    struct Option;
    struct Duration;
    struct Some;
    struct None;
    struct Ok;
    struct Default;
    struct usize;
    struct bool;
    struct u8;
    struct u16;
    struct f64;
    mod core {}
    mod walkon {}

    ::walkon::statechart! {
        #[derive(Clone, Debug, PartialEq)]
        pub chart Odd {
            events Event { Go(u32), Some }
            parallel Node {
                on done => Final(1);
                state Type { history Last; state State { on Go(1) => Ok { raise!(Some); } } final Ok {} }
                state Parallel {
                    state None { on Some if chance!(1) => Err; }
                    state Err { after 1s..2s if is_in!(Ok) => one_of { 1 => Option }; }
                    final Option {}
                }
            }
            state Final(n: u32) { during(dt) { self.n += dt.subsec_nanos(); } }
        }
    }
}

#[test]
fn a_module_may_shadow_the_prelude() {
    let mut chart = shadowing::Odd::new();
    chart.dispatch(&mut (), &shadowing::Event::Go(1)).unwrap();
    assert_eq!(active!(chart), "Node Type Ok Parallel Err");
    chart.tick(&mut (), ms(2000)).unwrap();
    assert_eq!(active!(chart), "Final");
}

#[test]
fn a_chart_may_be_written_by_another_macro() {
    macro_rules! blinker {
        ($name:ident, $context:ty, $period:expr, $word:literal) => {
            statechart! {
                chart $name {
                    context log: $context;
                    let count: u8 = 0;
                    every $period => { self.count += 1; log.say($word); log.say(self.count); }
                }
            }
        };
    }
    blinker!(Blinker, Log, ms(5) + ms(5), "blink");
    assert_eq!(Log::default().tick(&mut Blinker::new(), 25), "blink 1 blink 2");
}

#[test]
fn an_event_enum_may_be_generic_and_named_by_a_path() {
    mod wire {
        pub enum Message<T> {
            Carry(T),
        }
    }
    statechart! {
        chart Fixed {
            context log: Log;
            events wire::Message<&'static str>;
            on Carry(text) => { log.say(text); }
        }
        chart Open<T: ToString> {
            context log: Log;
            events wire::Message<T>;
            on Carry(value) => { log.say(value.to_string()); }
        }
    }
    let mut log = Log::default();
    assert_eq!(log.send(&mut Fixed::new(), wire::Message::Carry("a")), "a");
    assert_eq!(log.send(&mut Open::new(), wire::Message::Carry(1)), "1");
}
