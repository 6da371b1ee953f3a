//! Changing state data from outside.

use crate::log::Log;
use crate::parameters::{Errands, ErrandsDataMut, Pos};
use crate::support::Event::*;

#[test]
fn arguments_and_a_sub_chart_s_data_change_while_their_state_is_active() {
    let (mut errands, mut log) = (Errands::new(), Log::default());
    assert!(errands.go_data_mut().is_none());
    log.send(&mut errands, Job(5));
    errands.go_data_mut().unwrap().to = Pos(6);
    errands.go_data_2_mut().unwrap().steps = 1;
    assert_eq!((log.send(&mut errands, F), errands.go_data_2().unwrap().steps), ("asked6".into(), 1));
    log.tick(&mut errands, 1000);
    assert!(errands.go_data_mut().is_none());
}

#[test]
fn a_user_s_own_method_or_type_of_that_name_wins() {
    walkon::statechart! {
        chart Tank { state Gun { let shells: u8; } }
        chart Ship<T: Default> { state Hold { let cargo: T; } }
    }

    struct ShipDataMut(u8);

    impl Tank {
        fn gun_data_mut(&mut self) -> ShipDataMut {
            ShipDataMut(self.gun_data().map_or(9, |gun| gun.shells))
        }
    }

    let (mut tank, mut ship) = (Tank::new(), Ship::<u8>::new());
    Log::default().start(&mut tank);
    Log::default().start(&mut ship);
    TankDataMut::gun_data_mut(&mut tank).unwrap().shells = 3;
    ship.hold_data_mut().unwrap().cargo = 4;
    assert_eq!((tank.gun_data_mut().0, ship.hold_data().unwrap().cargo), (3, 4));
}
