//! PDF: what a print shop's software reads. That is an output intent, and for PDF/X-4 also the
//! metadata of ISO 15930-7.

use pdf_writer::types::TrappingStatus;
use pdf_writer::writers::{Catalog, DocumentInfo};
use pdf_writer::{Date, Filter, Name, Pdf, Ref, Str, TextStr};
use xmp_writer::{DateTime, RenditionClass, Timezone, XmpWriter};

use super::{CREATOR, zlib};
use crate::options::PressJob;
use crate::scene::Metadata;

/// Of ICC version 2, which PDF 1.5 takes. `NOTICE.md` credits it.
const SRGB_PROFILE: &[u8] = include_bytes!("sRGB-v2-magic.icc");
const PDFX_VERSION: &str = "PDF/X-4";

/// The device that a file's colors are meant for.
pub(super) struct OutputIntent<'a> {
    profile: Ref,
    identifier: &'a str,
    description: &'a str,
}

impl<'a> OutputIntent<'a> {
    pub(super) fn srgb(pdf: &mut Pdf, profile: Ref) -> Self {
        pdf.icc_profile(profile, &zlib(SRGB_PROFILE)).n(3).filter(Filter::FlateDecode);
        Self { profile, identifier: "sRGB IEC61966-2.1", description: "sRGB IEC61966-2.1" }
    }

    /// The identifier claims no printing condition from a registry: the profile says it all.
    pub(super) fn of_press(pdf: &mut Pdf, profile: Ref, job: &'a PressJob) -> Self {
        pdf.icc_profile(profile, &zlib(&job.press.profile)).n(4).filter(Filter::FlateDecode);
        Self { profile, identifier: "Custom", description: &job.press.name }
    }

    pub(super) fn add_to(&self, catalog: &mut Catalog<'_>) {
        let mut intents = catalog.insert(Name(b"OutputIntents")).array();
        intents
            .push()
            .dict()
            .pair(Name(b"Type"), Name(b"OutputIntent"))
            .pair(Name(b"S"), Name(b"GTS_PDFX"))
            .pair(Name(b"OutputConditionIdentifier"), Str(self.identifier.as_bytes()))
            .pair(Name(b"Info"), TextStr(self.description))
            .pair(Name(b"DestOutputProfile"), self.profile);
    }
}

/// The entries of PDF/X that the XMP metadata must repeat.
pub(super) fn add_pdfx_info(info: &mut DocumentInfo<'_>, job: &PressJob) {
    let at = job.date;
    let date = Date::new(at.year)
        .month(at.month)
        .day(at.day)
        .hour(at.hour)
        .minute(at.minute)
        .second(at.second)
        .utc_offset_hour(0);
    info.creation_date(date)
        .modified_date(date)
        .producer(TextStr(CREATOR))
        .trapped(TrappingStatus::NotTrapped);
    info.pair(Name(b"GTS_PDFXVersion"), TextStr(PDFX_VERSION));
}

/// Writes the XMP metadata as the object `id`, and the file's ID. That follows from
/// `content_checksum`, so the same picture always has the same one.
pub(super) fn write_pdfx_metadata(
    pdf: &mut Pdf,
    id: Ref,
    metadata: &Metadata,
    job: &PressJob,
    content_checksum: u32,
) {
    let checksum = |text: &str| zlib_rs::crc32::crc32(0, text.as_bytes());
    let parts = [
        content_checksum,
        checksum(&metadata.settings),
        checksum(&metadata.description),
        job.press.checksum(),
    ];
    let hex: String = parts.iter().map(|part| format!("{part:08x}")).collect();
    let document_id = format!(
        "uuid:{}-{}-{}-{}-{}",
        &hex[..8],
        &hex[8..12],
        &hex[12..16],
        &hex[16..20],
        &hex[20..]
    );
    let file_id = parts.map(u32::to_be_bytes).concat();
    pdf.set_file_id((file_id.clone(), file_id));

    let at = job.date;
    let date =
        DateTime::new(at.year, at.month, at.day, at.hour, at.minute, at.second, Timezone::Utc);
    let mut xmp = XmpWriter::new();
    xmp.title([(None, metadata.title.as_str())])
        .description([(None, metadata.description.as_str())])
        .format("application/pdf")
        .creator_tool(CREATOR)
        .producer(CREATOR)
        .create_date(date)
        .modify_date(date)
        .metadata_date(date)
        .document_id(&document_id)
        .instance_id(&document_id)
        .version_id("1")
        .rendition_class(RenditionClass::Default)
        .trapped(false)
        .pdfx_version(PDFX_VERSION);
    pdf.metadata(id, xmp.finish(None).as_bytes());
}
