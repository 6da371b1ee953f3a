walkon::variants! {
    npc Guard {
        params {
            sight f32 in 1.0..=9.0;
            hearing: f32 = sight.sqrt();
            name: String = "Ann".into();
            title: String = name;
            nickname: String = one_of { same: 1 => name, none: 1 => Default::default() };
            patience: core::time::Duration in 1s..=2s.max(3s);
        }
        require hearing > 1.0;
    }
}

fn main() {
    let _ = Guard::spawn(1, 0);
}
