//! There is no global allocator, so this fails to build if anything links `alloc`.

use core::hint::{black_box, spin_loop};

/// The linker keeps only what this reaches, and `black_box` keeps that from being optimised away.
#[unsafe(no_mangle)]
extern "C" fn _start() -> ! {
    loop {
        black_box(consumer_portable::spawn_hash(black_box(2026)));
        black_box(consumer_portable::run_hash(black_box(2026)));
        black_box(consumer_portable::steer_hash(black_box(2026)));
        black_box(consumer_portable::decide_hash(black_box(2026)));
    }
}

#[panic_handler]
fn halt(_: &core::panic::PanicInfo) -> ! {
    loop {
        spin_loop();
    }
}
