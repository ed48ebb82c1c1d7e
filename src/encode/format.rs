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
