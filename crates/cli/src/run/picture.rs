//! Textures as PNG files. A float channel runs from 0 to 1 and an integer one from 0 to 255, with no gamma.

use interp::Image;
use ir::{Scalar, Ty, fold};

fn scale(scalar: Scalar) -> f64 {
    if scalar.is_float() { 255.0 } else { 1.0 }
}

pub fn decode(bytes: &[u8], scalar: Scalar) -> Result<Image, png::DecodingError> {
    let mut decoder = png::Decoder::new(std::io::Cursor::new(bytes));
    decoder.set_transformations(png::Transformations::normalize_to_color8() | png::Transformations::ALPHA);
    let mut reader = decoder.read_info()?;
    let size = reader.output_buffer_size().filter(|&size| size <= super::bind::MOST_BYTES / 8);
    let mut pixels = vec![0; size.ok_or(png::DecodingError::LimitsExceeded)?];
    let frame = reader.next_frame(&mut pixels)?;
    let channels = if frame.color_type.samples() == 2 { [0, 0, 0, 1] } else { [0, 1, 2, 3] };
    let texel = |pixel: &[u8]| {
        channels.map(|at| fold::convert(Scalar::F64, scalar, (f64::from(pixel[at]) / scale(scalar)).to_bits()))
    };
    let texels = pixels[..frame.buffer_size()].chunks(frame.color_type.samples()).map(texel).collect();
    Ok(Image { size: [frame.width, frame.height, 1], levels: 1, texels })
}

/// Makes each later mip level from the one before, by averaging.
pub fn fill_levels(image: &mut Image, dim: Option<ir::Dim>, scalar: Scalar) {
    for level in (1..image.levels).filter(|_| !dim.is_some_and(ir::Dim::is_multisampled)) {
        let [from, to] =
            [level - 1, level].map(|it| (image.texels_before(dim, it), image.size_at(dim, it).map(|it| it as usize)));
        let ([width, height, depth], steps) = (to.1, [0, 1, 2].map(|axis| (from.1[axis] / to.1[axis]).min(2)));
        for at in 0..width * height * depth {
            let (first, count) =
                ([at % width, at / width % height, at / width / height], steps.iter().product::<usize>());
            let source = |corner: usize| {
                let offsets = [corner % steps[0], corner / steps[0] % steps[1], corner / steps[0] / steps[1]];
                let [x, y, z] = [0, 1, 2].map(|axis| first[axis] * steps[axis] + offsets[axis]);
                image.texels[from.0 + (z * from.1[1] + y) * from.1[0] + x]
            };
            let mean = |channel: usize| {
                let numbers = (0..count)
                    .map(|corner| f64::from_bits(fold::convert(scalar, Scalar::F64, source(corner)[channel])));
                fold::convert(Scalar::F64, scalar, (numbers.sum::<f64>() / count as f64).to_bits())
            };
            image.texels[to.0 + at] = [0, 1, 2, 3].map(mean);
        }
    }
}

/// The first level, with its layers one below another. One channel is grey.
pub fn encode(image: &Image, texel: Ty) -> Result<Vec<u8>, png::EncodingError> {
    let (scalar, [width, height, depth], mut file) = (texel.component(), image.size, Vec::new());
    let byte = |bits| (f64::from_bits(fold::convert(scalar, Scalar::F64, bits)) * scale(scalar)).round() as u8;
    let pixel = |it: &[u64; 4]| match texel.columns() {
        1 => [byte(it[0]), byte(it[0]), byte(it[0]), 255],
        count => [0, 1, 2, 3].map(|at| if at < count { byte(it[at as usize]) } else { 255 * u8::from(at == 3) }),
    };
    let mut encoder = png::Encoder::new(&mut file, width, height * depth);
    encoder.set_color(png::ColorType::Rgba);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(
        &image.texels.iter().take((width * height * depth) as usize).flat_map(pixel).collect::<Vec<_>>(),
    )?;
    writer.finish().map(|()| file)
}
