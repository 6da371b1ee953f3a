pub struct Home;

const FEW: usize = 2;

walkon::variants! {
    npc Uncloned { given { home: Home; } }
    npc Mistyped { params { name: u8 from ["Ada", "Bo"]; } }
    npc NoList { params { name: u8 from FEW; } }
    npc Default { given { level: u8 = "high"; } }
    npc Count { #[count(3..=FEW)] variant Smith {} }
}

fn main() {}
