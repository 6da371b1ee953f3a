//! A game with marked text in its chart, which asks for a diagram only under `--cfg draws`.

use walkon::prelude::*;

statechart! {
    chart Door {
        context marker_in_guard: usize;
        events Event { Push }
        /// marker_in_docs
        state Shut { on Push if *marker_in_guard > 1 => Open; }
        state Open { after 1s => Shut; }
    }
}

variants! { npc Porter { events Event; context usize; components { door: Door; } } }

fn main() {
    let mut porter = Porter::spawn(1, 0).unwrap();
    porter.dispatch(&mut std::env::args().count(), &Event::Push).unwrap();
    porter.for_each_active(|state| println!("{state}"));
    #[cfg(draws)]
    println!("{}", Door::diagram().dot());
}
