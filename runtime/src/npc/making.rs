//! The two ways in which a spawn constructs a component. They are traits so that a compile error can suggest the fix.

/// A component that is written without brackets.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be made without values",
    label = "has no `Default`",
    note = "give a chart its parameters in round brackets, as in `{Self}(name: value)`",
    note = "give a hand-written component a `Default`"
)]
pub trait Plain: Sized {
    /// Returns the component's `Default`.
    fn make() -> Self;
}

#[diagnostic::do_not_recommend]
impl<T: Default> Plain for T {
    #[inline]
    fn make() -> Self {
        T::default()
    }
}

/// A chart that has parameters.
#[diagnostic::on_unimplemented(
    message = "`{Self}` has no parameters",
    label = "is given values in round brackets",
    note = "set its data in braces, as in `{Self} {{ name: value }}`"
)]
pub trait Parameterised {
    /// A struct with a field for each parameter.
    type Parameters;

    /// Generated code names this constant to assert that the trait is implemented.
    const REQUIRED: () = ();

    /// Calls the chart's `new`.
    fn from_parameters(given: Self::Parameters) -> Self;
}
