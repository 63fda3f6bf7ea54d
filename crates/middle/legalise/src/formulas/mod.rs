//! Operations in terms of simpler ones, with Direct3D's results.

pub mod bits;
pub mod geometry;
pub mod integers;
pub mod numbers;
pub mod powers;
pub mod quads;
pub mod samples;
pub mod textures;
pub mod waves;
