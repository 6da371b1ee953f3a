walkon::fuzzy! {
    rules Morale {
        input enemy { near: falling(10, 30), far: rising(10, 30) }
        output action in 0..=1 { retreat: falling(0, 1), attack: rising(0, 1) }
        output stance in 0..=1 { attack: rising(0, 1) }
        if enemy is far then attack;
        if enemy is near then very retreat;
        if enemy is near && enemy is far then retreat;
        if enemy is near and then retreat;
        if enemy is near then retreat
        if enemy is far then stance is attack;
    }
}

fn main() {
    let _ = Morale::default().infer(MoraleInputs { enemy: 1.0 });
}
