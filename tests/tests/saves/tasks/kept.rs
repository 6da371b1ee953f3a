//! Patches to what a `resume` keeps.

use walkon::save::MisfitKind;

use super::{patched, repaired, save, tasks};

tasks! {
    Shipped {
        parallel Work {
            resume Back;
            on Scare => Away;
            state Hands {
                state Dig { on Go => Haul; }
                state Haul { let sacks: u8 = 0; on Go => { self.sacks += 1; } after 2s if self.sacks == 1 => Dig; }
            }
            state Feet {}
        }
        state Away { on Calm => Back; }
    }
    Grown {
        parallel Work {
            #[was(Back)] resume Again;
            state Hands {
                state Dig {}
                #[was(Haul)] state Carry {
                    let sacks: u8 = 0;
                    let limit: u8 = self.sacks + 6;
                    after 2s => Dig;
                    on Lose if self.limit == 7 => Dig;
                }
            }
            state Feet { after 4s => Away; }
            state Mouth { after 3s => Quiet; state Whistle {} state Quiet {} }
        }
        state Away { on Calm => Again; }
    }
    Cut { parallel Work { resume Back; state Hands { state Dig {} } state Feet {} } state Away { on Calm => Back; } }
    Demanding {
        parallel Work { resume Back; state Hands { state Dig {} state Haul(to: u8) {} } state Feet {} }
        state Away { on Calm => Back; }
    }
    Remembering {
        parallel Work {
            deep history Back;
            on Scare => Away;
            state Hands { state Dig { on Go => Haul; } state Haul { after 2s => Dig; } }
            state Feet {}
        }
        state Away { on Calm => Back; }
    }
    Forgetting {
        parallel Work { state Hands { state Dig {} state Haul { after 2s => Dig; } } state Feet {} }
        state Away { on Calm => Work; }
    }
}

fn away() -> String {
    save(Shipped::new(), "Go Go 500 Scare")
}

#[test]
fn kept_states_are_renamed_and_gain_data_timers_and_regions() {
    let back = "-Away +Work +Hands +Carry +Feet +Mouth +Whistle";
    assert_eq!(patched::<Grown>(&away(), "9000 Calm Lose"), format!("| {back} | -Carry +Dig"));
    assert_eq!(
        patched::<Grown>(&away(), "9000 Calm 1499 1 1499 1 999 1"),
        format!(
            "| {back} | | -Carry +Dig | | -Whistle +Quiet | | -Quiet -Mouth -Feet -Dig -Hands -Work +Away"
        )
    );
}

#[test]
fn a_kept_state_that_is_gone_or_lacks_an_argument_is_a_misfit() {
    let afresh = "-Away +Work +Hands +Dig +Feet".to_owned();
    assert_eq!(repaired::<Cut>(&away(), "Calm"), (vec![MisfitKind::RememberedStateGone], afresh.clone()));
    assert_eq!(repaired::<Demanding>(&away(), "Calm"), (vec![MisfitKind::DataMissing], afresh));
}

#[test]
fn what_was_kept_goes_with_its_resume() {
    assert_eq!(patched::<Forgetting>(&away(), "Calm"), "-Away +Work +Hands +Dig +Feet");
    assert_eq!(
        patched::<Remembering>(&away(), "Calm 1999 1"),
        "-Away +Work +Hands +Haul +Feet | | -Haul +Dig"
    );
}

#[test]
fn a_history_that_is_made_a_resume_returns_with_fresh_data_and_timers() {
    let away = save(Remembering::new(), "Go 500 Scare");
    assert_eq!(
        patched::<Shipped>(&away, "Calm Go 1999 1"),
        "-Away +Work +Hands +Haul +Feet | | | -Haul +Dig"
    );
    let returned = save(Remembering::new(), "Go Scare Calm 2000");
    assert_eq!(
        patched::<Shipped>(&returned, "Scare Calm"),
        "-Feet -Dig -Hands -Work +Away | -Away +Work +Hands +Dig +Feet"
    );
}
