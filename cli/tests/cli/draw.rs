//! What is drawn from source is what the compiled types draw.

use heist::charts::{guard, townie};
use walkon::prelude::*;

use crate::support::{repository, run};

fn draw(package: &str, arguments: &str) -> String {
    run(repository(), &format!("draw -p {package} {arguments}"), "").quiet()
}

#[test]
fn a_chart_with_tasks_and_sub_charts_is_drawn_in_each_format() {
    let diagram = townie::Life::diagram();
    assert_eq!(draw("heist", "Life"), diagram.mermaid().to_string());
    assert_eq!(draw("heist", "Life --format dot"), diagram.dot().to_string());
    assert_eq!(draw("heist", "Life --format plantuml"), diagram.plantuml().to_string());
    assert_eq!(draw("heist", "Life --format scxml"), diagram.scxml().to_string());
}

#[test]
fn an_npc_is_drawn_with_the_events_between_its_components() {
    assert_eq!(draw("heist", "Guard"), guard::Guard::diagram().mermaid().to_string());
    assert_eq!(draw("arena", "Tank --format dot"), arena::ai::Tank::diagram().dot().to_string());
}

#[test]
fn the_page_is_the_inspectors() {
    let page = walkon_inspector::Inspector::of_npc::<guard::Guard>().to_html().unwrap();
    assert!(draw("heist", "Guard --format html") == page);
}
