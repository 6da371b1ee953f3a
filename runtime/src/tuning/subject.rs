//! Describes the type that a tuning applies to: an NPC, or a chart on its own.

use alloc::{vec, vec::Vec};

use crate::draw::tunable::Tunable;
use crate::embedded::{borrowed, decode};
use crate::machine::survey::IfNpc;
use crate::npc::parts::Part;
use crate::{Machine, Npc};

/// A chart counts as one variant with one part, and draws nothing.
pub struct Subject {
    pub name: &'static str,
    pub is_npc: bool,
    pub tunables: &'static [Tunable],
    pub variants: &'static [&'static str],
    pub parts: Vec<Part>,
}

impl Subject {
    pub fn of<M: Machine + 'static>() -> Self {
        let name = match M::OUTLINE {
            "" => core::any::type_name::<M>(),
            outline => borrowed(&decode(outline).chart.name().text),
        };
        let parts = vec![Part::of::<M>(&[""], &[""], &[])];
        let mut subject = Self { name, is_npc: false, tunables: &[], variants: &[""], parts };
        M::__if_npc(&mut subject);
        subject
    }
}

impl<M> IfNpc<M> for &mut Subject {
    fn run(self)
    where
        M: Npc,
    {
        let (variants, parts) = (M::COMPOSITION.variants, M::__PARTS.into());
        *self =
            Subject { name: M::NAME, is_npc: true, tunables: crate::npc::tables::<M>().0, variants, parts };
    }
}
