//! Training a [`Network`](walkon::neural::Network) on recorded decisions.
//!
//! ```
//! use walkon::neural::Network;
//! use walkon_lab::train::{CsvOptions, Dataset, Trainer};
//!
//! let csv = "a;b;differ\n0;0;no\n0;1;yes\n1;0;yes\n1;1;no\n";
//! let decisions = Dataset::from_csv(csv.as_bytes(), &CsvOptions::new())?;
//!
//! let trained = Trainer::new().validation(0.0).run(&decisions)?;
//! assert_eq!(trained.training.accuracy, 1.0);
//!
//! let network = Network::<2, 8, 1>::from_bytes(trained.as_bytes(), ["a", "b"], ["differ"])?;
//! assert!(network.decide([1.0, 0.0])?);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod csv;
mod dataset;
mod error;
mod fit;
mod model;
mod perceptron;
mod trained;
mod trainer;

pub use self::csv::{CsvOptions, DecimalMark};
pub use dataset::Dataset;
pub use error::{TrainError, TrainErrorKind};
pub use trained::{Score, Trained};
pub use trainer::{Epoch, Trainer};
