use std::collections::BTreeMap;
use std::time::Duration;

use bevy_app::App;
use bevy_ecs::entity::{EntityHashMap, MapEntities};
use bevy_ecs::entity_disabling::Disabled;
use bevy_ecs::prelude::*;
use bevy_reflect::{Reflect, ReflectRef};
use bevy_time::{Fixed, Time, TimePlugin, TimeUpdateStrategy};
use bevy_walkon::{Inbox, Overview, prelude::*};
use bevy_world_serialization::{DynamicWorld, DynamicWorldBuilder, serde::WorldDeserializer};
use serde::de::DeserializeSeed;
use serde::{Deserialize, Serialize};
use walkon::{Pool, prelude::*};

#[derive(Clone, Debug, PartialEq, Reflect, Serialize, Deserialize)]
enum Event {
    Seen(Entity),
    Order { targets: Vec<Entity> },
    Stun,
    Remind(Entity),
    Report(String, Vec<Entity>),
}

#[derive(Clone, Default, Reflect, Serialize, Deserialize)]
struct Memory {
    grudges: BTreeMap<Entity, (u8, Option<Entity>)>,
}

/// Not `Reflect`.
#[derive(Clone, Default, Serialize, Deserialize)]
struct Scars(u8);

#[derive(Component, Reflect)]
#[reflect(Component)]
struct Number(u64);

#[derive(Component, Default)]
struct Chasing;

#[derive(Resource, Default)]
struct Beds(Pool<Entity>);

struct Cx<'a> {
    me: u64,
    beds: &'a mut Pool<Entity>,
}

statechart! {
    /// A sub-chart needs no `Reflect` of its own.
    #[derive(Clone, Serialize, Deserialize)]
    chart Follow(leader: Entity) {
        events Event;
        state Trailing { after 1s => succeed { emit!(Report("followed".into(), vec![self.leader])); } }
    }

    #[derive(Clone, Reflect, Serialize, Deserialize)]
    chart Brain {
        events Event;
        let memory: Memory;
        #[reflect(ignore)] let scars: Scars;
        on Remind(of) => { emit!(Report("reminded".into(), vec![*of])); }

        state Active {
            resume Back;
            on Stun => Stunned;
            on Order { targets } => { emit!(Report("ordered".into(), targets.clone())); }

            state Idle {
                on Seen(prey) => Hunting(*prey) {
                    self.memory.grudges.insert(*prey, (1, Some(*prey)));
                    send!(Remind(*prey), 2s);
                }
            }
            sequence Hunting(prey: Entity) {
                let first: Option<Entity> = Some(self.prey);
                on done => Idle;
                exit {
                    let grudges = self.memory.grudges.iter().flat_map(|(key, value)| [Some(*key), value.1]);
                    emit!(Report(
                        "hunted".into(),
                        [Some(self.prey), self.first].into_iter().chain(grudges).flatten().collect()
                    ));
                }
                state Closing = Follow(self.prey);
            }
        }
        state Stunned { defer Order { .. }; after 1s => Back; }
    }

    #[derive(Clone, Reflect, Serialize, Deserialize)]
    chart Rest {
        context cx: Cx<'_>;
        events Event;
        state Tired { always => Asleep; }
        state Asleep {
            claim bed: Entity in cx.beds by cx.me;
            every 2s => { emit!(Report("slept".into(), vec![self.bed])); }
        }
    }

    /// It hears the same events, and has none of its own to store.
    #[derive(Clone, Reflect, Serialize, Deserialize)]
    chart Echo { events Event; on Remind(of) => { emit!(Report("echoed".into(), vec![*of])); } }

    #[derive(Clone, Reflect, Serialize, Deserialize)]
    chart Lamp { state Lit { after 1h => Dark; } state Dark {} }

    #[derive(Clone, Reflect, Serialize, Deserialize)]
    chart Door { events DoorEvent { Push(Entity) } state Shut { on Push => Open; } state Open {} }
}

/// A hand-written component.
#[derive(Clone, Default, Reflect, Serialize, Deserialize)]
struct Leash {
    owner: Option<Entity>,
}

impl Machine for Leash {
    type Event = Event;
    type Data = Self;
    fn data(&self) -> &Self {
        self
    }
    fn data_mut(&mut self) -> &mut Self {
        self
    }
}

impl<C> Step<C> for Leash {}

variants! {
    #[derive(Clone, Reflect, Serialize, Deserialize)]
    npc Hound {
        context Cx<'_>;
        events Event;
        given { master: Entity; }
        params { bark: u8 in 3..=3; }
        components { brain: Brain; rest: Rest; leash: Leash { owner: Some(master) }; }
    }
}

fn step(mut hounds: Stage<Hound, &Number>, mut beds: ResMut<Beds>) {
    hounds.step_by_key(
        |number| number.0,
        |number, turn| turn.play(&mut Cx { me: number.0, beds: &mut beds.0 }),
    );
}

#[derive(Resource)]
struct IsEchoing(bool);

fn app() -> App {
    let hounds = WalkonPlugin::<Hound>::new(step).let_sleep().mark::<Chasing>(BrainStateId::Hunting);
    let mut app = App::new();
    app.set_error_handler(|error, _| panic!("{error}"))
        .add_plugins((
            TimePlugin,
            hounds.reflected().with_overview(),
            WalkonPlugin::<Echo>::default().reflected(),
        ))
        .add_plugins((
            WalkonPlugin::<Lamp>::default().reflected(),
            WalkonPlugin::<Door>::default().reflected(),
        ))
        .configure_sets(
            bevy_app::FixedUpdate,
            WalkonSystems::of::<Echo>().after(WalkonSystems::of::<Hound>()).run_if(|is: Res<IsEchoing>| is.0),
        )
        .register_type::<Number>()
        .register_type::<Disabled>()
        .insert_resource(IsEchoing(true))
        .init_resource::<Beds>()
        .insert_resource(Time::<Fixed>::from_duration(Duration::from_millis(100)))
        .insert_resource(TimeUpdateStrategy::FixedTimesteps(1))
        .update();
    app
}

/// What is reported in `frames`, with entities by their numbers. One that is gone is -1.
fn play(app: &mut App, frames: usize) -> Vec<String> {
    let mut lines = Vec::new();
    for frame in 0..frames {
        app.update();
        let emitted: Vec<_> = app.world_mut().resource_mut::<Messages<Emitted<Event>>>().drain().collect();
        let number = |entity| app.world().get::<Number>(entity).map_or(-1, |number| number.0 as i64);
        for Emitted { sender, event, .. } in emitted {
            let Event::Report(what, entities) = event else { continue };
            let numbers: Vec<_> = entities.into_iter().map(number).collect();
            lines.push(format!("{frame}: {} {what} {numbers:?}", number(sender)));
        }
    }
    lines
}

/// In the middle of everything: hound 1 is stunned, hound 2 is disabled, and hound 3 is slow and is to go.
fn busy_world() -> (App, [Entity; 9]) {
    let mut app = app();
    let world = app.world_mut();
    let all @ [master, one, two, three, prey, bed, other, echo, door] =
        std::array::from_fn(|number| world.spawn(Number(number as u64)).id());
    world.resource_mut::<Beds>().0.add(bed, 1);
    for (index, hound) in (0..).zip([one, two, three]) {
        world
            .entity_mut(hound)
            .insert(Actor::new(Hound::given(HoundGiven { master }).spawn(1, index).unwrap()));
    }
    world.entity_mut(three).insert(Pace::FULL.scaled(1, 2));
    world.entity_mut(echo).insert((Actor::new(Echo::new()), Actor::new(Lamp::new())));
    world.entity_mut(door).insert(Actor::new(Door::new()));
    world.broadcast(Event::Seen(prey));
    play(&mut app, 3);

    let world = app.world_mut();
    world.insert_resource(IsEchoing(false));
    world.entity_mut(two).insert(Disabled);
    world.dispatch(one, Event::Stun);
    world.dispatch(one, Event::Order { targets: vec![other, master] });
    world.dispatch(two, Event::Remind(bed));
    world.broadcast(Event::Remind(other));
    play(&mut app, 4);

    let world = app.world_mut();
    world.insert_resource(IsEchoing(true));
    world.dispatch(one, Event::Remind(master));
    world.dispatch(door, DoorEvent::Push(master));
    world.commands().entity(three).stop_and_despawn::<Hound>();
    world.flush();
    (app, all)
}

fn save(app: &mut App) -> String {
    let entities: Vec<_> = app
        .world_mut()
        .query_filtered::<Entity, (With<Number>, Allow<Disabled>)>()
        .iter(app.world())
        .collect();
    let registry = app.world().resource::<AppTypeRegistry>().read();
    let builder = DynamicWorldBuilder::from_world(app.world(), &registry).deny_component::<Overview<Hound>>();
    let builder =
        builder.deny_all_resources().allow_resource::<Inbox<Event>>().allow_resource::<Inbox<DoorEvent>>();
    builder.extract_entities(entities.into_iter()).extract_resources().build().serialize(&registry).unwrap()
}

struct NoAssets;

impl bevy_asset::LoadFromPath for NoAssets {
    fn load_from_path_erased(
        &mut self,
        _: std::any::TypeId,
        _: bevy_asset::AssetPath<'static>,
    ) -> bevy_asset::UntypedHandle {
        unreachable!("the worlds here hold no handle")
    }
}

fn read(app: &App, text: &str) -> Result<DynamicWorld, ron::Error> {
    let type_registry = &app.world().resource::<AppTypeRegistry>().read();
    WorldDeserializer { type_registry, load_from_path: &mut NoAssets }
        .deserialize(&mut ron::Deserializer::from_str(text)?)
}

fn numbered(app: &mut App, wanted: u64) -> Entity {
    let mut numbers = app.world_mut().query_filtered::<(Entity, &Number), Allow<Disabled>>();
    numbers.iter(app.world()).find(|(_, number)| number.0 == wanted).unwrap().0
}

/// Loads into a world whose entities have other ids.
fn load(text: &str) -> App {
    let mut app = app();
    (0..40).for_each(|_| _ = app.world_mut().spawn_empty());
    read(&app, text).unwrap().write_to_world(app.world_mut(), &mut EntityHashMap::new()).unwrap();
    let (hound, bed) = (numbered(&mut app, 1), numbered(&mut app, 5));
    let mut beds = Pool::from_iter([(bed, 1)]);
    assert!(
        app.world_mut().get_mut::<Actor<Hound>>(hound).unwrap().reclaim(&mut Cx { me: 1, beds: &mut beds })
    );
    app.insert_resource(Beds(beds));
    app
}

fn rest_of(app: &mut App) -> Vec<String> {
    let (mut lines, two) = (play(app, 25), numbered(app, 2));
    app.world_mut().entity_mut(two).remove::<Disabled>();
    lines.extend(play(app, 1));
    lines
}

const REST: [&str; 9] = [
    "0: 1 reminded [0]",
    "0: -1 hunted [4, 4, 4, 4]",
    "0: 7 echoed [6]",
    "5: 1 ordered [6, 0]",
    "12: 1 followed [4]",
    "12: 1 hunted [4, 4, 4, 4]",
    "12: 1 reminded [4]",
    "12: 1 slept [5]",
    "0: 2 reminded [5]",
];

#[test]
fn a_saved_world_goes_on_the_same_under_new_ids() {
    let (mut original, [_, _, _, slow, ..]) = busy_world();
    let text = save(&mut original);
    let mut loaded = load(&text);

    let [master, one, door] = [0, 1, 8].map(|number| numbered(&mut loaded, number));
    let hound = loaded.world().get::<Actor<Hound>>(one).unwrap();
    assert_eq!((hound.params().master, hound.leash().owner), (master, Some(master)));
    let waiting: Vec<_> = loaded.world().resource::<Inbox<DoorEvent>>().iter().collect();
    assert!(matches!(waiting[..], [(Some(to), DoorEvent::Push(by))] if (to, *by) == (door, master)));
    let pace = |app: &App, hound| {
        (app.world().get::<Pace>(hound).copied(), app.world().get::<Actor<Hound>>(hound).unwrap().pacer())
    };
    let [two, three] = [2, 3].map(|number| numbered(&mut loaded, number));
    assert_eq!(pace(&loaded, three), pace(&original, slow));
    assert!(loaded.world().get::<Chasing>(two).is_some());

    assert_eq!(rest_of(&mut original), REST);
    assert_eq!(rest_of(&mut loaded), REST);
}

#[test]
fn a_world_of_format_1_opens() {
    assert_eq!(rest_of(&mut load(include_str!("../fixtures/world-1.ron"))), REST);
}

#[test]
fn a_later_format_is_refused() {
    let text = include_str!("../fixtures/world-1.ron").replace("format: 1,", "format: 2,");
    let error = read(&app(), &text).err().unwrap().to_string();
    assert!(error.contains("this save has format 2, and this bevy_walkon reads format 1"), "{error}");
}

#[test]
fn map_entities_reaches_an_actor_and_an_inbox() {
    let (app, [master, one, _, _, prey, ..]) = busy_world();
    let mut hound = app.world().get::<Actor<Hound>>(one).unwrap().clone();
    hound.map_entities(&mut (prey, master));
    assert_eq!(Vec::from_iter(hound.brain().data().memory.grudges.clone()), [(master, (1, Some(master)))]);

    let mut inbox = app.world().resource::<Inbox<Event>>().clone();
    inbox.map_entities(&mut EntityHashMap::from_iter([(one, prey), (master, one)]));
    assert_eq!(inbox.iter().last(), Some((Some(prey), &Event::Remind(one))));
}

#[test]
fn an_inspector_finds_states_and_data_by_reflection() {
    let (app, [master, one, _, _, prey, bed, ..]) = busy_world();
    let registry = app.world().resource::<AppTypeRegistry>().read();
    let component =
        registry.get_with_short_type_path("Overview<Hound>").unwrap().data::<ReflectComponent>().unwrap();
    let ReflectRef::Struct(fields) = component.reflect(app.world().entity(one)).unwrap().reflect_ref() else {
        panic!()
    };

    let states: &Vec<String> = fields.field("states").unwrap().try_downcast_ref().unwrap();
    assert_eq!(states, &["brain.Stunned", "rest.Asleep"]);
    let data: &Vec<(String, String)> = fields.field("data").unwrap().try_downcast_ref().unwrap();
    let names: Vec<_> = data.iter().map(|(name, _)| name).collect();
    assert_eq!(
        names,
        [
            "master",
            "bark",
            "brain.memory",
            "brain.Hunting.prey",
            "brain.Hunting.first",
            "brain.Closing.leader",
            "brain.deferred",
            "brain.sent",
            "rest.Asleep.bed",
            "leash",
        ]
    );
    let values = [0, 1, 3, 8].map(|index| data[index].1.clone());
    assert_eq!(values, [master.to_string(), "3".into(), prey.to_string(), bed.to_string()]);
}
