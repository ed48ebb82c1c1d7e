//! Reads ICC profiles, and converts a picture's colors from its own profile to sRGB.

use std::sync::Arc;

use moxcms::{
    Chromaticity, CicpProfile, CmsError, ColorPrimaries, ColorProfile, DataColorSpace, Layout,
    MatrixCoefficients, ParsingOptions, RenderingIntent, Transform8BitExecutor, TransformOptions,
    curve_from_gamma,
};

use crate::error::{Error, Result};
use crate::limits;

pub(super) fn parse(bytes: &[u8]) -> Result<ColorProfile, CmsError> {
    let most = limits::PROFILE_BYTES as usize + 1;
    let options = ParsingOptions {
        max_profile_size: most,
        max_allowed_clut_size: most,
        max_allowed_trc_size: 1 << 16,
    };
    let mut profile = ColorProfile::new_from_slice_with_options(bytes, options)?;
    // ICC lets the first pair of tables stand in for those that are missing.
    if profile.lut_a_to_b_colorimetric.is_none() {
        profile.lut_a_to_b_colorimetric.clone_from(&profile.lut_a_to_b_perceptual);
    }
    if profile.lut_b_to_a_colorimetric.is_none() {
        profile.lut_b_to_a_colorimetric.clone_from(&profile.lut_b_to_a_perceptual);
    }
    Ok(profile)
}

/// Colors that both sides have stay as they are, and white stays white. `Layout::Rgba` stands for
/// any four channels.
pub(super) fn conversion(
    (from, from_layout): (&ColorProfile, Layout),
    (to, to_layout): (&ColorProfile, Layout),
) -> Result<Arc<Transform8BitExecutor>, CmsError> {
    let options = TransformOptions {
        rendering_intent: RenderingIntent::RelativeColorimetric,
        // Only some processors have that path, and its coarser colors would move the shades.
        prefer_fixed_point: false,
        ..TransformOptions::default()
    };
    from.create_transform_8bit(from_layout, to, to_layout, options)
}

/// What the numbers in a picture's pixels mean.
pub(crate) struct PictureProfile(ColorProfile);

impl PictureProfile {
    pub(crate) fn from_icc(bytes: &[u8]) -> Result<Self> {
        parse(bytes).map(Self).map_err(unusable)
    }

    /// From the first that a PNG has of `cICP`, `iCCP`, `sRGB`, and `gAMA` with `cHRM`.
    pub(crate) fn of_png(info: &png::Info<'_>) -> Result<Option<Self>> {
        /// Programs that mean sRGB write a gamma this near to 2.2.
        const GAMMA_TOLERANCE: f32 = 0.05;
        let mut profile = ColorProfile::new_srgb();
        profile.cicp = None;
        if let Some(codes) = info.coding_independent_code_points {
            return Ok(Some(Self(ColorProfile::new_from_cicp(CicpProfile {
                color_primaries: codes.color_primaries.try_into().map_err(unusable)?,
                transfer_characteristics: codes.transfer_function.try_into().map_err(unusable)?,
                matrix_coefficients: MatrixCoefficients::Identity,
                full_range: true,
            }))));
        }
        if let Some(icc) = &info.icc_profile {
            return Self::from_icc(icc).map(Some);
        }
        let Some(gamma) =
            info.gama_chunk.filter(|gamma| info.srgb.is_none() && gamma.into_scaled() > 0)
        else {
            return Ok(None);
        };
        let gamma = gamma.into_value().recip();
        if (gamma - 2.2).abs() > GAMMA_TOLERANCE {
            let curve = Some(curve_from_gamma(gamma));
            (profile.red_trc, profile.green_trc, profile.blue_trc) =
                (curve.clone(), curve.clone(), curve);
        }
        if let Some(png::SourceChromaticities { white, red, green, blue }) = info.chrm_chunk {
            let [white, red, green, blue] = [white, red, green, blue]
                .map(|(x, y)| Chromaticity::new(x.into_value(), y.into_value()));
            profile.update_rgb_colorimetry(white.to_xyyb(), ColorPrimaries { red, green, blue });
        }
        Ok(Some(Self(profile)))
    }

    pub(crate) fn is_cmyk(&self) -> bool {
        self.0.color_space == DataColorSpace::Cmyk
    }

    /// Turns pixels into sRGB with alpha. They are four inks, or colors with alpha; a gray is in all three parts.
    pub(crate) fn convert(&self, pixels: &mut [[u8; 4]]) -> Result<()> {
        let (layout, channels) = match self.0.color_space {
            DataColorSpace::Cmyk => (Layout::Rgba, 4),
            DataColorSpace::Gray if pixels.iter().any(|pixel| pixel[0] != pixel[1]) => {
                return Ok(());
            }
            DataColorSpace::Gray => (Layout::Gray, 1),
            _ => (Layout::Rgb, 3),
        };
        let to_srgb = conversion((&self.0, layout), (&ColorProfile::new_srgb(), Layout::Rgb))
            .map_err(unusable)?;
        let (mut samples, mut colors) = (Vec::new(), Vec::new());
        for some in pixels.chunks_mut(1 << 12) {
            samples.clear();
            some.iter().for_each(|pixel| samples.extend_from_slice(&pixel[..channels]));
            colors.resize(some.len(), [0; 3]);
            to_srgb.transform(&samples, colors.as_flattened_mut()).map_err(unusable)?;
            for (pixel, &color @ [red, green, blue]) in some.iter_mut().zip(&colors) {
                // Each copy of sRGB rounds a little otherwise, which must not change a brand's color.
                let is_rounding = (0..3).all(|part| pixel[part].abs_diff(color[part]) <= 1);
                match channels {
                    4 if *pixel == [0; 4] => *pixel = [u8::MAX; 4],
                    4 => *pixel = [red, green, blue, u8::MAX],
                    _ if is_rounding => {}
                    _ => *pixel = [red, green, blue, pixel[3]],
                }
            }
        }
        Ok(())
    }
}

fn unusable(error: CmsError) -> Error {
    Error::invalid(format!(
        "the picture's color profile cannot be applied ({error}); export it again as sRGB"
    ))
}
