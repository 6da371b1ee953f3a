use walkon::prelude::*;

variants! {
    npc Guard {
        params {
            weight: f32 in 90.0..=60.0;
            height: f32 in 1.5..;
            brave: bool = chance(2);
        }
        #[weight(-1)] variant Scout { set hieght = 1.6; }
    }
}

fn main() {
    let _ = Guard::spawn(1, 2).map(|guard| guard.params().weight);
}
