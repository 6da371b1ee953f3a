use serde::{Deserialize, Serialize};
use std::time::Duration;
use walkon::prelude::*;

struct Stall { loaves: u32, coins: u32 }

#[derive(Debug)]
enum Event { Customer, Paid(u32), Thief, Caught }

statechart! {
    #[derive(Serialize, Deserialize)]
    chart Trade {
        context stall: Stall;
        events Event;
        let patience: Duration = 30s;
        let batch: u32 = 2;

        state Open {
            after 8h => Closed;

            state AtCounter {
                history Resume;
                on Thief => Chasing;

                state Waiting { on Customer if stall.loaves > 0 => Serving; }
                state Serving {
                    on Paid(coins) => Waiting { stall.loaves -= 1; stall.coins += coins; }
                    after self.patience => Waiting;
                }
            }
            state Chasing {
                on Caught => Resume;
                after 1min..3min => Resume { stall.coins /= 2; }
            }
        }
        state Closed {
            every 1h => { stall.loaves += self.batch; }
            after 16h => Open;
        }
    }

    #[derive(Serialize, Deserialize)]
    chart Quirky from Trade {
        context stall: Stall;
        maybe forgetful: redirect Chasing: on Caught to Waiting;
    }

    #[derive(Serialize, Deserialize)]
    chart Dog {
        events Event;
        let sprint: Duration = 5s;

        state Dozing { on Thief => Running; }
        state Running { after self.sprint => Dozing { emit!(Caught); } }
    }
}

variants! {
    #[derive(Serialize, Deserialize)]
    npc Shopkeeper {
        context Stall;
        events Event;
        params { patience: Duration in 10s..=90s ~ triangular(30s); }
        components {
            trade: Quirky { patience, batch in 1..=4, forgetful: chance(0.3) };
            pet: Dog if chance(0.5);
        }

        #[weight(9)] variant Baker {}
        #[weight(1)] variant Miser { set patience in 2s..=5s; replace pet: Dog; }
    }
}
