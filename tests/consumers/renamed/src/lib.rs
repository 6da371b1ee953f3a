//! No crate is called `walkon` here.
#![cfg(test)]

use cast::{Machine, Step};

cast::statechart! {
    chart Bell {
        context rings: u32;
        events Event { Pull, Ring }
        let volume: u32;
        state Still { on Pull if chance!(1.0) => Swinging; }
        state Swinging {
            after 1s..2s => one_of { 1 => Still } { raise!(Ring); }
        }
        on Ring => { *rings += self.volume; }
    }
}

cast::variants! {
    npc Ringer {
        context u32;
        events Event;
        params { strength: u32 in 5..=9 ~ normal(7, 1); }
        require strength > 8;
        components { bell: Bell { volume: strength } if chance(1.0); }
    }
}

#[test]
fn both_macros_find_the_runtime() {
    let (mut ringer, mut rings) = (Ringer::spawn(0, 0).unwrap(), 0);
    ringer.dispatch(&mut rings, &Event::Pull).unwrap();
    ringer.tick(&mut rings, ringer.next_deadline().unwrap()).unwrap();
    assert_eq!(rings, 9);
}
