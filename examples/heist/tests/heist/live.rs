#[expect(dead_code, reason = "the link's own tests use the rest")]
#[path = "../../../../live/tests/link/workbench.rs"]
mod workbench;

use heist::world::{FRAME, Game};
use serde_json::json;
use walkon::Tuning;
use walkon_live::Link;
use workbench::{Workbench, address_file, last, order};

#[test]
fn being_watched_does_not_change_the_night() {
    let (tuning, (_folder, file)) = (Tuning::default(), address_file());
    let [mut plain, mut watched] = [(); 2].map(|()| Game::new(1, 40, &tuning).unwrap());
    let link = Link::at(&file);
    watched.link(&link, &tuning);
    let mut page = Workbench::open(&file);
    // A cooldown is never taken, so this has every townie's turns checked and never pauses.
    let name = "Sleeping cooldown 10s on failure";
    page.wish["breakpoints"] = json!([{ "chart": "heist::charts::townie::Life", "name": name, "any": true }]);

    let mut frame = || {
        assert!(link.frame(FRAME));
        assert_eq!(watched.tick().unwrap(), plain.tick().unwrap());
        assert_eq!(watched.serve().unwrap(), []);
        let places =
            |game: &Game| serde_json::to_string(&(&game.town, &game.guards.bodies, &game.townsfolk.bodies));
        assert_eq!(places(&watched).unwrap(), places(&plain).unwrap(), "frame {}", plain.town.frame);
    };
    for round in 0..24 {
        let group = ["guards", "townsfolk"][round % 2];
        let id = (round / 2).to_string();
        let reports = page.ask(&[order(group, json!({ "do": "watch", "id": id }))], &mut frame);
        assert_eq!(last(&reports, "npc")["label"], id);
        (0..50).for_each(|_| frame());
    }
}
