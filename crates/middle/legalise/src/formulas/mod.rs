//! Operations in terms of simpler ones, with Direct3D's results.

pub mod geometry;
pub mod integers;
pub mod numbers;
pub mod quads;
pub mod samples;
