//! What a compiled chart runs on.
