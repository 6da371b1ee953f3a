//! Small neural networks for guards to ask.
//!
//! `walkon-lab train` learns a [`Network`] from recorded decisions and writes it to a file. A game
//! embeds the file with [`include_network!`](crate::include_network), or loads it with
//! [`Network::from_bytes`]. `docs/neural.md` has the whole path.
//!
//! ```
//! use walkon::neural::Network;
//!
//! // One hidden neuron, which fires when the first input is the greater.
//! let stronger = Network::<2, 1, 1>::from_weights(&[4.0, -4.0, 0.0, 8.0, -4.0])?;
//! assert_eq!(stronger.decide([0.9, 0.2]), Ok(true));
//! assert!(stronger.decide([f32::NAN, 0.2]).is_err());
//! # Ok::<(), walkon::neural::NetworkError>(())
//! ```

mod checksum;
mod error;
mod file;
mod layer;
mod load;
mod network;
#[cfg(feature = "serde")]
mod save;
mod shape;
#[cfg(feature = "alloc")]
mod write;

pub use error::{InputError, NetworkError, NetworkErrorKind};
pub use file::NetworkFile;
pub use network::Network;
pub use shape::Shape;
