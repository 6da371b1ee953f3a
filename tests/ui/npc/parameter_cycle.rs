use walkon::prelude::*;

variants! {
    npc Guard {
        params {
            weight: f32 in 60.0..=speed;
            speed: f32 = 100.0 - armour;
            armour: f32 = weight * 0.4;
        }
        variant Regular {}
        variant Scout {}
    }
}

fn main() {
    let _ = Guard::spawn(1, 2).map(|guard| guard.params().weight);
}
