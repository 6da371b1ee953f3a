//! A pool's save: its keys, who holds them, and who waits.

use alloc::vec::Vec;

use serde::de::{Deserialize, DeserializeSeed, Deserializer, Error, MapAccess};
use serde::ser::{Serialize, SerializeMap, Serializer};

use super::layout::{Checklist, Layout};
use super::row::KeyRow;
use super::wire::{Bits, EachElement, EachEntry, Entries, Name, Sequence};
use crate::Pool;
use crate::pool::{Claimant, Thing, Waiter};

static LAYOUT: Layout<3> = Layout { format: "walkon-pool", version: 1, entries: ["keys", "holders", "line"] };

impl<K: Serialize> Serialize for Pool<K> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let keys = self.things.iter().map(|thing| KeyRow(&thing.key, thing.places));
        let holders = self.things.iter().enumerate().flat_map(|(index, thing)| {
            thing.holders.iter().map(move |holder| (Bits(holder.owner), holder.claim, index))
        });
        let line = self
            .line
            .iter()
            .map(|Waiter { claimant, wants }| (Bits(claimant.owner), claimant.claim, Sequence(wants.iter())));
        let mut map = LAYOUT.begin(serializer)?;
        map.serialize_entry("keys", &Sequence(keys))?;
        map.serialize_entry("holders", &Sequence(holders))?;
        map.serialize_entry("line", &Sequence(line))?;
        map.end()
    }
}

impl<'de, K: Deserialize<'de>> Deserialize<'de> for Pool<K> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let mut reader = Reader { checklist: LAYOUT.checklist(), pool: Self::new(), holders: Vec::new() };
        EachEntry(&mut reader).deserialize(deserializer)?;
        reader.checklist.finish()?;
        let Reader { mut pool, holders, .. } = reader;
        let count = pool.things.len();
        let wanted = pool.line.iter().flat_map(|waiter| &waiter.wants);
        if let Some(index) =
            wanted.chain(holders.iter().map(|(_, _, index)| index)).find(|&&each| each >= count)
        {
            return Err(Error::custom(format_args!(
                "this pool has {count} keys, but refers to key number {index}"
            )));
        }
        for (owner, claim, index) in holders {
            let Thing { holders, places, .. } = &mut pool.things[index];
            holders.push(Claimant { owner: owner.0, claim });
            if holders.len() > *places {
                return Err(Error::custom(format_args!(
                    "key number {index} of this pool has more holders than its {places} places"
                )));
            }
        }
        Ok(pool)
    }
}

struct Reader<K> {
    checklist: Checklist<3>,
    pool: Pool<K>,
    holders: Vec<(Bits, u32, usize)>,
}

impl<'de, K: Deserialize<'de>> Entries<'de> for Reader<K> {
    const KEYS: &'static [&'static str] = &["format", "version", "keys", "holders", "line"];

    fn entry<A: MapAccess<'de>>(&mut self, key: Name, map: &mut A) -> Result<(), A::Error> {
        let Pool { things, line, .. } = &mut self.pool;
        match self.checklist.tick(&key, map)? {
            Some("keys") => map.next_value_seed(EachElement(&mut |KeyRow(key, places)| {
                things.push(Thing { key, places, holders: Vec::new() });
            })),
            Some("holders") => map.next_value_seed(EachElement(&mut |holder| self.holders.push(holder))),
            Some(_) => map.next_value_seed(EachElement(&mut |(Bits(owner), claim, Indexes(wants))| {
                line.push(Waiter { claimant: Claimant { owner, claim }, wants });
            })),
            None => Ok(()),
        }
    }
}

/// A `Vec` wrapper, since serde deserialises `Vec` only with a feature that a game may not have enabled.
struct Indexes(Vec<usize>);

impl<'de> Deserialize<'de> for Indexes {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let mut indexes = Vec::new();
        EachElement(&mut |index| indexes.push(index)).deserialize(deserializer)?;
        Ok(Self(indexes))
    }
}
