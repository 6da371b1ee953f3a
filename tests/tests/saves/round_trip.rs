//! A save holds everything, in every format.

use core::time::Duration;

use serde::{Deserialize, Serialize};
use walkon::prelude::*;

pub enum Event {
    Seen(u32),
    Rest,
}

statechart! {
    #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
    chart Hunter {
        events Event;
        let reload: Duration = 2s;
        on Seen(id) => Chase(*id);
        on Rest => Back;
        parallel Home {
            deep history Back;
            state Legs { state Sit { after 1s..2s => Pace; } state Pace {} }
            state Mouth { every 300ms if chance!(0.5) => {} }
        }
        state Chase(target: u32) {
            let shots: u32 = self.target + 1;
            every self.reload => { self.shots += 1; }
        }
    }

    #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
    chart Idler {}
}

variants! {
    #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
    npc Ranger {
        events Event;
        params { reload: Duration in 1s..=3s; grit: f32 in 0.0..1.0; }
        require grit > 0.5;
        components { brain: one_of { 9 => Hunter { reload }, 1 => Idler }; spare: Idler if chance(0.5); }
    }
}

#[test]
fn an_npc_comes_back_equal() {
    for mut ranger in Ranger::population(1).take(30).map(Result::unwrap) {
        for event in [Event::Rest, Event::Seen(3), Event::Rest] {
            let json = serde_json::to_string(&ranger).unwrap();
            assert_eq!(serde_json::from_str::<Ranger>(&json).unwrap(), ranger);
            assert_eq!(ron::from_str::<Ranger>(&ron::to_string(&ranger).unwrap()).unwrap(), ranger);
            assert_eq!(
                postcard::from_bytes::<Ranger>(&postcard::to_allocvec(&ranger).unwrap()).unwrap(),
                ranger
            );
            ranger.dispatch(&mut (), &event).unwrap();
            ranger.tick(&mut (), Duration::from_millis(2500)).unwrap();
        }
    }
}
