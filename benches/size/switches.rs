//! A chart, and one derived from it with 16 switches. `.ci/switch-size` compares their code.
//!
//! Guards and actions are tiny, so that nearly all that is measured is generated.

use core::time::Duration;

use walkon::prelude::*;

pub enum Event { Sighted(u32), Lost, Hit(u32), InRange, FuelLow, FuelFull }

statechart! {
    pub chart Base {
        context score: u32;
        events Event;
        let reload: Duration = 2s;

        on Hit(damage) => { *score += *damage; }
        when *score > 1000 => Wrecked;

        state Fuelled {
            deep history Resume => Exploring;
            on FuelLow => Refuelling;
            state Exploring {
                during { *score += 1; }
                after 5s..9s => one_of { 3 => Exploring, 1 => Resting };
                on Sighted(distance) if *distance < 30 => Attacking { *score += 2; }
            }
            state Resting { after 1500ms => Exploring; }
            parallel Attacking {
                on Lost => Exploring;
                state Legs { every 250ms => { *score += 3; } }
                state Gun {
                    let shots: u8 = 0;
                    state Ready { on InRange if self.shots < 6 => Reloading; }
                    state Reloading { entry { self.shots += 1; } after self.reload => Ready; }
                }
            }
        }
        state Refuelling { on FuelFull => Resume; }
        final Wrecked {}
    }
}

#[cfg(switched)]
statechart! {
    pub chart Switched from Base {
        context score: u32;
        events Event;

        maybe wary: add to Exploring { on Lost => Refuelling; }
        maybe noisy: add to Reloading { entry { *score += 4; } }
        maybe touchy: add to Resting { on Hit(_) => Attacking; }
        maybe forgetful: reset Fuelled every 30s;
        maybe fickle: reset Attacking on Hit(_);
        maybe dogged: remove Attacking: on Lost;
        maybe reckless: remove Fuelled: on FuelLow;
        maybe fresh: redirect Refuelling: on FuelFull to Exploring;
        maybe lazy: redirect Exploring: on Sighted(_) to Resting;
        maybe picky: guard Exploring: on Sighted(distance) if *distance > 5;
        maybe unsure: guard Ready: on InRange if chance!(0.5);
        maybe slow: scale timers in Gun by 2;
        maybe hasty: scale timers in Exploring by 0.5;
        maybe faulty: replace Reloading with state Jammed { after 5s => Ready; }
        maybe tireless: remove state Resting;
        maybe hesitant: apply walkon::rules::Hesitate(From: Attacking);
    }
}

#[cfg(not(switched))]
type Measured = Base;
#[cfg(switched)]
type Measured = Switched;

// The only exports, so the object file holds what a game would link of one chart.
#[unsafe(no_mangle)]
fn dispatch(chart: &mut Measured, score: &mut u32, event: &Event) -> bool {
    chart.dispatch(score, event).is_ok()
}

#[unsafe(no_mangle)]
fn tick(chart: &mut Measured, score: &mut u32, dt: Duration) -> bool {
    chart.tick(score, dt).is_ok()
}
