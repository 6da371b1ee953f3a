walkon_export::export! {
    npc Dog { params { age } }
}

fn main() {}
