//! Charts with parameters: on their own, as sub-charts and as bases.

use serde::{Deserialize, Serialize};
use walkon::prelude::*;

use crate::log::Log;
use crate::support::{Event, Event::*};

/// It has no `Default`, and is not `Copy`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Pos(pub u8);

statechart! {
    #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
    pub chart Walk(to: Pos) {
        context log: Log;
        events Event;
        let steps: u8 = self.to.0 * 2;
        state Moving {
            entry { log.say(format!("to{}/{}", self.to.0, self.steps)); }
            defer G;
            after 1s => There;
        }
        final There {}
    }

    #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
    pub chart Errands {
        context log: Log;
        let home: u8 = 1;
        state Idle { on Job(place) => Go(Pos(*place)); on E => Home { self.home += 1; } }
        state Go(to: Pos) = Walk(Pos(self.to.0 + 10)) {
            on F => { log.say(format!("asked{}", self.to.0)); }
            on done => Idle;
        }
        state Home = Walk(Pos(self.home + u8::from(log.flag))) { set steps = 0; on done => Idle; }
    }

    chart Run(speed: u8) from Walk {
        context log: Log;
        let stride: u8 = self.speed + self.to.0;
        add to Moving { entry { log.say(format!("at{}+{}", self.speed, self.stride)); } }
    }

    chart Race { context log: Log; state Lap = Run(Pos(3), 4); }

    #[derive(Serialize, Deserialize)]
    pub chart Carry<T, Unused>(load: T) where T: ToString {
        context log: Log;
        state Holding { entry { log.say(self.load.to_string()); } }
    }

    chart Porter { context log: Log; state Busy = Carry<&'static str, ()>("tea"); }
}

#[test]
fn a_bare_chart_is_made_from_its_parameters() {
    let mut log = Log::default();
    assert_eq!(log.start(&mut Walk::new(Pos(3))), "to3/6");
    assert_eq!(log.start(&mut Walk::with(WalkData { steps: 1, ..WalkData::new(Pos(4)) })), "to4/1");
    assert_eq!(log.start(&mut Carry::<_, ()>::new(7)), "7");
    assert_eq!(log.start(&mut Porter::new()), "tea");
}

#[test]
fn a_sub_chart_gets_its_values_at_each_entry() {
    let (mut errands, mut log) = (Errands::new(), Log::default());
    assert_eq!(log.send(&mut errands, E), "to2/0");
    log.tick(&mut errands, 1000);
    log.flag = true;
    assert_eq!(log.send(&mut errands, E), "to4/0");
    log.tick(&mut errands, 1000);
    assert_eq!(log.send(&mut errands, Job(5)), "to15/30");
    assert_eq!(log.send(&mut errands, F), "asked5");
}

#[test]
fn a_derived_chart_adds_its_parameters_to_those_of_its_base() {
    let mut log = Log::default();
    assert_eq!(log.start(&mut Run::new(Pos(1), 5)), "to1/2 at5+6");
    assert_eq!(log.start(&mut Race::new()), "to3/6 at4+7");
}

#[test]
fn diagrams_show_parameters_and_their_values() {
    let (walk, errands) = (Walk::diagram().dot().to_string(), Errands::diagram().dot().to_string());
    assert!(walk.contains("parameters (to)"), "{walk}");
    assert!(errands.contains("Go = Walk(to: Pos(self.to.0 + 10))"), "{errands}");
}
