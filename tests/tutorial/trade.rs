use std::time::Duration;
use walkon::prelude::*;

struct Stall { loaves: u32, coins: u32 }

enum Event { Customer, Paid(u32), Thief, Caught }

statechart! {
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
}
