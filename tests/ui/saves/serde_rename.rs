use walkon::prelude::*;

statechart! {
    chart Boss {
        #[serde(alias = "gold")] let coins: u32;
        #[serde(alias = "Two")] state Second { after 1s => Third; }
        #[serde(rename(serialize = "3"))] state Third {}
    }
}

variants! {
    npc Orc { params { #[serde(rename = "weight")] mass: f32 = 1.0; } }
}

fn main() {}
