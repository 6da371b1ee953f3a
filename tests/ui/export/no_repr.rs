#[derive(walkon_export::Plain)]
struct Senses {
    distance: f32,
}

fn main() {}
