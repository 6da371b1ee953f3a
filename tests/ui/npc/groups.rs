walkon::statechart! { chart Life { let name: u8; state Alive {} } }

walkon::variants! {
    npc Drawn { given { level: u8 in 1..=3; } }
    npc Untyped { given { level = 1; } }
    npc Dependent { given { level: u8 = age; } params { age: u8 = 3; } }
    npc Lucky { given { lucky: bool = chance(0.5); } }
    npc Twice { given { level: u8; } params { level: u8 = 1; } }
    npc Set { given { level: u8; } variant Boss { set level = 9; } }
    npc Hidden { given { level: u8; } components { given: Life; } }

    npc Empty { params { name: u8 from []; } }
    npc Skewed { params { name: u8 from [1, 2] ~ log_uniform; } }
    npc Range { params { name: u8 in 1..=9 unique; } }
    npc Field { components { life: Life { name from [1, 2] }; } }

    npc Share { #[count(0.5)] variant Half {} }
    npc Backwards { #[count(4..=2)] variant Smith {} }
    npc Open { #[count(2..)] variant Smith {} }
    npc Computed { given { size: usize; } #[count(size)] variant Smith {} }

    npc Unknown { components { life: Life; } ends with live; }
    npc Both { components { life: Life; soul: Life; } ends with life, soul; }
    npc Again { components { life: Life; } ends with life; ends with life; }
    npc Terse { components { life: Life; } ends life; }
}

fn main() {}
