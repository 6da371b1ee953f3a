walkon::fuzzy! {
    rules Morale {
        let caution: f32;
        input enemy { near: falling(10, self.cuation), far: rising("10", 30) }
    }
}

fn main() {
    let _ = Morale::default().infer(MoraleInputs { enemy: true });
}
