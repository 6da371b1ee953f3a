#[derive(walkon_export::Plain)]
#[repr(C)]
pub struct Senses {
    distance: f32,
}

walkon::statechart! {
    #[derive(serde::Serialize)]
    chart Dog { state Dozing {} }
}

walkon_export::export! {
    chart Dog { senses Senses; }
}

fn main() {}
