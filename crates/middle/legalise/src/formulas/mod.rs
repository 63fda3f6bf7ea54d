//! Operations in terms of simpler ones, with Direct3D's results.

pub mod angles;
pub mod bits;
pub mod geometry;
pub mod halves;
pub mod integers;
pub mod numbers;
pub mod powers;
pub mod quads;
pub mod rays;
pub mod samples;
pub mod textures;
pub mod transfers;
pub mod waves;
