//! `.ci/hosts` runs the programs beside this.
#![allow(rustdoc::invalid_html_tags, reason = "the docs are awkward on purpose")]
#![forbid(unsafe_code)]

use std::time::Duration;

use serde::{Deserialize, Serialize};
use walkon::Pool;
use walkon::crowd::Key;
use walkon_export::{Events, Plain};

/// Docs stay text: */ #error /* """ \N </summary> & ??/
/// and a last backslash \
#[derive(Clone, Copy, Plain)]
#[repr(i16)]
pub enum Status {
    /// "Quoted"
    None = -2,
    Default = 300,
}

/// Its fields are keywords somewhere.
#[derive(Clone, Copy, Plain)]
#[repr(C)]
pub struct Senses {
    pub class: bool,
    pub from: Status,
    /// The chart counts here.
    pub senses: u64,
}

#[derive(Clone, Copy, Plain)]
#[repr(C)]
pub struct Pair(pub i8, pub f64);

#[derive(Events)]
pub enum Event {
    /// Comes back as it went in.
    Echo {
        int: u8,
        kind: i64,
        pair: Pair,
        wait: Duration,
        status: Status,
        is: bool,
    },
    Panic,
    Spin,
}

#[derive(Serialize, Deserialize)]
pub struct Inn(Pool<()>);

impl Default for Inn {
    fn default() -> Self {
        Self(Pool::from_iter([((), 1)]))
    }
}

pub struct Stay<'a> {
    me: Key,
    beds: &'a mut Pool<()>,
}

walkon::statechart! {
    #[derive(Serialize, Deserialize)]
    pub chart Trap {
        context senses: Senses;
        events Event;
        let r#type: u16 = 4;
        /// */ """ <b>
        state Armed {
            every 1s => { senses.senses += 1; }
            on Echo { int, kind, pair, wait, status, is } => {
                emit!(Echo { int: *int, kind: *kind, pair: *pair, wait: *wait, status: *status, is: *is });
            }
            on Panic => { assert!(senses.class, "the trap has sprung"); }
            on Spin => { raise!(Spin); }
        }
    }

    #[derive(Serialize, Deserialize)]
    pub chart Rock { state Still {} }

    #[derive(Serialize, Deserialize)]
    pub chart OldGuest {
        context stay: Stay<'_>;
        state Waiting { when true => Sleeping; }
        state Sleeping { claim bed: () in stay.beds by stay.me; }
    }

    /// `OldGuest` after a patch that has moved the claim to another state.
    #[derive(Serialize, Deserialize)]
    pub chart Guest {
        context stay: Stay<'_>;
        events Event;
        state Waiting { when true => Dozing; }
        state Dozing {
            claim bed: () in stay.beds by stay.me;
            on Spin => { stay.beds.remove(&()); }
            after 60s => Sleeping;
        }
        state Sleeping {}
    }
}

walkon_export::export! {
    chart Trap { senses Senses; params { r#type } }
    chart Rock { senses Pair; }
    chart OldGuest {
        senses Pair;
        shared Inn;
        context |me, _, inn| Stay { me, beds: &mut inn.0 };
    }
    chart Guest {
        senses Pair;
        shared Inn;
        context |me, _, inn| Stay { me, beds: &mut inn.0 };
        release |inn| inn.0.release_everyone();
    }
}

#[cfg(test)]
mod tests {
    use walkon::{Crowd, prelude::*};
    use walkon_export::{load, save};

    use super::{Rock, Trap, TrapData, TrapStateId};

    const FIXTURE: &[u8] = include_bytes!("../../../fixtures/export-1/traps.save");

    fn refusal(bytes: &[u8]) -> String {
        load::<Trap, u8>(bytes).err().unwrap().to_string()
    }

    #[test]
    fn format_1_opens() {
        let (crowd, shared) = load::<Trap, u8>(FIXTURE).unwrap();
        let crowd = crowd.into_exact().unwrap();
        let members = Vec::from_iter(
            crowd.iter().map(|(_, trap)| (trap.data().r#type, trap.is_in(TrapStateId::Armed))),
        );
        assert_eq!((members, shared), (vec![(9, true), (4, false)], 7));
    }

    #[test]
    fn every_cut_and_every_changed_bit_is_refused() {
        let mut armed = Trap::with(TrapData { r#type: 9 });
        armed.start(&mut super::Senses { class: true, from: super::Status::None, senses: 0 }).unwrap();
        let whole = save(&Crowd::from_iter([armed, Trap::new()]), &7_u8).unwrap();
        assert!(load::<Trap, u8>(&whole).is_ok());
        for index in 0..whole.len() {
            let mut changed = whole.clone();
            changed[index] ^= 1;
            let cause = match index {
                0..8 => "this is not a save of an exported crowd",
                8..12 => "the save has format",
                _ => "the save is damaged",
            };
            assert!(refusal(&changed).starts_with(cause), "{}", refusal(&changed));
            assert!(load::<Trap, u8>(&whole[..index]).is_err());
        }
    }

    #[test]
    fn another_types_save_is_a_misfit() {
        let misfit = load::<Rock, u8>(FIXTURE).unwrap().0.into_exact().err().unwrap();
        assert_eq!((misfit.machine(), misfit.name()), ("Rock", "Armed"));
    }
}
