//! The file formats of pictures.

use std::path::Path;

use crate::error::{Error, Result};
use crate::words::{Keyword, keywords, shown};

keywords! {
    /// A picture's file format. It parses from, and prints as, its usual extension.
    pub enum Format as "format" {
        /// PNG: indexed and streamed, or true color with [`Options::rgb`](crate::Options::rgb).
        Png = "png",
        /// SVG.
        Svg = "svg",
        /// PDF, with one page or several.
        Pdf = "pdf",
        /// TikZ code for LaTeX.
        Tikz = "tex" | "tikz",
        /// TIFF: RGB, gray or CMYK, compressed with LZW.
        Tiff = "tif" | "tiff",
        /// Animated PNG.
        Apng = "apng",
        /// Animated GIF.
        Gif = "gif",
        /// Encapsulated PostScript.
        Eps = "eps",
    }
}

impl Format {
    /// The format that the extension of `path` names, in any letter case.
    pub fn from_path(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        let extension = path.extension().unwrap_or_default().to_string_lossy();
        if let Some(refusal) = refuse_video(&extension) {
            return Err(refusal);
        }
        extension.parse().map_err(|_| {
            let known: Vec<String> = Self::ALL.iter().map(|format| format!(".{format}")).collect();
            let problem = if extension.is_empty() {
                "has no extension".to_owned()
            } else {
                format!("has the unknown extension .{extension}")
            };
            Error::invalid(format!(
                "{} {problem}; end it in one of {}",
                shown(path.display()),
                known.join(", ")
            ))
        })
    }

    pub(crate) fn is_raster(self) -> bool {
        matches!(self, Self::Png | Self::Tiff | Self::Apng | Self::Gif)
    }

    /// Whether it can hold CMYK.
    pub(crate) fn holds_inks(self) -> bool {
        matches!(self, Self::Pdf | Self::Tiff | Self::Eps | Self::Tikz)
    }

    pub(crate) fn is_animation(self) -> bool {
        matches!(self, Self::Apng | Self::Gif)
    }
}

/// The error for an `extension` that is a video's.
fn refuse_video(extension: &str) -> Option<Error> {
    let is_it = |video: &&str| video.eq_ignore_ascii_case(extension);
    let video = ["mp4", "m4v", "mov", "webm", "mkv", "avi"].into_iter().find(is_it)?;
    Some(Error::invalid(format!(
        "triomino writes no .{video}; give `animate` a folder for numbered frames, such as frames/, and join them with FFmpeg: `ffmpeg -framerate 30 -i frames/frame-%04d.png -pix_fmt yuv420p video.{video}`. FFmpeg also converts an .apng"
    )))
}
