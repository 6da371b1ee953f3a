use core::time::Duration;

use serde::{Deserialize, Serialize};
use walkon::prelude::*;

use crate::digest::Digest;

statechart! {
    #[derive(Serialize, Deserialize)]
    chart Ears(keenness: f32) {
        events Event;
        every 200ms..=900ms if chance!(self.keenness) => { emit!(Noise); }
    }

    #[derive(Serialize, Deserialize)]
    chart Hunter {
        context stamina: f32;
        #[derive(Debug)]
        events Event { Noise, Shot(u8) }
        let reload: Duration = 1s;
        let nerve: f32 = 1.0;

        state Awake {
            deep history Before;
            when *stamina < 0.0 => Asleep;
            state Roaming {
                after 1s..3s => one_of { 3 => Roaming, 1 => Asleep };
                on Noise => one_of { self.nerve => Hunting, 0.5 => Roaming };
            }
            parallel Hunting {
                after 2s..=6s => Roaming;
                state Legs { during(dt) { *stamina -= dt.as_secs_f32() / self.nerve; } }
                state Gun {
                    let shots: u8;
                    state Aiming { every 70ms if chance!(0.3) => Reloading; }
                    state Reloading {
                        entry { self.shots += 1; emit!(Shot(self.shots)); }
                        after self.reload => Aiming;
                    }
                }
            }
        }
        state Asleep { after 1s..2s => Before { *stamina = 4.0; } }
    }
}

variants! {
    #[derive(Serialize, Deserialize)]
    npc Ranger {
        context f32;
        events Event;
        params { reload: Duration in 200ms..=1s ~ log_uniform; }
        components {
            ears: Ears(keenness in 0.1..0.9) if chance(0.9);
            hunter: Hunter { reload, nerve in 0.5..=2.0 ~ normal(1.0, 0.4) };
        }
    }
}

fn saved_and_loaded(ranger: &Ranger) -> Ranger {
    let mut buffer = [0; 1024];
    let save = postcard::to_slice(ranger, &mut buffer).expect("the save fits");
    postcard::from_bytes(save).expect("the save loads")
}

/// Hashes the events, states and deadlines of 100 NPCs over 1,000 uneven ticks, with saves between.
pub fn run_hash(seed: u64) -> u64 {
    let mut digest = Digest::new();
    let mut shots = 0;
    for ranger in Ranger::population(seed).take(100) {
        let (mut ranger, mut stamina) = (ranger.expect("every range is valid"), 4.0);
        for frame in 0..1000 {
            if frame % 10 == 0 {
                ranger = saved_and_loaded(&ranger);
            }
            let dt = Duration::from_nanos(16_666_667 * (1 + frame % 7));
            let mut host = |event| {
                shots += u32::from(matches!(event, Event::Shot(1..)));
                digest.add(event);
            };
            ranger.tick_with(&mut stamina, dt, &mut host).expect("no chart loops");
            ranger.hunter().active().for_each(|state| digest.add(state.name()));
            digest.add((ranger.next_deadline().map(|time| time.as_nanos()), stamina.to_bits()));
        }
    }
    assert!(shots > 1000, "a run in which little happens proves little");
    digest.0
}
