//! A context with three lifetimes, as a Bevy system would lend.

use core::cell::Cell;
use core::marker::PhantomData;
use core::time::Duration;

use walkon::prelude::*;

/// Like Bevy's: neither `Clone` nor `'static`, with a mutable borrow among its type arguments.
/// Behind `&mut`, none of its lifetimes can be shortened to match another.
struct Query<'w, 's, D> {
    world: &'w [Cell<u32>],
    matched: &'s [usize],
    data: PhantomData<fn(D) -> D>,
}

impl<'w, D> Query<'w, '_, D> {
    fn iter(&self) -> impl Iterator<Item = &'w Cell<u32>> {
        self.matched.iter().map(|&row| &self.world[row])
    }

    fn iter_mut(&mut self) -> impl Iterator<Item = &'w Cell<u32>> {
        self.iter()
    }
}

struct Body<'a, 'w, 's> {
    health: &'a mut Query<'w, 's, &'static mut u32>,
}

statechart! {
    chart Healer {
        context body: Body<'_, '_, '_>;
        state Idle { when body.health.iter().any(|health| health.get() < 10) => Healing; }
        state Healing {
            after 1s => Idle { body.health.iter_mut().for_each(|health| health.set(10)); }
        }
    }
}

variants! {
    npc Medic { context Body<'_, '_, '_>; components { healer: Healer; } }
}

/// The machines outlive every borrow, and the context is made anew for each call.
fn system(query: &mut Query<&'static mut u32>, medics: &mut [Medic]) {
    for medic in medics {
        let mut body = Body { health: query };
        medic.tick(&mut body, Duration::from_secs(1)).unwrap();
    }
}

#[test]
fn a_system_lends_its_query() {
    fn stored<T: Send + Sync + 'static>(component: T) -> T {
        component
    }
    let mut medics = [stored(Medic::spawn(0, 0).unwrap())];
    let world = [1, 2, 3].map(Cell::new);
    let matched = vec![0, 2];
    let mut query = Query { world: &world, matched: &matched, data: PhantomData };
    system(&mut query, &mut medics);
    assert_eq!(world.map(Cell::into_inner), [10, 2, 10]);
}
