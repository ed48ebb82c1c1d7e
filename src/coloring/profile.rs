//! Reads ICC profiles, and converts a picture's colors from its own profile to sRGB.

use std::sync::Arc;

use moxcms::{
    CmsError, ColorProfile, Layout, ParsingOptions, RenderingIntent, Transform8BitExecutor,
    TransformOptions,
};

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
        ..TransformOptions::default()
    };
    from.create_transform_8bit(from_layout, to, to_layout, options)
}
