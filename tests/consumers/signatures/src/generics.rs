//! Charts with type, const and lifetime parameters.

use core::ops::AddAssign;
use core::time::Duration;

use walkon::prelude::*;

enum Event<T> {
    Found(T),
    Full(T),
}

statechart! {
    #[derive(Clone, Debug, PartialEq)]
    chart Gatherer<T: Copy + Default, const LOAD: usize> where T: AddAssign + PartialOrd {
        context store: Vec<T>;
        events Event<T>;
        let least: T;

        state Gathering {
            let carried: T;
            let count: usize;
            on Found(item) if *item >= self.least => { self.carried += *item; self.count += 1; }
            when self.count == LOAD => Returning(self.carried);
        }
        state Returning(load: T) {
            after 1s => Gathering { store.push(self.load); emit!(Full(self.load)); }
        }
    }

    chart Crier<'a, L: AsRef<str> + 'a> {
        context heard: String;
        let line: Option<&'a L>;
        every 1s => { heard.extend(self.line.map(AsRef::as_ref)); }
    }
}

variants! {
    npc Miner {
        context Vec<u32>;
        events Event<u32>;
        components { hands: Gatherer<u32, 2> { least: 5 }; }
    }
}

fn gather<T>(mut gatherer: impl Step<Vec<T>, Event = Event<T>>, items: [T; 3]) -> Vec<T>
where
    T: Copy + PartialEq,
{
    let (mut store, mut emitted) = (Vec::new(), Vec::new());
    for item in items {
        gatherer.dispatch(&mut store, &Event::Found(item)).unwrap();
    }
    gatherer.tick_with(&mut store, Duration::from_secs(1), &mut emitted).unwrap();
    assert!(matches!(emitted[..], [Event::Full(load)] if load == store[0]));
    store
}

#[test]
fn one_chart_serves_several_types() {
    assert_eq!(gather(Gatherer::<u8, 3>::new(), [1, 2, 3]), [6]);
    assert_eq!(gather(Gatherer::<f32, 2>::new(), [0.5, -1.0, 2.0]), [2.5]);
}

#[test]
fn a_generic_chart_is_a_component() {
    assert_eq!(gather(Miner::spawn(0, 0).unwrap(), [5, 4, 6]), [11]);
}

#[test]
fn chart_data_may_borrow() {
    let (line, mut heard) = (String::from("oyez "), String::new());
    let mut crier = Crier::new();
    crier.data_mut().line = Some(&line);
    crier.tick(&mut heard, Duration::from_secs(2)).unwrap();
    assert_eq!(heard, "oyez oyez ");
}
