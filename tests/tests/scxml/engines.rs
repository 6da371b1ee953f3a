//! What files that were written for a script engine hold: data, payloads, invocations, outputs and inclusions.

use core::time::Duration;

use serde::{Deserialize, Serialize};
use walkon::prelude::*;

statechart! {
    #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
    chart Till from scxml "tests/scxml/charts/till.scxml" {
        context log: Vec<String>;
        delay_unit s;
        outputs display, thanks;
        event scan(u32);
        event display(u32);
        event thanks(u32);
        event "done.state.paying"(u32);
        event "drawer.left";
        event swipe;
        let total_cents: u32;

        guard "_event.data > 0" on Scan(cents) = *cents > 0;
        guard enough on DoneStatePaying(sum) = *sum == 300;
        action "prices.js" { log.push("loaded".into()); }
        action "totalCents = totalCents + _event.data" on Scan(cents) { self.total_cents += cents; }
        action "beep pitch=high" on event @ _ { log.push(format!("beep for {}", event.name())); }
        action "for line in lines { log expr=line }" { log.push("receipt".into()); }
        action "send eventexpr='drawer.' + side target=#_parent" { emit!(DrawerLeft); }
        value totalCents = self.total_cents;
        value "totalCents * 2" = self.total_cents * 2;
        value "sum: totalCents" = self.total_cents;
        value "totalCents + 'ms'" = Duration::from_millis(self.total_cents.into());
        invoke scale { entry { log.push("+scale".into()); } exit { log.push("-scale".into()); } }
        invoke card = Card;
    }

    #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
    chart Card {
        events TillEvent;
        state Waiting { on Swipe => Read; }
        final Read {}
    }

    #[allow(idle_element)]
    chart House from scxml "tests/scxml/charts/house.scxml";
}

#[test]
fn a_till_rings_up_a_sale_and_can_be_saved_at_any_step() {
    use TillEvent::*;
    let (mut till, mut log, mut heard) = (Till::new(), Vec::new(), Vec::new());
    let mut step = |event: Option<TillEvent>, milliseconds| {
        event.inspect(|event| till.dispatch_with(&mut log, event, &mut heard).unwrap());
        till.tick_with(&mut log, Duration::from_millis(milliseconds), &mut heard).unwrap();
        let loaded: Till = serde_json::from_str(&serde_json::to_string(&till).unwrap()).unwrap();
        assert_eq!(loaded, till);
        let states = Vec::from_iter(till.active().map(TillStateId::name));
        format!("{} {:?} {:?}", states.join(" "), std::mem::take(&mut log), std::mem::take(&mut heard))
    };
    assert_eq!(step(Some(Scan(0)), 0), r#"idle ["loaded"] []"#);
    assert_eq!(step(Some(Scan(100)), 99), r#"adding ["beep for scan", "+scale"] [Display(100)]"#);
    assert_eq!(step(Some(Scan(200)), 299), r#"adding ["-scale", "beep for scan", "+scale"] [Display(300)]"#);
    assert_eq!(step(None, 1), r#"paying printing printing.Waiting ["-scale", "receipt"] [DrawerLeft]"#);
    assert_eq!(step(Some(Swipe), 1999), "idle [] []");
    assert_eq!(step(None, 1), "idle [] [Thanks(600)]");
    assert_eq!(TillEvent::from_name("scan.again"), Scan(0));
}

#[test]
fn included_files_bring_their_states_and_their_initial() {
    let mut house = House::new();
    house.start(&mut ()).unwrap();
    assert!(
        house.active().map(HouseStateId::name).eq(["house", "lamp", "dark", "tap", "dry", "fan", "still"])
    );
    house.dispatch(&mut (), &HouseEvent::Flip).unwrap();
    assert!(
        house.active().map(HouseStateId::name).eq(["house", "lamp", "lit", "tap", "running", "fan", "still"])
    );
}
