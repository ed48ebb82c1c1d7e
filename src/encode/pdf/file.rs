//! PDF: the objects that the pages of a file share.

use std::collections::BTreeMap;
use std::mem::discriminant;
use std::sync::Arc;

use image::RgbaImage;
use pdf_writer::writers::Resources;
use pdf_writer::{Filter, Name, Pdf, Ref};

use super::content::{UsedResources, name};
use super::font::EmbeddedFonts;
use super::zlib;
use crate::encode::inks::Inks;
use crate::render::BitmapCache;
use crate::scene::Bitmap;

/// The compressed samples of a bitmap, and its alpha unless it is opaque.
pub(super) struct ImageStreams {
    colors: Vec<u8>,
    alpha: Option<Vec<u8>>,
}

impl ImageStreams {
    fn new(Bitmap { pixels, inks: own_inks, .. }: &Bitmap, inks: Inks<'_>) -> Self {
        let colors = match own_inks {
            Some(own_inks) => own_inks.to_vec(),
            None => inks.samples(pixels.pixels().map(|pixel| [pixel[0], pixel[1], pixel[2]])),
        };
        let alpha: Vec<u8> = pixels.pixels().map(|pixel| pixel[3]).collect();
        let is_opaque = alpha.iter().all(|&alpha| alpha == u8::MAX);
        Self { colors: zlib(&colors), alpha: (!is_opaque).then(|| zlib(&alpha)) }
    }
}

pub(super) struct PdfFile<'a> {
    pub pdf: Pdf,
    pub next: Ref,
    pub inks: Inks<'a>,
    pub fonts: EmbeddedFonts,
    /// The profile that says what RGB means, in a file that goes to a shop without CMYK.
    pub rgb_profile: Option<Ref>,
    /// The resources of the forms that use no other object.
    pub form_resources: Ref,
    /// The graphics state for each opacity, in thousandths.
    states: BTreeMap<u32, Ref>,
    /// The images so far, which later pages may show again.
    images: Vec<(Arc<RgbaImage>, Ref)>,
    streams: &'a mut BitmapCache<ImageStreams>,
}

impl<'a> PdfFile<'a> {
    pub(super) fn new(
        inks: Inks<'a>,
        goes_to_shop: bool,
        streams: &'a mut BitmapCache<ImageStreams>,
    ) -> Self {
        let mut next = Ref::new(1);
        let mut file = Self {
            pdf: Pdf::new(),
            inks,
            fonts: EmbeddedFonts::default(),
            rgb_profile: (goes_to_shop && matches!(inks, Inks::Rgb)).then(|| next.bump()),
            form_resources: next.bump(),
            next,
            states: BTreeMap::new(),
            images: Vec::new(),
            streams,
        };
        write_resources(
            file.pdf.indirect(file.form_resources).start(),
            UsedResources::default(),
            file.rgb_profile,
        );
        file
    }

    pub(super) fn image(&mut self, bitmap @ Bitmap { pixels, .. }: &Bitmap) -> Ref {
        if let Some(&(_, id)) = self.images.iter().find(|(known, _)| Arc::ptr_eq(known, pixels)) {
            return id;
        }
        let make = || ImageStreams::new(bitmap, self.inks);
        let ImageStreams { colors, alpha } =
            self.streams.get_or_make(bitmap, discriminant(&self.inks), make);
        let (id, mask) = (self.next.bump(), alpha.as_ref().map(|_| self.next.bump()));
        let mut write = |id: Ref, stream: &[u8], inks: Inks<'_>, mask: Option<Ref>| {
            let mut image = self.pdf.image_xobject(id, stream);
            image
                .width(pixels.width() as i32)
                .height(pixels.height() as i32)
                .bits_per_component(8)
                .filter(Filter::FlateDecode);
            match inks {
                Inks::Gray => image.color_space().device_gray(),
                Inks::Rgb => image.color_space().device_rgb(),
                Inks::Press(_) | Inks::Black(_) => image.color_space().device_cmyk(),
            }
            if let Some(mask) = mask {
                image.s_mask(mask);
            }
        };
        write(id, colors, self.inks, mask);
        if let Some((mask, alpha)) = mask.zip(alpha.as_ref()) {
            write(mask, alpha, Inks::Gray, None);
        }
        self.images.push((pixels.clone(), id));
        id
    }

    pub(super) fn state_with_opacity(&mut self, opacity: f64) -> Ref {
        let thousandths = (opacity * 1000.0).round() as u32;
        *self.states.entry(thousandths).or_insert_with(|| {
            let (id, alpha) = (self.next.bump(), thousandths as f32 / 1000.0);
            self.pdf.ext_graphics(id).non_stroking_alpha(alpha).stroking_alpha(alpha);
            id
        })
    }

    /// Whether anything so far may be less than opaque.
    pub(super) fn may_blend(&self) -> bool {
        !self.states.is_empty() || !self.images.is_empty()
    }
}

pub(super) fn write_resources(
    mut resources: Resources<'_>,
    used: UsedResources,
    rgb_profile: Option<Ref>,
) {
    if let Some(profile) = rgb_profile {
        resources
            .color_spaces()
            .insert(Name(b"DefaultRGB"))
            .array()
            .item(Name(b"ICCBased"))
            .item(profile);
    }
    for (kind, objects) in
        [(&b"XObject"[..], used.forms), (b"Font", used.fonts), (b"ExtGState", used.states)]
    {
        if !objects.is_empty() {
            let mut names = resources.insert(Name(kind)).dict();
            for object in objects {
                names.pair(Name(name(object).as_bytes()), object);
            }
        }
    }
}
