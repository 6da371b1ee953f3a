#[derive(walkon_export::Events)]
enum Event {
    Lost,
    Path { steps: Vec<u8> },
}

fn main() {}
