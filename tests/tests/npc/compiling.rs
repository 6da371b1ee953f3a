//! Declarations that have to compile, in surroundings that make that hard.

use core::time::Duration;

use walkon::prelude::*;

use crate::probe::Counter;

/// Generated code is clean under the strictest lints.
#[deny(warnings, missing_docs, clippy::pedantic)]
#[forbid(unsafe_code, dead_code, unused_parens)]
pub mod strict {
    use crate::probe::{Counter, Log, Probe, Word};

    walkon::variants! {
        #[derive(Clone, Debug, PartialEq)]
        pub npc Tidy {
            context Log;
            events Word;
            params {
                width: f32 in 1.0..2.0 ~ normal(1.5, 0.2);
                height: f32 in (width - 1.0)..=(width + 1.0);
                wait: core::time::Duration in 1s..2s;
                r#type: u8 = one_of { 1 => 1, 1 => 2 } + 1;
            }
            require (height > 0.5);
            components {
                r#loop: one_of { 1 => Probe { power: width }, 1 => Counter } if chance(0.5);
                counter: Counter;
            }
            variant Plain {}
            variant Odd { set width = height; set height = 1.0; remove counter; }
        }
        pub npc Empty {}
    }
}

/// Generated code names nothing that the user could have redefined.
#[no_implicit_prelude]
#[allow(dead_code, non_camel_case_types)]
mod shadowed {
    struct Option;
    struct Result;
    struct Default;
    struct bool;
    struct usize;
    struct u64;
    struct str;

    ::walkon::variants! {
        pub npc Loner {
            params {
                // These are also the names of variables in the generated code.
                draws: u8 in 1..=3;
                variant: u8 = draws + 1;
                source: u8 = one_of { 1 => variant, 1 => 9 };
                component: u32 = 7;
            }
            require source > 2;
            components { npc: crate::probe::Counter { ticks: component } if chance(1.0); }
            variant Only { set draws = 2; }
        }
    }
}

#[test]
fn a_users_names_do_not_collide_with_generated_ones() {
    let loner = shadowed::Loner::spawn(1, 1).unwrap();
    assert_eq!((loner.params().variant, loner.npc().unwrap().ticks), (3, 7));
    let names: Vec<_> = strict::Tidy::GENES.iter().map(walkon::GeneInfo::name).collect();
    assert_eq!(
        names.join(" "),
        "height loop.Counter loop.Probe loop.if type.1 type.2 variant.Odd variant.Plain wait width"
    );
}

struct World<'a, 'b, 'c>(&'a mut &'b mut &'c u8);

variants! {
    npc Borrower { context World<'_, '_, '_>; components { counter: Counter; } }
    npc Bounded { context impl AsRef<str>; events walkon::NoEvents; components { counter: Counter; } }
}

#[test]
fn a_context_may_have_many_lifetimes_or_be_a_trait() {
    let mut borrower = Borrower::spawn(0, 0).unwrap();
    let mut world = World(&mut &mut &1);
    borrower.tick(&mut world, Duration::ZERO).unwrap();
    let mut bounded = Bounded::spawn(0, 0).unwrap();
    bounded.tick(&mut "text", Duration::ZERO).unwrap();
    assert_eq!((borrower.counter().ticks, bounded.counter().ticks, ***world.0), (1, 1, 1));
}

variants! {
    npc Configured {
        params {
            #[cfg(test)] level: u8 = one_of { #[cfg(not(test))] 9 => missing(), 1 => 3 };
            #[cfg(not(test))] level: Missing = one_of { 1 => missing() };
        }
        #[cfg(not(test))] require missing();
        components {
            #[cfg(not(test))] gone: Missing { a: 1 } if true;
            counter: Counter { #[cfg(not(test))] missing: 1, ticks: 2 };
        }
        #[cfg(not(test))] variant Gone { remove gone; }
        variant Kept { #[cfg(not(test))] remove counter; }
    }
}

#[test]
fn cfg_is_honoured_everywhere() {
    let npc = Configured::spawn(0, 0).unwrap();
    assert_eq!((npc.params().level, npc.counter().ticks), (3, 2));
    assert_eq!(Configured::VARIANTS, [ConfiguredVariant::Kept]);
}

macro_rules! animal {
    ($vis:vis $name:ident, $param:ident: $ty:ty, $range:expr, $bonus:expr, $component:ty) => {
        variants! {
            $vis npc $name {
                params { $param: $ty in $range; twice: $ty = $bonus * 2 + $param; }
                components { part: $component { ticks: twice }; }
            }
        }
    };
}

animal!(pub(crate) Goat, horns: u32, 2..=2, 1 + 2, crate::probe::Counter);

#[test]
fn a_users_macro_can_write_the_declaration() {
    assert_eq!(Goat::spawn(0, 0).unwrap().part().ticks, 8);
}
