//! A printing press, as its ICC profile describes it.

use std::fmt;
use std::path::Path;
use std::sync::Arc;

use moxcms::{
    CmsError, ColorProfile, DataColorSpace, Layout, LutWarehouse, Matrix3d, ProfileClass,
    ProfileText, Transform8BitExecutor,
};

use super::Color;
use super::profile::{conversion, parse};
use crate::error::{Error, Result};
use crate::limits;
use crate::words::shown;
use crate::world::World;

/// Cyan, magenta, yellow and black, each from 0 to 255.
pub(crate) type Cmyk = [u8; 4];

/// The L* of the paper, to which all colors are relative.
const PAPER_LIGHTNESS: f32 = 100.0;
/// In black ink alone, an area below this L* is solid.
const SOLID_LIGHTNESS: f32 = 5.0;
const WHERE_FROM: &str = "ask the shop for the .icc file of its press and paper";

/// What a color is used for, which decides how it is printed.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Role {
    Area,
    /// Text and lines. In several inks, they would blur wherever the plates are a little apart.
    Line,
}

pub(crate) struct Press {
    /// The file as it is, for pictures to carry.
    pub profile: Vec<u8>,
    /// What the profile calls itself.
    pub name: String,
    to_inks: Arc<Transform8BitExecutor>,
    to_screen: Arc<Transform8BitExecutor>,
    /// The L* of each amount of black ink.
    black_lightness: [f32; 256],
}

impl Press {
    pub(crate) fn read(path: &Path, world: &dyn World) -> Result<Self> {
        let bytes = world.read(path, limits::PROFILE_BYTES)?;
        let refuse = |problem: &str| {
            Error::invalid(format!("{} {problem}; {WHERE_FROM}", shown(path.display())))
        };
        let profile = parse(&bytes).map_err(|_| refuse("is no ICC profile, or is damaged"))?;
        if profile.color_space != DataColorSpace::Cmyk {
            let space = format!("{:?}", profile.color_space).to_uppercase();
            return Err(refuse(&format!("is a profile for {space}, not for CMYK")));
        }
        if profile.profile_class != ProfileClass::OutputDevice {
            return Err(refuse("is not the output profile of a press"));
        }
        if needs_matrix(&profile) {
            return Err(refuse(
                "converts from XYZ through a matrix, which triomino cannot apply; that is usual for a generic formula such as PostScript's, while the profile of a real press converts from Lab",
            ));
        }
        Self::new(&profile, bytes)
            .map_err(|error| refuse(&format!("has no tables that convert both ways ({error})")))
    }

    fn new(profile: &ColorProfile, bytes: Vec<u8>) -> Result<Self, CmsError> {
        let (screen, inks) = ((&ColorProfile::new_srgb(), Layout::Rgb), (profile, Layout::Rgba));
        let mut press = Self {
            to_inks: conversion(screen, inks)?,
            to_screen: conversion(inks, screen)?,
            name: name_of(profile),
            profile: bytes,
            black_lightness: [0.0; _],
        };
        press.black_lightness =
            std::array::from_fn(|black| press.look_of([0, 0, 0, black as u8]).lab().l);
        Ok(press)
    }

    /// Whether `other` is this press's profile. Programs that embed one change its header.
    pub(crate) fn has_profile(&self, other: &[u8]) -> bool {
        const HEADER_BYTES: usize = 128;
        self.profile.get(HEADER_BYTES..) == other.get(HEADER_BYTES..)
    }

    pub(crate) fn checksum(&self) -> u32 {
        zlib_rs::crc32::crc32(0, &self.profile)
    }

    pub(crate) fn inks(&self, color: Color, role: Role) -> Cmyk {
        if color.to_rgb() == Color::WHITE.to_rgb()
            || (role == Role::Line && (color.is_neutral() || color.is_near_black()))
        {
            return self.black_ink(color, role);
        }
        let mut inks = [0; 4];
        self.to_inks.transform(&color.to_rgb(), &mut inks).expect(ONE_PIXEL);
        inks
    }

    /// The lightness of `color` in black ink alone. Solid ink stands for black, though it is lighter.
    pub(crate) fn black_ink(&self, color: Color, role: Role) -> Cmyk {
        let lightness = color.lab().l;
        if color.to_rgb() == Color::WHITE.to_rgb() {
            return [0; 4];
        }
        if lightness < SOLID_LIGHTNESS || (role == Role::Line && color.is_near_black()) {
            return [0, 0, 0, u8::MAX];
        }
        let solid = self.black_lightness[usize::from(u8::MAX)];
        let wanted = solid + lightness * (1.0 - solid / PAPER_LIGHTNESS);
        let black = self.black_lightness.iter().position(|&printed| printed <= wanted);
        [0, 0, 0, black.map_or(u8::MAX, |black| black as u8)]
    }

    /// How the printed inks look on a screen.
    pub(crate) fn look_of(&self, inks: Cmyk) -> Color {
        let mut rgb = [u8::MAX; 3];
        if inks != [0; 4] {
            self.to_screen.transform(&inks, &mut rgb).expect(ONE_PIXEL);
        }
        Color::rgb(rgb[0], rgb[1], rgb[2])
    }
}

/// `moxcms` leaves out the matrix before a table, and its inks would then be far off.
fn needs_matrix(profile: &ColorProfile) -> bool {
    matches!(&profile.lut_b_to_a_colorimetric, Some(LutWarehouse::Lut(table))
        if profile.pcs == DataColorSpace::Xyz && table.matrix != Matrix3d::IDENTITY)
}

const ONE_PIXEL: &str = "both buffers hold one pixel of their layouts";

/// In printable ASCII, which every format can hold.
fn name_of(profile: &ColorProfile) -> String {
    const LONGEST: usize = 100;
    let name = match &profile.description {
        Some(ProfileText::PlainString(name)) => name,
        Some(ProfileText::Description(description)) => &description.ascii_string,
        Some(ProfileText::Localizable(names)) => names.first().map_or("", |name| &name.value),
        None => "",
    };
    let name: String = name.chars().filter(|c| matches!(c, ' '..='~')).take(LONGEST).collect();
    if name.trim().is_empty() { "Custom".to_owned() } else { name.trim().to_owned() }
}

impl fmt::Debug for Press {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.name)
    }
}
