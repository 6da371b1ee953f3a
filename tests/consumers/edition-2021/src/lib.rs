//! Generated tokens that carry the user's spans are read by the user's edition, which here has no
//! `let` chains and captures fewer lifetimes in `impl Trait`.
#![cfg(test)]
#![deny(warnings)]

use core::time::Duration;

use walkon::prelude::*;

statechart! {
    chart Hen {
        context nest: Vec<u8>;
        events Event { Fox(u8), Gone }
        let egg: u8;

        parallel Calm {
            on Fox(size) if let Some(spare) = size.checked_sub(1) && spare > 0 => Hiding(spare + 1);
            state Laying { every 1s => { nest.push(self.egg); } }
            state Head {
                history Pose;
                state Down { after 1s..2s => Up; }
                state Up { during { nest.sort_unstable(); } }
            }
        }
        state Hiding(size: u8) { on Gone if self.size < 9 => Pose; }
    }
}

variants! {
    npc Bird {
        context Vec<u8>;
        events Event;
        params { egg: u8 in 1..=3; }
        require egg == 3;
        components { hen: Hen { egg } if chance(1.0); }
    }
}

statechart! {
    chart Tree {
        let gen: u8;
        parallel Growing(gen: u8) { state Gen { state Young { entry { self.gen += 1; } } } }
        state Seed { always => Growing(self.gen); }
        initial Seed;
    }
    chart Sapling from Tree { set gen = 4; }
}

variants! {
    npc Grove { params { gen: u8 = 2; next: u8 = gen + 1; } components { gen: Sapling { gen: next }; } }
}

walkon::fuzzy! {
    rules Age { input gen { old: rising(0, 4) } conclusion fell; if gen is old then fell; }
}

#[test]
fn gen_is_a_name() {
    let mut grove = Grove::spawn(0, 0).unwrap();
    grove.start(&mut ()).unwrap();
    let tree = grove.gen();
    assert_eq!((grove.params().gen, tree.data().gen, tree.growing_data().unwrap().gen), (2, 3, 4));
    assert_eq!(
        tree.state(),
        Some(SaplingState::Growing(SaplingGrowingState { gen: SaplingGenState::Young }))
    );
    assert_eq!(Age::default().infer(AgeInputs { gen: 1 }).unwrap().fell, 0.25);
}

#[test]
fn it_behaves_as_in_any_edition() {
    let (mut bird, mut nest) = (Bird::spawn(0, 0).unwrap(), Vec::new());
    bird.tick(&mut nest, Duration::from_secs(2)).unwrap();
    bird.dispatch(&mut nest, &Event::Fox(2)).unwrap();
    bird.tick(&mut nest, Duration::from_secs(2)).unwrap();
    bird.dispatch(&mut nest, &Event::Gone).unwrap();
    assert_eq!(nest, [3, 3]);
    let active = bird.hen().unwrap().active().map(HenStateId::name);
    assert!(active.eq(["Calm", "Laying", "Head", "Up"]));
}
