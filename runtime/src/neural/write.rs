//! Writing a network file.

use alloc::vec::Vec;

use super::checksum::crc32;
use super::error::say;
use super::file::{MAGIC, VERSION};
use super::{Network, NetworkError, NetworkErrorKind, NetworkFile, Shape};

impl NetworkFile<'_> {
    /// The file of a network whose shape is known only at run time.
    ///
    /// `names` are the inputs' and then the outputs'. `numbers` are the means, the deviations and
    /// then the [weights](Network::weights).
    ///
    /// # Errors
    /// If a count does not fit `shape`, a name is over 255 bytes, or a number would not load.
    pub fn encode(shape: Shape, names: &[&str], numbers: &[f32]) -> Result<Vec<u8>, NetworkError> {
        let counts = [
            ("names", names.len(), shape.inputs.saturating_add(shape.outputs)),
            ("numbers", numbers.len(), shape.weights().saturating_add(shape.inputs.saturating_mul(2))),
        ];
        if let Some((what, found, needed)) = counts.into_iter().find(|count| count.1 != count.2) {
            return Err(NetworkError::wrong_count(shape, what, found, needed));
        }
        let mut body = Vec::new();
        for size in [shape.inputs, shape.hidden, shape.outputs, shape.extra_layers] {
            body.extend(word(size)?);
        }
        for name in names {
            body.push(u8::try_from(name.len()).map_err(|_| {
                let message = say("the name ").name(name).text(" is over 255 bytes long");
                message.error(NetworkErrorKind::WrongName)
            })?);
            body.extend(name.bytes());
        }
        body.extend(numbers.iter().flat_map(|number| number.to_le_bytes()));

        // The version, the length itself and the checksum are a word each.
        let length = word(MAGIC.len() + body.len() + 3 * size_of::<u32>())?;
        let mut bytes = [&MAGIC[..], &VERSION.to_le_bytes(), &length, &body].concat();
        bytes.extend(crc32(&bytes).to_le_bytes());
        NetworkFile::parse(&bytes)?;
        Ok(bytes)
    }
}

impl<const I: usize, const H: usize, const O: usize, const X: usize> Network<I, H, O, X> {
    /// The file that [`from_bytes`](Self::from_bytes) loads, given the same names.
    ///
    /// # Errors
    /// If a name is over 255 bytes.
    pub fn to_bytes(&self, inputs: [&str; I], outputs: [&str; O]) -> Result<Vec<u8>, NetworkError> {
        let numbers = self.means.into_iter().chain(self.deviations).chain(self.weights());
        let names = [&inputs[..], &outputs].concat();
        NetworkFile::encode(Self::SHAPE, &names, &numbers.collect::<Vec<_>>())
    }
}

fn word(size: usize) -> Result<[u8; 4], NetworkError> {
    let too_large = |_| say("a network file holds at most 4 GiB").error(NetworkErrorKind::WrongShape);
    u32::try_from(size).map(u32::to_le_bytes).map_err(too_large)
}
