//! Stored genes: the NPC's name, its seed and index, and each gene by name.

use core::{fmt, marker::PhantomData};

use serde::de::{Deserialize, DeserializeSeed, Deserializer, Error, MapAccess, Visitor};
use serde::ser::{Serialize, SerializeMap, Serializer};

use super::layout::{Checklist, Decimal, Layout};
use super::lenient::{Load, strictly};
use super::misfit::{MisfitKind, Repairs};
use super::wire::{Bits, EachEntry, Entries, Name};
use crate::npc::spawn::PartialGenes;
use crate::{Gene, GeneInfo, Genes, Npc};

static LAYOUT: Layout<4> =
    Layout { format: "walkon-genes", version: 1, entries: ["npc", "seed", "index", "genes"] };

/// A renamed gene is stored as `coins was gold`. Its first name finds it after any further renames.
const WAS: &str = " was ";

impl<N: Npc> Serialize for Genes<N> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = LAYOUT.begin(serializer)?;
        map.serialize_entry("npc", N::NAME)?;
        map.serialize_entry("seed", &Bits(self.seed()))?;
        map.serialize_entry("index", &Bits(self.index()))?;
        map.serialize_entry("genes", &ByName(self))?;
        map.end()
    }
}

struct ByName<'a, N: Npc>(&'a Genes<N>);

impl<N: Npc> Serialize for ByName<'_, N> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(info, gene)| (Names(info), Decimal(gene.quantile()))))
    }
}

struct Names(&'static GeneInfo);

impl Serialize for Names {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match (self.0.name(), self.0.original_name()) {
            (name, original) if name == original => serializer.serialize_str(name),
            (name, original) => serializer.collect_str(&format_args!("{name}{WAS}{original}")),
        }
    }
}

impl<'de, N: Npc> Deserialize<'de> for Genes<N> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        strictly(deserializer)
    }
}

impl<'de, N: Npc> Load<'de> for Genes<N> {
    type Missing = [bool; 0];

    fn load<D: Deserializer<'de>>(
        deserializer: D,
        repairs: &mut Repairs,
    ) -> Result<(Self, [bool; 0]), D::Error> {
        let genes = GeneReader { genes: PartialGenes::new(), gone: Repairs::default() };
        let mut reader = Reader { checklist: LAYOUT.checklist(), seed: 0, index: 0, genes, repairs };
        EachEntry(&mut reader).deserialize(deserializer)?;
        reader.checklist.finish()?;
        // Last, so that another NPC's file is reported as that, whatever the order of its entries.
        reader.repairs.append(reader.genes.gone);
        Ok((reader.genes.genes.complete(reader.seed, reader.index), []))
    }
}

struct Reader<'a, N: Npc> {
    checklist: Checklist<4>,
    seed: u64,
    index: u64,
    genes: GeneReader<N>,
    repairs: &'a mut Repairs,
}

impl<'de, N: Npc> Entries<'de> for Reader<'_, N> {
    const KEYS: &'static [&'static str] = &["format", "version", "npc", "seed", "index", "genes"];

    fn entry<A: MapAccess<'de>>(&mut self, key: Name, map: &mut A) -> Result<(), A::Error> {
        match self.checklist.tick(&key, map)? {
            Some("npc") => {
                let npc: Name = map.next_value()?;
                if !npc.is(N::NAME) {
                    self.repairs.note(MisfitKind::OtherNpc, N::NAME, npc);
                }
            }
            Some("seed") => self.seed = map.next_value::<Bits>()?.0,
            Some("index") => self.index = map.next_value::<Bits>()?.0,
            Some(_) => map.next_value_seed(&mut self.genes)?,
            None => {}
        }
        Ok(())
    }
}

struct GeneReader<N: Npc> {
    genes: PartialGenes<N>,
    gone: Repairs,
}

impl<'de, N: Npc> DeserializeSeed<'de> for &mut GeneReader<N> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        deserializer.deserialize_map(self)
    }
}

impl<'de, N: Npc> Visitor<'de> for &mut GeneReader<N> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a map of genes by name")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<(), A::Error> {
        while let Some((name, position)) = map.next_key_seed(Find::<N>(PhantomData))? {
            let Decimal(quantile) = map.next_value()?;
            if !(0.0..=1.0).contains(&quantile) {
                return Err(Error::custom(format_args!("the gene `{name}` is {quantile}, outside 0 to 1")));
            }
            let Some(position) = position else {
                self.gone.note(MisfitKind::GeneGone, N::NAME, name);
                continue;
            };
            if !self.genes.insert(position, Gene::new(quantile)) {
                return Err(Error::custom(format_args!("the gene `{name}` is given twice")));
            }
        }
        Ok(())
    }
}

/// Reads a gene's stored names, and finds its position in today's `N`.
struct Find<N>(PhantomData<N>);

impl<'de, N: Npc> DeserializeSeed<'de> for Find<N> {
    type Value = (Name, Option<usize>);

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Self::Value, D::Error> {
        deserializer.deserialize_str(self)
    }
}

impl<N: Npc> Visitor<'_> for Find<N> {
    type Value = (Name, Option<usize>);

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the name of a gene")
    }

    fn visit_str<E>(self, text: &str) -> Result<Self::Value, E> {
        let first_called = |name| N::GENES.iter().position(|info| info.original_name() == name);
        let (name, original) = text.split_once(WAS).unwrap_or((text, text));
        let position =
            first_called(text).or_else(|| first_called(original)).or_else(|| Genes::<N>::position(name));
        Ok((Name::new(name), position))
    }
}
