//! Reloads beside pools, crowds, NPCs and other charts.

mod claims {
    use crate::*;
    source!("fighter.rs");

    #[test]
    fn a_removed_state_gives_back_its_place_and_its_line() {
        let (mut tokens, mut fighters) =
            (walkon::Pool::from_iter([((), 1)]), [Fighter::new(), Fighter::new()]);
        let mut tick = |tokens: &mut walkon::Pool<()>| {
            for (me, fighter) in (0..).zip(&mut fighters) {
                fighter.tick(&mut Ring { me, tokens }, seconds(1)).unwrap();
            }
            (
                Vec::from_iter(tokens.holders(&())),
                Vec::from_iter(tokens.waiting()),
                fighters.each_ref().map(active).join(" "),
            )
        };
        assert_eq!(tick(&mut tokens), (vec![0], vec![1], "Attacking Circling".to_owned()));
        save(&[("Attacking", "Striking"), ("state Striking", "#[was(Attacking)] state Striking")]);
        assert_eq!(tick(&mut tokens), (vec![0], vec![1], "Striking Circling".to_owned()));
        save(&[("claim token: () in ring.tokens by ring.me;", "")]);
        assert_eq!(tick(&mut tokens), (vec![], vec![], "Attacking Attacking".to_owned()));
        save(&[]);
        assert_eq!(tick(&mut tokens), (vec![0], vec![1], "Attacking Circling".to_owned()));
    }
}

mod crowds {
    use crate::*;
    source!("family.rs");

    #[test]
    fn sleepers_wake_by_a_timer_that_their_sub_chart_has_gained() {
        let (mut crowd, outcome) =
            (walkon::Crowd::<Crew>::spawn(1, 3).unwrap(), &mut walkon::crowd::Outcome::new());
        let mut tick = |time| {
            crowd.tick(seconds(time), outcome, |_, turn| turn.play(&mut ()));
            Vec::from_iter(crowd.iter().map(|(_, crew)| (active(crew), crew.is_in(GunStateId::Firing))))
        };
        tick(5);
        assert_eq!(tick(60), vec![("Fighting Fighting.Firing".to_owned(), true); 3]);
        let reports = save(&[("state Firing {}", "state Firing { after 2s => Cooling; } state Cooling {}")]);
        assert_eq!(refusals(&reports), [""; 0]);
        assert_eq!(tick(1), vec![("Fighting Fighting.Firing".to_owned(), true); 3]);
        assert_eq!(tick(1), vec![("Fighting Fighting.Cooling".to_owned(), false); 3]);
    }
}

mod copies {
    use crate::*;
    source!("family.rs");

    #[test]
    fn a_sub_charts_ids_find_its_new_copy() {
        let mut tank = Tank::new();
        save(&[("state Driving { after 1s => Fighting; }", "state Driving = Gun { after 9s => Fighting; }")]);
        tank.tick(&mut (), seconds(4)).unwrap();
        assert_eq!(active(&tank), "Driving Driving.Firing");
        assert_eq!(
            [GunStateId::Aiming, GunStateId::Firing].map(|state| Machine::is_in(&tank, state)),
            [false, true]
        );
        assert_eq!(tank.state(), Some(TankState::Driving));
    }
}
