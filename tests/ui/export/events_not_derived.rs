#[derive(walkon_export::Plain)]
#[repr(C)]
pub struct Senses {
    distance: f32,
}

walkon::statechart! {
    #[derive(serde::Serialize, serde::Deserialize)]
    chart Dog { events Event { Bark } state Dozing { on Bark => Dozing; } }
}

walkon_export::export! {
    chart Dog { senses Senses; }
}

fn main() {}
