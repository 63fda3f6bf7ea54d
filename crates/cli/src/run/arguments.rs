//! The options of `hlslc run` and `hlslc test`.

use super::numbers;

/// A name and the text after its `=`.
type Assignment = (String, String);

#[derive(clap::Args)]
pub struct Arguments {
    /// Thread groups to run
    #[arg(long, value_name = "4x2x1", value_parser = numbers::extent)]
    pub groups: Option<[u32; 3]>,
    /// Lanes in a wave
    #[arg(long, value_name = "N", value_parser = wave_size)]
    pub wave_size: Option<u32>,
    /// Scalars of a resource or constant, or a .png, .txt, .csv or binary file
    #[arg(long, value_name = "name=1,2|@file", value_parser = assignment)]
    pub set: Vec<Assignment>,
    /// Elements or texels
    #[arg(long, value_name = "name=64x64", value_parser = assignment)]
    pub size: Vec<Assignment>,
    /// Mip levels
    #[arg(long, value_name = "name=N", value_parser = assignment)]
    pub levels: Vec<Assignment>,
    /// Samples of a multisampled texture
    #[arg(long, value_name = "name=N", value_parser = assignment)]
    pub samples: Vec<Assignment>,
    /// A structured buffer's counter
    #[arg(long, value_name = "name=N", value_parser = assignment)]
    pub counter: Vec<Assignment>,
    /// A filter, an address mode and a comparison
    #[arg(long, value_name = "name=linear,repeat,less", value_parser = assignment)]
    pub sampler: Vec<Assignment>,
    /// Write a resource as a .png or as bytes, instead of printing it
    #[arg(long, value_name = "name=file", value_parser = assignment)]
    pub save: Vec<Assignment>,
    /// Instructions after which a thread group is stopped
    #[arg(long, value_name = "N")]
    pub steps: Option<u64>,
    /// Trace the thread with this SV_DispatchThreadID
    #[arg(long, value_name = "x,y,z", value_parser = numbers::place)]
    pub thread: Option<[u32; 3]>,
    /// Report a read outside a texture, which gives zeros
    #[arg(long)]
    pub check_texture_reads: bool,
    /// Write a pixel shader's SV_Target as a .png or as bytes
    #[arg(long, value_name = "file")]
    pub out: Vec<String>,
    /// The picture's size; by default the first texture's, or 256x256
    #[arg(long, value_name = "640x360", value_parser = numbers::extent)]
    pub viewport: Option<[u32; 3]>,
    /// Trace this pixel
    #[arg(long, value_name = "x,y", value_parser = numbers::place)]
    pub pixel: Option<[u32; 3]>,
    /// The vertex shader; without one, a triangle covers the picture
    #[arg(long, value_name = "[file:]entry")]
    pub vertex: Option<String>,
    /// Corners to draw; by default as many as the attributes have, or 3
    #[arg(long, value_name = "N")]
    pub vertices: Option<u32>,
    /// The vertex at each corner
    #[arg(long, value_name = "0,1,2|@file")]
    pub indices: Option<String>,
    /// Instances to draw
    #[arg(long, value_name = "N")]
    pub instances: Option<u32>,
    /// Keep the nearest surface at each pixel
    #[arg(long)]
    pub depth_test: bool,
    /// Run only the tests whose names hold this
    #[arg(long, value_name = "TEXT")]
    pub filter: Option<String>,
    /// The input and the compiler's flags.
    #[arg(hide = true)]
    pub flags: Vec<String>,
}

fn assignment(text: &str) -> Result<Assignment, &'static str> {
    text.split_once('=').map(|(name, value)| (name.into(), value.into())).ok_or("expected a name, = and a value")
}

fn wave_size(text: &str) -> Result<u32, &'static str> {
    text.parse().ok().filter(|&it: &u32| it.is_power_of_two() && it <= 128).ok_or("expected a power of two up to 128")
}
