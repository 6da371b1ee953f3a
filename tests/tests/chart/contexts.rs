//! The types that a chart can run in.

use core::fmt::Write;

use walkon::prelude::*;

struct Query<'w, 's>(&'w mut u32, &'s u32);

struct World<'a, 'w, 's> {
    query: &'a mut Query<'w, 's>,
}

statechart! {
    chart Borrowing {
        context world: World<'_, '_, '_>;
        state A { when *world.query.0 < 10 => { *world.query.0 += world.query.1; } }
    }
    chart Bounded { context out: impl Write + Default; entry { out.write_str("impl").unwrap(); } }
    chart Dynamic { context out: dyn Write; entry { out.write_str("dyn").unwrap(); } }
    chart Slice { context cells: [u8]; entry { cells.reverse(); } }
    chart Tuple { context pair: (&mut u32, &str); entry { *pair.0 = pair.1.parse().unwrap(); } }
    chart Free { let starts: u8 = 0; entry { self.starts += 1; } }
}

#[test]
fn a_context_may_have_three_lifetimes() {
    let mut total = 0;
    let query = &mut Query(&mut total, &4);
    Borrowing::new().start(&mut World { query }).unwrap();
    assert_eq!(total, 12);
}

#[test]
fn a_context_may_be_a_bound_or_a_borrowing_trait_object() {
    let mut text = String::new();
    Bounded::new().start(&mut text).unwrap();
    Dynamic::new().start(&mut &mut text as &mut dyn Write).unwrap();
    assert_eq!(text, "impldyn");
}

#[test]
fn a_context_may_be_a_slice_or_a_tuple_of_references() {
    let (mut cells, mut number) = ([1, 2], 0);
    Slice::new().start(&mut cells[..]).unwrap();
    Tuple::new().start(&mut (&mut number, "7")).unwrap();
    assert_eq!((cells, number), ([2, 1], 7));
}

#[test]
fn without_a_context_line_any_context_fits() {
    let mut chart = Free::new();
    chart.start(&mut ()).unwrap();
    chart.start(&mut [1u8][..]).unwrap();
    assert_eq!(chart.data().starts, 1);
}
