//! From a checked file to a network of one type.

use super::error::say;
use super::file::{Reader, attempt};
use super::layer::Layer;
use super::{Network, NetworkError, NetworkErrorKind, NetworkFile};

/// Embeds a network file, as a constant [`Network`](crate::neural::Network).
///
/// The path is relative to the source file, as for `include_bytes!`. The names are those of the
/// inputs and outputs, in the order that the game uses. A file that is damaged, or has another
/// shape or other names, is a compile error.
///
/// ```ignore
/// const DUEL: Network<2, 8, 1> =
///     walkon::include_network!("duel.network", ["health", "enemy_health"], ["won"]);
/// ```
#[macro_export]
macro_rules! include_network {
    ($path:expr, $inputs:expr, $outputs:expr $(,)?) => {
        const {
            let bytes = ::core::include_bytes!($path);
            match $crate::neural::Network::from_bytes(bytes, $inputs, $outputs) {
                ::core::result::Result::Ok(network) => network,
                ::core::result::Result::Err(error) => ::core::panic!("{}", error.message()),
            }
        }
    };
}

impl<const I: usize, const H: usize, const O: usize, const X: usize> Network<I, H, O, X> {
    /// Loads a network file, and checks that its inputs and outputs have these names, in this order.
    ///
    /// # Errors
    /// As [`NetworkFile::parse`], and if the shape or a name differs.
    pub const fn from_bytes(
        bytes: &[u8],
        inputs: [&str; I],
        outputs: [&str; O],
    ) -> Result<Self, NetworkError> {
        let file = attempt!(NetworkFile::parse(bytes));
        let network = attempt!(Self::from_file(&file));
        let mut names = file.names;
        attempt!(expect_names(&mut names, "input", &inputs));
        attempt!(expect_names(&mut names, "output", &outputs));
        Ok(network)
    }

    /// The network in `file`, whatever its inputs and outputs are called.
    ///
    /// # Errors
    /// If the shape differs.
    pub const fn from_file(file: &NetworkFile<'_>) -> Result<Self, NetworkError> {
        if !file.shape().is(Self::SHAPE) {
            return Err(NetworkError::wrong_shape(file.shape(), Self::SHAPE));
        }
        let (mut network, mut numbers) = (Self::ZERO, file.numbers);
        attempt!(fill(&mut numbers, &mut network.means));
        attempt!(fill(&mut numbers, &mut network.deviations));
        attempt!(fill_layer(&mut numbers, &mut network.first));
        let mut extra = network.extra.as_mut_slice();
        while let [layer, rest @ ..] = extra {
            attempt!(fill_layer(&mut numbers, layer));
            extra = rest;
        }
        attempt!(fill_layer(&mut numbers, &mut network.last));
        Ok(network)
    }
}

const fn fill(numbers: &mut Reader<'_>, mut places: &mut [f32]) -> Result<(), NetworkError> {
    while let [place, rest @ ..] = places {
        *place = f32::from_bits(attempt!(numbers.word()));
        places = rest;
    }
    Ok(())
}

const fn fill_layer<const FROM: usize, const TO: usize>(
    numbers: &mut Reader<'_>,
    layer: &mut Layer<FROM, TO>,
) -> Result<(), NetworkError> {
    let mut neurons = layer.0.as_mut_slice();
    while let [neuron, rest @ ..] = neurons {
        attempt!(fill(numbers, &mut neuron.weights));
        neuron.bias = f32::from_bits(attempt!(numbers.word()));
        neurons = rest;
    }
    Ok(())
}

const fn expect_names(names: &mut Reader<'_>, side: &str, expected: &[&str]) -> Result<(), NetworkError> {
    let mut index = 0;
    while index < expected.len() {
        let found = attempt!(names.name());
        if !same(found.as_bytes(), expected[index].as_bytes()) {
            let message = say("the file's ").text(side).text(" at index ").number(index);
            let message = message.text(" is ").name(found).text(", not ").name(expected[index]);
            return Err(message.error(NetworkErrorKind::WrongName));
        }
        index += 1;
    }
    Ok(())
}

const fn same(mut left: &[u8], mut right: &[u8]) -> bool {
    while let ([a, left_rest @ ..], [b, right_rest @ ..]) = (left, right)
        && *a == *b
    {
        (left, right) = (left_rest, right_rest);
    }
    left.is_empty() && right.is_empty()
}
