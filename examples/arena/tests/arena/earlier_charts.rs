//! Saves from before the pilots and planners used `select` and `sequence`, in each state that a match can be saved in.

use arena::ai::Event;
use arena::ai::quirks::QuirkyAttackPlanner;
use arena::ai::strategy::{Berserker, Skirmisher, Tactician, Veteran};
use arena::ai::tactics::{Lurker, Roamer, StationPlanner};
use arena::world::{Map, World};
use serde::{Serialize, de::DeserializeOwned};
use serde_json::Value;
use walkon::prelude::*;

/// Each save, after the name of its chart.
fn saves() -> Vec<(String, Value)> {
    serde_json::from_str(include_str!("../fixtures/earlier-charts.json")).unwrap()
}

fn loaded_and_saved<C: Serialize + DeserializeOwned>(save: &Value) -> Value {
    let chart: C = serde_json::from_str(&save.to_string()).unwrap();
    serde_json::from_str(&serde_json::to_string(&chart).unwrap()).unwrap()
}

#[test]
fn they_keep_their_states_data_and_timers() {
    for (chart, old) in saves() {
        let new = match chart.as_str() {
            "Veteran" => loaded_and_saved::<Veteran>(&old),
            "Berserker" => loaded_and_saved::<Berserker>(&old),
            "Skirmisher" => loaded_and_saved::<Skirmisher>(&old),
            "Tactician" => loaded_and_saved::<Tactician>(&old),
            "Roamer" => loaded_and_saved::<Roamer>(&old),
            "Lurker" => loaded_and_saved::<Lurker>(&old),
            "QuirkyAttackPlanner" => loaded_and_saved::<QuirkyAttackPlanner>(&old),
            "StationPlanner" => loaded_and_saved::<StationPlanner>(&old),
            other => panic!("there is no chart {other}"),
        };
        let kept = |save: &Value| {
            let list = |key: &str| save[key].as_array().cloned().unwrap_or_default().into_iter();
            let states: Vec<_> =
                list("active").filter(|name| name != "Fuelled" && name != "Deciding").collect();
            let timers: Vec<_> = list("timers").map(|timer| [timer[0].clone(), timer[3].clone()]).collect();
            (states, timers, ["data", "states", "streams"].map(|key| save[key].clone()))
        };
        assert_eq!(kept(&new), kept(&old), "{chart}");
    }
}

#[test]
fn a_roamer_goes_on_to_its_next_step() {
    let is_travelling =
        |(chart, save): &(String, Value)| chart == "Roamer" && save["active"][1] == "Travelling";
    let (_, save) = saves().into_iter().find(is_travelling).unwrap();
    let mut roamer: Roamer = serde_json::from_str(&save.to_string()).unwrap();
    roamer.dispatch(&mut World::new(Map::empty(), 2).unwrap().body(0), &Event::RouteEnded).unwrap();
    assert!(roamer.active().map(|state| state.name()).eq(["Roaming", "Pausing"]));
}

#[test]
fn a_veteran_chooses_again_once_it_has_refuelled() {
    let is_refuelling =
        |(chart, save): &(String, Value)| chart == "Veteran" && save["active"][0] == "Refuelling";
    let (_, save) = saves().into_iter().find(is_refuelling).unwrap();
    let (mut pilot, mut said) = (serde_json::from_str::<Veteran>(&save.to_string()).unwrap(), Vec::new());
    let news = [Event::Repaired, Event::EnemyLost, Event::FuelFull];
    pilot.dispatch_all_with(&mut (), &news, &mut said).unwrap();
    assert_eq!(said, [Event::Explore]);
}
