#[derive(walkon_export::Plain)]
#[repr(C)]
pub struct Senses {
    distance: f32,
}

walkon::statechart! {
    #[derive(serde::Serialize, serde::Deserialize)]
    chart Dog { let age: u8; let name: String; state Dozing {} }
}

walkon_export::export! {
    chart Dog { senses Senses; params { age, name } }
}

fn main() {}
