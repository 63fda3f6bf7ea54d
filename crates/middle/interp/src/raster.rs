//! Which pixels a triangle covers, by Direct3D's rules. It works before the division by w, so nothing is clipped.

/// Of a pixel, as hardware rounds positions.
const SUBPIXELS: f64 = 256.0;

pub struct Triangle {
    /// For each corner, the line through the other two, which is positive inside.
    edges: [[f64; 3]; 3],
    area: f64,
    corners: [[f64; 4]; 3],
    /// Whether it goes round clockwise.
    pub is_front: bool,
    /// The pixels that it may cover, without the ends.
    pub bounds: [std::ops::Range<u32>; 2],
}

/// A pixel's centre within a triangle's plane.
pub struct Sample {
    pub is_covered: bool,
    /// The weight of each corner.
    pub perspective: [f64; 3],
    pub linear: [f64; 3],
    /// As `SV_Position` has it.
    pub position: [f64; 4],
}

impl Triangle {
    /// `None` if it has no area.
    pub fn new(positions: [[f64; 4]; 3], size: [u32; 2]) -> Option<Triangle> {
        let corners = positions.map(|[x, y, z, w]| {
            let snapped = |at: f64| if w > 0.0 { (at / w * SUBPIXELS).round() / SUBPIXELS * w } else { at };
            [snapped((w + x) / 2.0 * f64::from(size[0])), snapped((w - y) / 2.0 * f64::from(size[1])), z, w]
        });
        let edges = [0, 1, 2].map(|at| {
            let ([ax, ay, _, aw], [bx, by, _, bw]) = (corners[(at + 1) % 3], corners[(at + 2) % 3]);
            [ay * bw - aw * by, aw * bx - ax * bw, ax * by - ay * bx]
        });
        let area = edges[0][0] * corners[0][0] + edges[0][1] * corners[0][1] + edges[0][2] * corners[0][3];
        let bounds = [0, 1].map(|axis| match corners.iter().all(|it| it[3] > 0.0) {
            true => {
                let [a, b, c] = corners.map(|it| it[axis] / it[3]);
                a.min(b).min(c) as u32..size[axis].min(a.max(b).max(c).ceil() as u32)
            }
            false => 0..size[axis],
        });
        let edges = edges.map(|edge| edge.map(|it| it * area.signum()));
        area.is_normal().then_some(Triangle { edges, area: area.abs(), corners, is_front: area > 0.0, bounds })
    }

    pub fn sample(&self, pixel: [u32; 2]) -> Sample {
        let [x, y] = pixel.map(|at| f64::from(at) + 0.5);
        let distances = self.edges.map(|[a, b, c]| a * x + b * y + c);
        // A centre on an edge belongs to the triangle whose left or top edge that is.
        let is_inside = |at: usize| [distances[at], self.edges[at][0], self.edges[at][1]] > [0.0; 3];
        let weights = distances.map(|it| it / self.area);
        let (w, z) = (1.0 / weights.iter().sum::<f64>(), (0..3).map(|at| weights[at] * self.corners[at][2]).sum());
        let is_within = (0..2).all(|axis| self.bounds[axis].contains(&pixel[axis]));
        Sample {
            is_covered: is_within && (0..3).all(is_inside) && (0.0..=1.0).contains(&(z as f32)),
            perspective: weights.map(|it| it * w),
            linear: [0, 1, 2].map(|at| weights[at] * self.corners[at][3]),
            position: [x, y, z, w],
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Triangle;

    #[test]
    fn two_triangles_cover_each_pixel_of_their_shared_edge_once() {
        let corners = [[-1.0, 1.0], [1.0, 1.0], [-1.0, -1.0], [1.0, -1.0]].map(|[x, y]| [x, y, 0.0, 1.0]);
        let halves = [[0, 1, 2], [1, 2, 3]].map(|it| Triangle::new(it.map(|at| corners[at]), [4, 4]).unwrap());
        assert_eq!(halves.each_ref().map(|it| it.is_front), [true, false]);
        for pixel in (0..16).map(|at| [at % 4, at / 4]) {
            assert_eq!(halves.iter().filter(|it| it.sample(pixel).is_covered).count(), 1, "{pixel:?}");
        }
    }
}
