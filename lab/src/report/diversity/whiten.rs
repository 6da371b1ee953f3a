//! The little linear algebra that diversity needs.

/// The lower triangle `L` of a covariance matrix `L Lᵀ`.
pub(super) struct Cholesky(Vec<Vec<f64>>);

/// Added to each variance, of a total of 1, so that a measure may be constant or repeat another.
const RIDGE: f64 = 1e-9;

impl Cholesky {
    pub fn of(size: usize, covariance: impl Fn(usize, usize) -> f64) -> Self {
        let mut rows: Vec<Vec<f64>> = Vec::with_capacity(size);
        for index in 0..size {
            let mut row = Vec::with_capacity(index + 1);
            for (column, above) in rows.iter().enumerate() {
                row.push((covariance(index, column) - dot(&row, above)) / above[column]);
            }
            row.push(libm::sqrt((covariance(index, index) - dot(&row, &row)).max(0.0) + RIDGE));
            rows.push(row);
        }
        Self(rows)
    }

    /// The logarithm of the volume that the covariance spans.
    pub fn log_volume(&self) -> f64 {
        self.0.iter().enumerate().map(|(index, row)| libm::log(row[index])).sum()
    }

    /// `point` in coordinates where the covariance is the identity.
    pub fn whiten(&self, point: &[f64]) -> Vec<f64> {
        let mut white = Vec::with_capacity(point.len());
        for (index, (row, value)) in self.0.iter().zip(point).enumerate() {
            white.push((value - dot(&white, row)) / row[index]);
        }
        white
    }
}

/// Over the length of the shorter.
fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}
