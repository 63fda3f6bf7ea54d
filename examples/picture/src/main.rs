//! Draws a triangle into `picture.png`.

use canvas::{Canvas, Result, SIDE, vk};

const VERTEX: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/vertex.spv"));
const PIXEL: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/pixel.spv"));

fn main() -> Result<()> {
    // SAFETY: every handle comes from the one device.
    let picture = unsafe {
        let canvas = Canvas::new()?;
        let layout = canvas.device.create_pipeline_layout(&Default::default(), None)?;
        let pipeline = canvas.pipeline([(VERTEX, c"vertex"), (PIXEL, c"pixel")], layout, &Default::default())?;
        canvas.draw(|commands| {
            canvas.device.cmd_bind_pipeline(commands, vk::PipelineBindPoint::GRAPHICS, pipeline);
            canvas.device.cmd_draw(commands, 3, 1, 0, 0);
        })?
    };
    picture.save("picture.png")?;
    // Half-way between the red corner and the opposite edge.
    picture.check([SIDE / 2; 2], [127, 64, 64, 255])
}
