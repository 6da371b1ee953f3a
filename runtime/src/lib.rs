//! Walkon.
