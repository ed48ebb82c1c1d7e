//! Decodes and renders pictures with other code than wrote them, and finds tilings in them.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use image::codecs::png::{CompressionType, FilterType, PngDecoder, PngEncoder};
use image::{AnimationDecoder, Rgba, RgbaImage};

use super::Matrix;

pub type Color = [u8; 4];

pub fn linear([red, green, blue, _]: Color) -> palette::LinSrgb {
    palette::Srgb::new(red, green, blue).into_linear()
}

pub fn lab(color: Color) -> palette::Lab {
    palette::FromColor::from_color(linear(color))
}

/// In CIEDE2000.
pub fn distance(a: Color, b: Color) -> f32 {
    palette::color_difference::Ciede2000::difference(lab(a), lab(b))
}

#[derive(Clone, PartialEq)]
pub struct Pixels(pub RgbaImage);

/// Where the cells lie in a picture.
#[derive(Debug, Clone, Copy)]
pub struct Grid {
    pub x: f64,
    pub y: f64,
    pub cell: f64,
}

impl Grid {
    /// A board of `cols` columns that has a margin of this share of the picture's width.
    pub fn within(pixels: &Pixels, cols: usize, margin: f64) -> Self {
        let width = f64::from(pixels.0.width());
        Self {
            x: margin * width,
            y: margin * width,
            cell: width * (1.0 - 2.0 * margin) / cols as f64,
        }
    }
}

impl Pixels {
    /// `image` skips the stream's checksum, so zlib checks that.
    pub fn png(bytes: &[u8]) -> Self {
        let image = image::load_from_memory(bytes).unwrap().into_rgba8();
        let stream: Vec<u8> = chunks(bytes)
            .into_iter()
            .filter(|(name, _)| name == "IDAT")
            .flat_map(|(_, data)| data)
            .collect();
        let mut rows = vec![0; image.len() + image.height() as usize];
        assert_eq!(
            zlib_rs::decompress_slice(&mut rows, &stream, Default::default()).1,
            zlib_rs::ReturnCode::Ok
        );
        Self(image)
    }

    pub fn svg(bytes: &[u8], scale: f32) -> Self {
        let tree =
            resvg::usvg::Tree::from_data(bytes, &Default::default(), &Default::default()).unwrap();
        let [width, height] =
            [tree.size().width(), tree.size().height()].map(|side| (side * scale).round() as u32);
        let mut pixmap = resvg::tiny_skia::Pixmap::new(width, height).unwrap();
        resvg::render(
            &tree,
            resvg::tiny_skia::Transform::from_scale(scale, scale),
            &mut pixmap.as_mut(),
        );
        Self(RgbaImage::from_raw(width, height, pixmap.take()).unwrap())
    }

    /// Every page, at `scale` pixels a point.
    pub fn pdf(bytes: &[u8], scale: f32) -> Vec<Self> {
        let pdf = hayro::hayro_syntax::Pdf::new(bytes.to_vec()).unwrap();
        let settings =
            hayro::PixmapSettings { x_scale: scale, y_scale: scale, ..Default::default() };
        let render = |page| {
            let pixmap = hayro::render(
                page,
                &Default::default(),
                &Default::default(),
                &Default::default(),
                &settings,
            );
            Self(
                RgbaImage::from_raw(
                    pixmap.width().into(),
                    pixmap.height().into(),
                    pixmap.data_as_u8_slice().to_vec(),
                )
                .unwrap(),
            )
        };
        pdf.pages().iter().map(render).collect()
    }

    /// A decoded SVG or PDF, whose colors come multiplied by their alpha, on white paper.
    pub fn on_white(mut self) -> Self {
        for pixel in self.0.pixels_mut() {
            pixel.0 = pixel.0.map(|channel| channel.saturating_add(255 - pixel.0[3]));
        }
        self
    }

    /// The pixels of a CMYK file are its four inks.
    pub fn tiff(bytes: &[u8]) -> Self {
        let mut decoder = tiff::decoder::Decoder::new(std::io::Cursor::new(bytes)).unwrap();
        let (width, height) = decoder.dimensions().unwrap();
        let kind = decoder.colortype().unwrap();
        let tiff::decoder::DecodingResult::U8(data) = decoder.read_image().unwrap() else {
            panic!("not 8 bits")
        };
        let pixels = match kind {
            tiff::ColorType::Gray(8) => {
                data.iter().flat_map(|&gray| [gray, gray, gray, 255]).collect()
            }
            tiff::ColorType::RGB(8) => {
                data.chunks(3).flat_map(|rgb| [rgb[0], rgb[1], rgb[2], 255]).collect()
            }
            tiff::ColorType::CMYK(8) => data,
            other => panic!("{other:?}"),
        };
        Self(RgbaImage::from_raw(width, height, pixels).unwrap())
    }

    /// Every frame, as it is shown: drawn over the frames before it.
    pub fn gif(bytes: &[u8]) -> Vec<Self> {
        let mut options = gif::DecodeOptions::new();
        options.set_color_output(gif::ColorOutput::RGBA);
        let mut decoder = options.read_info(bytes).unwrap();
        let mut screen = RgbaImage::new(decoder.width().into(), decoder.height().into());
        let mut frames = Vec::new();
        while let Some(frame) = decoder.read_next_frame().unwrap() {
            let part =
                RgbaImage::from_raw(frame.width.into(), frame.height.into(), frame.buffer.to_vec());
            image::imageops::overlay(
                &mut screen,
                &part.unwrap(),
                frame.left.into(),
                frame.top.into(),
            );
            frames.push(Self(screen.clone()));
        }
        frames
    }

    /// Every frame.
    pub fn apng(bytes: &[u8]) -> Vec<Self> {
        let decoder = PngDecoder::new(std::io::Cursor::new(bytes)).unwrap().apng().unwrap();
        decoder.into_frames().map(|frame| Self(frame.unwrap().into_buffer())).collect()
    }

    /// Pictures of one size, in a row.
    pub fn side_by_side(pictures: &[Self]) -> Self {
        let (width, height) = pictures[0].size();
        let pixel = |x: u32, y| Rgba(pictures[(x / width) as usize].at(x % width, y));
        Self(RgbaImage::from_fn(width * pictures.len() as u32, height, pixel))
    }

    pub fn size(&self) -> (u32, u32) {
        self.0.dimensions()
    }

    pub fn at(&self, x: u32, y: u32) -> Color {
        self.0.get_pixel(x, y).0
    }

    pub fn part(&self, x: u32, y: u32, width: u32, height: u32) -> Self {
        Self(image::imageops::crop_imm(&self.0, x, y, width, height).to_image())
    }

    pub fn colors(&self) -> HashSet<Color> {
        self.0.pixels().map(|pixel| pixel.0).collect()
    }

    /// The color at the center of a cell.
    pub fn cell(&self, grid: Grid, row: usize, col: usize) -> Color {
        self.at(
            (grid.x + (col as f64 + 0.5) * grid.cell) as u32,
            (grid.y + (row as f64 + 0.5) * grid.cell) as u32,
        )
    }

    /// Saves the picture where a failing test can point to it.
    fn keep(&self, name: &str) -> PathBuf {
        let test = std::thread::current().name().unwrap_or("test").replace("::", "-");
        let path = option_env!("CARGO_TARGET_TMPDIR")
            .map_or_else(std::env::temp_dir, PathBuf::from)
            .join(format!("{test}-{name}.png"));
        self.0.save(&path).unwrap();
        path
    }

    /// Asserts that the picture shows this tiling, properly colored: each piece in one color, and
    /// all neighbors and the defect different. Returns the pairs of colors that meet.
    #[track_caller]
    pub fn assert_shows(
        &self,
        matrix: &Matrix,
        grid: Grid,
        corners: bool,
        what: &str,
    ) -> HashSet<[Color; 2]> {
        let (mut by_piece, mut pairs) = (HashMap::new(), HashSet::new());
        for (row, col) in
            (0..matrix.len()).flat_map(|row| (0..matrix[0].len()).map(move |col| (row, col)))
        {
            let (number, color) = (matrix[row][col], self.cell(grid, row, col));
            assert!(
                *by_piece.entry(number).or_insert(color) == color,
                "{what}: piece {number} has two colors; see {:?}",
                self.keep("actual")
            );
            for (down, right) in
                [(0, 1), (1, 0), (1, 1), (1, -1)].into_iter().take(if corners { 4 } else { 2 })
            {
                let (row, col) = (row + down, col.wrapping_add_signed(right));
                let Some(&other) =
                    matrix.get(row).and_then(|row| row.get(col)).filter(|&&other| other != number)
                else {
                    continue;
                };
                assert!(
                    self.cell(grid, row, col) != color,
                    "{what}: pieces {number} and {other} look alike; see {:?}",
                    self.keep("actual")
                );
                pairs.insert([color, self.cell(grid, row, col)]);
            }
        }
        pairs
    }

    /// The share of pixels that differ by more than `tolerance` in some component.
    pub fn share_unlike(&self, other: &Self, tolerance: u8) -> f64 {
        assert_eq!(self.size(), other.size());
        let unlike = self
            .0
            .pixels()
            .zip(other.0.pixels())
            .filter(|(a, b)| differ(a.0, b.0, tolerance))
            .count();
        unlike as f64 / self.0.pixels().len() as f64
    }

    /// The share of squares of `side` pixels whose mean colors differ by more than `tolerance`. That
    /// forgives how renderers smooth edges, and a row or a column more at the end.
    pub fn share_unlike_from_afar(&self, other: &Self, side: u32, tolerance: u8) -> f64 {
        let ((width, height), (other_width, other_height)) = (self.size(), other.size());
        assert!(
            width.abs_diff(other_width) <= 2 && height.abs_diff(other_height) <= 2,
            "{:?} {:?}",
            self.size(),
            other.size()
        );
        let (across, down) = (width.min(other_width) / side, height.min(other_height) / side);
        let shrunk = |pixels: &Self| {
            Self(image::imageops::thumbnail(
                &pixels.part(0, 0, across * side, down * side).0,
                across,
                down,
            ))
        };
        shrunk(self).share_unlike(&shrunk(other), tolerance)
    }

    /// `None` if the pictures agree. Otherwise the expected one, the actual one and their
    /// difference are saved under `name`, and the message says where.
    pub fn mismatch(&self, expected: &Self, tolerance: u8, name: &str) -> Option<String> {
        if self.size() == expected.size() && self.share_unlike(expected, tolerance) == 0.0 {
            return None;
        }
        let mark = |x, y| match (self.0.get_pixel_checked(x, y), expected.0.get_pixel_checked(x, y))
        {
            (Some(a), Some(b)) if !differ(a.0, b.0, tolerance) => Rgba([255; 4]),
            _ => Rgba([255, 0, 0, 255]),
        };
        let width = self.size().0.max(expected.size().0);
        let height = self.size().1.max(expected.size().1);
        let difference = Self(RgbaImage::from_fn(width, height, mark));
        Some(format!(
            "see {:?}, {:?} and {:?}",
            expected.keep(&format!("{name}-expected")),
            self.keep(&format!("{name}-actual")),
            difference.keep(&format!("{name}-difference"))
        ))
    }

    #[track_caller]
    pub fn assert_same(&self, expected: &Self, tolerance: u8, what: &str) {
        if let Some(mismatch) = self.mismatch(expected, tolerance, "picture") {
            panic!("{what}: {mismatch}");
        }
    }

    /// Saves a PNG that is worth keeping in the repository.
    pub fn save_small(&self, path: &Path) {
        let file = std::fs::File::create(path).unwrap();
        let encoder =
            PngEncoder::new_with_quality(file, CompressionType::Best, FilterType::NoFilter);
        self.0.write_with_encoder(encoder).unwrap();
    }
}

fn differ(a: Color, b: Color, tolerance: u8) -> bool {
    (a[3] > 0 || b[3] > 0) && a.iter().zip(b).any(|(a, b)| a.abs_diff(b) > tolerance)
}

/// The names and contents of a PNG's chunks.
pub fn chunks(png: &[u8]) -> Vec<(String, Vec<u8>)> {
    let (mut rest, mut chunks) = (&png[8..], Vec::new());
    while !rest.is_empty() {
        let length = u32::from_be_bytes(rest[..4].try_into().unwrap()) as usize;
        chunks.push((
            String::from_utf8_lossy(&rest[4..8]).into_owned(),
            rest[8..8 + length].to_vec(),
        ));
        rest = &rest[12 + length..];
    }
    chunks
}
