walkon::fuzzy! {
    rules Morale {
        input enemy {
            near: triangle(0, 20, 10),
            mid: triangel(0, 1, 2),
            far: rising(10),
            near: singleton(1)
            gone: singleton(2),
        }
        output action { attack: rising(0, 1) }
        output speed in 5..=1 { slow: falling(0, 1) }
        output gear in 0..=9 { first: singleton(1), rest: rising(2, 3) }
        if enemy is mid or enemy is gone then attack;
    }
}

fn main() {
    let _ = Morale::default().infer(MoraleInputs { enemy: 1.0 });
}
