//! The traits and the ranks on a page agree with the NPCs themselves.

use serde_json::Value;
use walkon::{NoEvents, Tuning, prelude::*};
use walkon_inspector::{Inspector, Population};

#[derive(Default)]
struct Leash;

impl Machine for Leash {
    type Event = NoEvents;
    type Data = Self;

    fn data(&self) -> &Self {
        self
    }

    fn data_mut(&mut self) -> &mut Self {
        self
    }
}

impl<C: ?Sized> Step<C> for Leash {}

statechart! {
    chart Tame { state Sitting {} }
    chart Wild { state Roaming {} }
}

variants! {
    npc Dog {
        params { size: u8 in 1..=9; }
        components {
            temper: one_of { Calm: 1 => Tame, Lazy: 1 => Tame, 1 => Wild };
            nose: Tame if size > 4;
            leash: Leash if chance(0.5);
            collar: Leash if size > 4;
            tag: Leash;
            trick: none later Tame;
        }
        variant Pet {}
        variant Stray { set size in 8..=9; replace temper: Wild; remove collar; remove tag; }
    }
}

fn dogs() -> (Vec<Dog>, Value) {
    let population = Population::of(&Tuning::<Dog>::default(), 3, 0..100).unwrap();
    let page = Inspector::of_npc::<Dog>().population(population).to_html().unwrap();
    let (_, rest) = page.split_once(r#"type="application/json">"#).unwrap();
    let data: Value = serde_json::from_str(rest.split_once("</script>").unwrap().0).unwrap();
    (Dog::population(3).take(100).map(Result::unwrap).collect(), data["population"].clone())
}

#[test]
fn traits_say_what_each_slot_holds() {
    let (dogs, data) = dogs();
    for (index, dog) in dogs.iter().enumerate() {
        let traits = data["members"][index]["traits"].as_array().unwrap().iter();
        let names =
            traits.map(|each| data["traits"][each.as_u64().unwrap() as usize]["name"].as_str().unwrap());
        let is_pet = dog.variant() == DogVariant::Pet;
        let expected: [&str; 7] = [
            &format!("variant.{:?}", dog.variant()),
            &format!("temper.{}", dog.temper().name()),
            if dog.nose().is_some() { "nose.Tame" } else { "no nose" },
            if dog.leash().is_some() { "leash.Leash" } else { "no leash" },
            if is_pet { "collar unknown" } else { "no collar" },
            if is_pet { "tag.Leash" } else { "no tag" },
            "no trick",
        ];
        assert_eq!(Vec::from_iter(names), expected, "dog {index}");
    }
}

#[test]
fn a_draw_counts_the_members_below_it_in_every_variant() {
    let (dogs, data) = dogs();
    let size = Dog::GENES.iter().position(|gene| gene.name() == "size").unwrap();
    for (index, dog) in dogs.iter().enumerate() {
        let smaller = dogs.iter().filter(|other| other.params().size < dog.params().size).count();
        assert_eq!(data["members"][index]["draws"][size][3], smaller, "dog {index}");
    }
}
