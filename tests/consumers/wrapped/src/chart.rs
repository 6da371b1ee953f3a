use core::time::Duration;

use walkon::prelude::*;

pub enum Event {
    Hit(u32),
    Push { force: u32 },
}

macro_rules! trap {
    (
        #[$meta:meta] $vis:vis $name:ident($context:ident: $context_ty:ty, $events:ty),
        $field:ident: $ty:ty = $value:expr,
        $pattern:pat if $guard:expr => $state:ident $action:block,
        $entry:block, $delay:expr, $weight:expr
    ) => {
        statechart! {
            #[$meta]
            $vis chart $name {
                context $context: $context_ty;
                events $events;
                let $field: $ty = $value;

                state Set { on $pattern if $guard => $state $action }
                state $state {
                    entry $entry
                    exit { *$context += self.$field; }
                    after $delay => one_of { $weight => Set, 0 => $state };
                }
            }
        }
    };
}

trap! {
    #[derive(Clone, Debug, PartialEq)] pub(crate) Snare(harm: u32, Event),
    bite: u32 = 1 + 2,
    Hit(force) | Push { force } if *force > 5 => Sprung { *harm += *force; },
    { *harm += 100; }, 1s + 500ms, 2 - 1
}

trap! {
    #[derive(Debug)] Pit(harm: u32, self::Event),
    depth: u32 = 10,
    Event::Hit(_) if *harm == 0 || is_in!(Open) => Open { *harm += 1; },
    {}, 1s, 1
}

#[test]
fn every_fragment_keeps_its_meaning() {
    let (mut snare, mut harm) = (Snare::new(), 0);
    snare.dispatch(&mut harm, &Event::Hit(5)).unwrap();
    assert_eq!(harm, 0);
    snare.dispatch(&mut harm, &Event::Push { force: 10 }).unwrap();
    assert_eq!(snare.clone(), snare);
    assert_eq!(snare.next_deadline(), Some(Duration::from_millis(1500)));
    snare.tick(&mut harm, Duration::from_secs(2)).unwrap();
    assert_eq!(harm, 10 + 100 + 3);
}

#[test]
fn the_macro_can_be_called_again_with_a_private_chart() {
    let (mut pit, mut harm) = (Pit::new(), 0);
    pit.dispatch(&mut harm, &Event::Hit(0)).unwrap();
    pit.tick(&mut harm, Duration::from_secs(1)).unwrap();
    assert_eq!(harm, 11);
}

macro_rules! doubler {
    ($sum:expr) => {
        statechart! {
            chart Doubler {
                context seen: Vec<u32>;
                let twice: u32 = $sum * 2;
                when seen.is_empty() && $sum * 2 == 6 => { seen.extend([self.twice, $sum * 2]); }
            }
        }
    };
}

doubler!(1 + 2);

#[test]
fn an_expression_is_one_operand() {
    let mut seen = Vec::new();
    Doubler::new().start(&mut seen).unwrap();
    assert_eq!(seen, [6, 6]);
}
