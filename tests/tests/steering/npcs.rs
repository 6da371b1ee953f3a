use glam::{Vec2, vec2};
use serde::{Deserialize, Serialize};
use walkon::prelude::*;
use walkon::steering::{Route, Vehicle, Wander};

use crate::support::step;

const LANE: [Vec2; 3] = [vec2(0.0, 0.0), vec2(8.0, 0.0), vec2(8.0, 8.0)];

statechart! {
    #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
    chart Legs {
        let body: Vehicle<Vec2>;
        let whim: Wander;

        state Grazing {
            during(dt) { self.body.apply(self.body.wander(&mut self.whim, dt), dt); }
            after 3s => Homing;
        }
        state Homing {
            let route: Route = Route::open(0.5);
            during(dt) { self.body.apply(self.body.follow(&mut self.route, &LANE), dt); }
            when self.route.is_finished() => Home;
        }
        final Home {}
    }
}

variants! {
    #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
    npc Sheep {
        params { speed: f32 in 3.0..=6.0; weight: f32 in 1.0..=2.0; whim: u64 in 0..=u64::MAX; }
        components {
            legs: Legs {
                body: Vehicle::default().with_max_speed(speed).with_mass(weight),
                whim: Wander::new(whim),
            };
        }
    }
}

#[test]
fn each_npc_has_its_own_limits_and_walk() {
    let mut headings = Vec::new();
    for mut sheep in Sheep::population(1).take(10).map(Result::unwrap) {
        (0..80).for_each(|_| sheep.tick(&mut (), step(30)).unwrap());
        let body = sheep.legs().data().body;
        assert!((body.speed() / sheep.params().speed - 1.0).abs() < 0.05);
        assert_eq!(body.mass, sheep.params().weight);
        assert!(!headings.contains(&body.heading()));
        headings.push(body.heading());
    }
}

#[test]
fn an_npc_that_is_saved_at_every_step_walks_the_same_way() {
    let mut sheep = Sheep::spawn(1, 0).unwrap();
    let (mut text, mut binary) = (sheep.clone(), sheep.clone());
    for _ in 0..400 {
        text = serde_json::from_str(&serde_json::to_string(&text).unwrap()).unwrap();
        binary = postcard::from_bytes(&postcard::to_allocvec(&binary).unwrap()).unwrap();
        for each in [&mut sheep, &mut text, &mut binary] {
            each.tick(&mut (), step(20)).unwrap();
        }
        assert_eq!([&text, &binary], [&sheep; 2]);
    }
    assert!(sheep.is_finished());
}

#[test]
fn nothing_allocates() {
    let allocations = allocation_counter::measure(|| {
        let mut sheep = Sheep::spawn(1, 0).unwrap();
        (0..400).for_each(|_| sheep.tick(&mut (), step(20)).unwrap());
        let (body, [_, near, far]) = (sheep.legs().data().body, LANE);
        let chase =
            [body.seek(far), body.flee(far), body.arrive(far), body.pursue(far, near), body.evade(far, near)];
        let flock = [body.separate(9.0, LANE), body.cohere(9.0, LANE), body.align(9.0, [(near, far)])];
        let rest = body.blend(chase.into_iter().chain(flock).map(|force| (1.0, force)));
        assert_ne!(body.prioritise([body.avoid([(far, 1.0)]), rest]), Vec2::ZERO);
    });
    assert_eq!(allocations.count_total, 0);
}
