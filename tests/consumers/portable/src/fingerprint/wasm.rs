//! The exports that `fingerprint.mjs` calls.

#[unsafe(no_mangle)]
extern "C" fn spawn(seed: u64) -> u64 {
    consumer_portable::spawn_hash(seed)
}

#[unsafe(no_mangle)]
extern "C" fn run(seed: u64) -> u64 {
    consumer_portable::run_hash(seed)
}

#[unsafe(no_mangle)]
extern "C" fn steer(seed: u64) -> u64 {
    consumer_portable::steer_hash(seed)
}

#[unsafe(no_mangle)]
extern "C" fn decide(seed: u64) -> u64 {
    consumer_portable::decide_hash(seed)
}

#[panic_handler]
fn trap(_: &core::panic::PanicInfo) -> ! {
    core::arch::wasm32::unreachable()
}
