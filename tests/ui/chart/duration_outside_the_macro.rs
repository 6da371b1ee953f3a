fn main() {
    let _: std::time::Duration = 5s;
}
