walkon::fuzzy! {
    rules Morale {
        input enemy { near: falling(10, 30), far: rising(10, 30) }
        output action in 0..=1 { retreat: falling(0, 1), attack: rising(0, 1) }
        if enmy is far then attack;
        if enemy is very naer then retreat;
        if enemy is far then atack;
        if enemy is far then acton is attack;
        if enemy is far then action is dance;
    }
}

fn main() {
    let _ = Morale::default().infer(MoraleInputs { enemy: 1.0 });
}
