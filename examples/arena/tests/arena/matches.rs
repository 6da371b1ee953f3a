//! Whole matches, by the thousand. At full size, `--nocapture` prints the figures in the arena's `docs/ai.md`.

use arena::ai::strategy::VeteranStateId;
use arena::ai::{Tank, Variation, default_genes, default_tank};
use arena::game::{Driver, Match};
use arena::world::{Controls, Map, Tile, Vec2, Vehicle, rules};
use walkon::Gene;
use walkon::prelude::*;
use walkon::wiring::Wiring;

use crate::size::sized;

/// Two varied tanks, or in every tenth match three or four.
fn varied_match(seed: u64) -> Match {
    let count = if seed.is_multiple_of(10) { 3 + (seed / 10 % 2) as usize } else { 2 };
    let drivers = Tank::population(seed).take(count).map(|tank| tank.unwrap().into()).collect();
    Match::new(Map::generate(seed), drivers).unwrap()
}

/// Whether `driver` beats `rival`. They change sides from one seed to the next.
fn wins(seed: u64, driver: Driver, rival: Driver) -> bool {
    let side = (seed % 2) as usize;
    let drivers = if side == 0 { vec![driver, rival] } else { vec![rival, driver] };
    Match::new(Map::generate(seed), drivers).unwrap().run().unwrap().winner == Some(side)
}

#[derive(Debug, PartialEq)]
enum Stuck {
    /// For 10 s it stayed within a tile of one spot, fired nothing, and gained neither fuel nor repair.
    Idle,
    /// For 3 s it had the throttle open and stayed within a quarter of a tile of one spot.
    Jammed,
}

/// Judges a tank by what it does in the world, whatever its AI believes.
struct Watchdog {
    last: Vehicle,
    idle_since: (u32, Vec2),
    jammed_since: (u32, Vec2),
}

impl Watchdog {
    fn new(tank: &Vehicle) -> Self {
        Self { last: tank.clone(), idle_since: (0, tank.position), jammed_since: (0, tank.position) }
    }

    fn check(&mut self, now: u32, tank: &Vehicle) -> Option<Stuck> {
        let is_busy = tank.stats.shots > self.last.stats.shots
            || tank.fuel > self.last.fuel
            || tank.damage < self.last.damage;
        if is_busy || tank.position.distance(self.idle_since.1) > 1.0 {
            self.idle_since = (now, tank.position);
        }
        if tank.controls.throttle == 0.0 || tank.position.distance(self.jammed_since.1) > 0.25 {
            self.jammed_since = (now, tank.position);
        }
        self.last = tank.clone();
        let lasted =
            |(since, _), seconds| tank.is_alive() && now - since >= seconds * rules::TICKS_PER_SECOND;
        lasted(self.jammed_since, 3)
            .then_some(Stuck::Jammed)
            .or(lasted(self.idle_since, 10).then_some(Stuck::Idle))
    }
}

/// Plays to the end, or to the tick at which a tank is stuck.
fn find_stuck(game: &mut Match) -> Option<(u32, usize, Stuck)> {
    let mut watchdogs: Vec<_> = game.world().tanks().iter().map(Watchdog::new).collect();
    while !game.is_over() {
        game.step().unwrap();
        let now = game.world().ticks();
        for (index, (watchdog, tank)) in watchdogs.iter_mut().zip(game.world().tanks()).enumerate() {
            if let Some(stuck) = watchdog.check(now, tank) {
                return Some((now, index, stuck));
            }
        }
    }
    None
}

#[test]
fn varied_matches_have_no_error_and_no_stuck_tank_and_mostly_a_winner() {
    let (mut won, mut ticks, mut stuck) = (0, 0, Vec::new());
    let matches: u32 = sized(100, 1000);
    for seed in 0..u64::from(matches) {
        let mut game = varied_match(seed);
        stuck.extend(find_stuck(&mut game).map(|stuck| (seed, stuck)));
        won += u32::from(game.outcome().winner.is_some());
        ticks += game.outcome().ticks;
    }
    println!("{won} of {matches} matches had a winner; the mean length was {} ticks", ticks / matches);
    assert_eq!(stuck, []);
    assert!(won >= matches * 8 / 10);
}

#[test]
fn the_watchdog_finds_an_idle_tank() {
    let mut game = Match::new(Map::empty(), vec![Driver::Manual, Driver::Manual]).unwrap();
    game.controls(0).unwrap().fire = true;
    game.controls(0).unwrap().turret_turn = 1.0;
    assert_eq!(find_stuck(&mut game), Some((300, 1, Stuck::Idle)));
}

#[test]
fn the_watchdog_finds_a_tank_that_pushes_at_a_wall_while_it_fires() {
    let mut game = Match::new(Map::empty(), vec![Driver::Manual, Driver::Manual]).unwrap();
    (game.tanks_mut()[0].position, game.tanks_mut()[0].heading) = (Vec2::new(30.5, 3.5), 0.0);
    *game.controls(0).unwrap() = Controls { throttle: 1.0, fire: true, ..Controls::default() };
    assert_eq!(find_stuck(&mut game), Some((90, 0, Stuck::Jammed)));
}

#[test]
fn the_watchdog_finds_an_ai_that_is_walled_in() {
    let mut map = Map::empty();
    for (first, last) in [((2, 2), (4, 2)), ((2, 4), (4, 4)), ((2, 3), (2, 3)), ((4, 3), (4, 3))] {
        map.walls.fill(Tile::from(first), Tile::from(last));
    }
    let mut game = Match::new(map, vec![default_tank(1, 0).into(), default_tank(1, 1).into()]).unwrap();
    assert_eq!(find_stuck(&mut game), Some((300, 0, Stuck::Idle)));
}

#[test]
fn the_default_tank_beats_the_random_driver() {
    let matches = sized(30, 500);
    let won = (0..matches as u64)
        .filter(|&seed| wins(seed, default_tank(seed, 0).into(), Driver::random(seed)))
        .count();
    println!("the default tank beat the random driver in {won} of {matches} matches");
    assert!(won >= matches * 9 / 10);
}

#[test]
fn the_default_tank_can_be_bettered() {
    let warier = |seed| {
        let mut genes = default_genes(seed, 0);
        for (name, quantile) in
            [("reaction", 0.1), ("nerve", 0.1), ("pace", 0.9), ("attack_planner.covers_retreat", 0.0)]
        {
            *genes.get_mut(name).unwrap() = Gene::new(quantile);
        }
        Tank::from_genes(&genes).unwrap()
    };
    let matches = sized(20, 200);
    let won = (0..matches as u64)
        .filter(|&seed| wins(seed, warier(seed).into(), default_tank(seed, 1).into()))
        .count();
    println!("a tank with four genes changed beat the default one in {won} of {matches} matches");
    assert!(won >= matches * 7 / 10);
}

#[test]
fn a_match_saved_halfway_finishes_the_same() {
    let against_random =
        |seed| Match::new(Map::generate(seed), vec![default_tank(seed, 0).into(), Driver::random(seed)]);
    for mut game in (0..sized(11, 100))
        .map(varied_match)
        .chain((0..sized(2, 10)).map(|seed| against_random(seed).unwrap()))
    {
        let mut undisturbed = game.clone();
        for _ in 0..undisturbed.run().unwrap().ticks / 2 {
            game.step().unwrap();
        }
        let mut loaded = Match::load(&game.save()).unwrap();
        loaded.run().unwrap();
        assert_eq!(loaded.save(), undisturbed.save());
    }
}

const FIXTURE: &str = include_str!("../fixtures/match-1.json");

#[test]
fn a_save_of_the_first_format_plays_on() {
    let mut game = Match::load(FIXTURE).unwrap();
    assert_eq!(game.world().ticks(), 300);
    assert!(matches!(game.drivers(), [Driver::Ai(_), Driver::Ai(_), Driver::Random(_), Driver::Manual]));
    assert!(game.drivers()[0].ai().unwrap().is_in(VeteranStateId::Attacking));

    let shots_before = game.outcome().tanks[0].stats.shots;
    assert!(game.run().unwrap().tanks[0].stats.shots > shots_before);
}

#[test]
fn a_bad_save_is_refused_with_the_reason() {
    let reason = |json: &str| Match::load(json).unwrap_err().to_string();
    let newer = reason(&FIXTURE.replacen(r#""format":1"#, r#""format":2"#, 1));
    assert!(
        newer.starts_with("cannot load the match: the save has format 2, and this arena reads only format 1")
    );
    assert_eq!(
        reason(&FIXTURE.replace(r#","Manual""#, "")),
        "cannot load the match: it has 4 tanks and 3 drivers"
    );
    assert!(reason(&FIXTURE[..FIXTURE.len() / 2]).contains("EOF while parsing"));
}

#[test]
fn every_event_has_a_sender_and_a_listener_in_every_tank() {
    let wiring = Wiring::of::<Tank>();
    assert!(wiring.gaps().is_empty() && wiring.unknowns().is_empty(), "{wiring}");
}

#[test]
fn a_genes_name_tells_what_it_varies() {
    for gene in Tank::GENES {
        let by_name = match gene.name().split_once('.') {
            None => Variation::Parameter,
            Some((_, rest)) if rest.starts_with(char::is_uppercase) => Variation::Component,
            Some(_) => Variation::Edit,
        };
        assert_eq!(Variation::of(gene), by_name, "{}", gene.name());
    }
}

#[test]
fn holding_a_variation_leaves_the_others_alone() {
    let (drawn, default) = (Tank::genes(7, 0).unwrap(), default_genes(8, 1));
    for variation in Variation::ALL {
        let mut held = drawn.clone();
        variation.hold(&mut held);
        for (info, gene) in held.iter() {
            let source = if Variation::of(info) == variation { &default } else { &drawn };
            assert_eq!(Some(gene), source.get(info.name()));
        }
    }
}
