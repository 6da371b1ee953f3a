#[derive(walkon_export::Plain)]
#[repr(C)]
struct Senses {
    distance: f32,
    name: String,
}

fn main() {}
