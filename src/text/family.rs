//! Finds a family by any name that it or one of its faces has, and picks its faces.

use std::sync::Arc;

use fontdb::{Database, FaceInfo};
use skrifa::string::StringId;
use skrifa::{FontRef, MetadataProvider};

use super::cut::{BOLD_WEIGHT, Cut};
use super::face::{Face, FaceSource, FontStyle};

/// For each of CSS's generic names, the families that the three systems have, the best first.
const GENERIC_FAMILIES: [(&str, &[&str]); 3] = [
    ("sans-serif", &["Noto Sans", "Arial", "Liberation Sans", "DejaVu Sans"]),
    ("serif", &["Noto Serif", "Times New Roman", "Liberation Serif", "DejaVu Serif", "FreeSerif"]),
    (
        "monospace",
        &[
            "Noto Sans Mono",
            "Menlo",
            "Consolas",
            "DejaVu Sans Mono",
            "Liberation Mono",
            "Courier New",
            "FreeMono",
        ],
    ),
];
/// Families whose letters are equally wide, so that browsers take one for another.
const LOOK_ALIKES: [&[&str]; 3] = [
    &["Arial", "Helvetica", "ArialMT", "Liberation Sans", "Arimo"],
    &["Times New Roman", "Times", "TimesNewRomanPSMT", "Liberation Serif", "Tinos"],
    &["Courier New", "Courier", "CourierNewPSMT", "Liberation Mono", "Cousine"],
];
const FAMILY_NAMES: [StringId; 3] =
    [StringId::TYPOGRAPHIC_FAMILY_NAME, StringId::FAMILY_NAME, StringId::WWS_FAMILY_NAME];
const STYLE_NAMES: [StringId; 3] =
    [StringId::TYPOGRAPHIC_SUBFAMILY_NAME, StringId::SUBFAMILY_NAME, StringId::WWS_SUBFAMILY_NAME];

/// A face of the database, and what it is set to.
type Choice<'a> = (&'a FaceInfo, Cut);

pub(super) struct Family<'a> {
    database: &'a Database,
    /// What the name stands for by itself.
    regular: Choice<'a>,
}

impl<'a> Family<'a> {
    /// Of the faces that `name` stands for, the one nearest to `wanted` is the regular one.
    pub(super) fn named(database: &'a Database, name: &str, wanted: &Cut) -> Option<Self> {
        if let Some((_, families)) =
            GENERIC_FAMILIES.iter().find(|(generic, _)| generic.eq_ignore_ascii_case(name))
        {
            return families.iter().find_map(|name| Self::whole(database, name, wanted));
        }
        Self::whole(database, name, wanted).or_else(|| {
            // The database knows no other names, so each font is opened for them.
            let key = Some(key(name)).filter(|key| !key.is_empty())?;
            let choices = database.faces().filter_map(|face| {
                Some((face, with_font(database, face, |font| cut_named(font, &key, wanted))??))
            });
            Some(Self { database, regular: nearest(choices, wanted)? })
        })
    }

    /// A family that may stand in for the one of that name.
    pub(super) fn like(database: &'a Database, name: &str, wanted: &Cut) -> Option<Self> {
        let alike = LOOK_ALIKES
            .iter()
            .find(|names| names.iter().any(|known| known.eq_ignore_ascii_case(name)))?;
        alike.iter().find_map(|name| Self::whole(database, name, wanted))
    }

    /// The one face that `fc-list` prints as `Family,Its other name:style=Style,Its other name`.
    pub(super) fn listed(database: &'a Database, line: &str, wanted: &Cut) -> Option<Self> {
        let (names, styles) = line.split_once(":style=").unwrap_or((line, ""));
        let (family, others) = names.split_once(',').unwrap_or((names, ""));
        let style = styles.split(',').next()?;
        if !style.is_empty() {
            return Self::named(database, &format!("{family} {style}"), wanted);
        }
        // A list of fonts to fall back on names several families.
        let face = Self::named(
            database,
            others.split(',').next().filter(|name| !name.is_empty() && !name.starts_with(' '))?,
            wanted,
        )?;
        face.regular.0.families.iter().any(|(name, _)| key(name) == key(family)).then_some(face)
    }

    /// `name` is that of a whole family, with all its weights and sizes.
    pub(super) fn whole(database: &'a Database, name: &str, wanted: &Cut) -> Option<Self> {
        let wanted_key = key(name);
        let members = database
            .faces()
            .filter(|face| face.families.iter().any(|(name, _)| key(name) == wanted_key));
        let choices = members.filter_map(|face| {
            Some((face, with_font(database, face, |font| wanted.nearest_in(font))?))
        });
        Some(Self { database, regular: nearest(choices, wanted)? })
    }

    /// Just this face, as near to `wanted` as it comes.
    pub(super) fn of_face(
        database: &'a Database,
        face: &'a FaceInfo,
        wanted: &Cut,
    ) -> Option<Self> {
        Some(Self {
            database,
            regular: (face, with_font(database, face, |font| wanted.nearest_in(font))?),
        })
    }

    pub(super) fn regular_cut(&self) -> &Cut {
        &self.regular.1
    }

    /// `None` if it has no outlines.
    pub(super) fn load_regular(&self, style: FontStyle, source: FaceSource) -> Option<Arc<Face>> {
        let (face, cut) = &self.regular;
        self.database.with_face_data(face.id, |data, index| {
            Face::varied(Arc::new(data.to_vec()), index, cut.variations.clone(), style, source)
        })?
    }

    /// By style. The regular face serves for one that the family lacks.
    pub(super) fn load(&self, source: FaceSource) -> Option<Vec<Arc<Face>>> {
        let (regular, cut) = (self.load_regular(FontStyle::Regular, source)?, self.regular_cut());
        let sibling = |style: FontStyle, wanted: Cut| {
            let other = Self::whole(self.database, &self.regular.0.families.first()?.0, &wanted)?;
            let found = other.regular_cut();
            let is_other = found.weight > cut.weight || (found.is_italic && !cut.is_italic);
            is_other.then(|| other.load_regular(style, source))?
        };
        let bold =
            sibling(FontStyle::Bold, Cut { weight: cut.weight.max(BOLD_WEIGHT), ..cut.clone() });
        let italic = sibling(FontStyle::Italic, Cut { is_italic: true, ..cut.clone() });
        Some([None, bold, italic].map(|face| face.unwrap_or_else(|| regular.clone())).into())
    }
}

pub(super) fn with_font<T>(
    database: &Database,
    face: &FaceInfo,
    read: impl FnOnce(&FontRef<'_>) -> T,
) -> Option<T> {
    database.with_face_data(face.id, |data, index| {
        Some(read(&FontRef::from_index(data, index).ok()?))
    })?
}

/// With the same fonts installed, it is always the same one.
fn nearest<'a>(choices: impl Iterator<Item = Choice<'a>>, wanted: &Cut) -> Option<Choice<'a>> {
    choices.min_by_key(|(face, cut)| (cut.distance_to(wanted), &face.post_script_name))
}

/// A name without what programs spell differently: letter case, spaces and hyphens.
fn key(name: &str) -> String {
    name.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

/// What `font` is if it goes by the name with that key, in any language.
fn cut_named(font: &FontRef<'_>, name: &str, wanted: &Cut) -> Option<Cut> {
    let keys = |ids: &[StringId]| -> Vec<String> {
        ids.iter()
            .flat_map(|&id| font.localized_strings(id))
            .map(|name| key(&name.to_string()))
            .collect()
    };
    let families = keys(&FAMILY_NAMES);
    let has_style = |styles: &[StringId]| {
        families
            .iter()
            .filter_map(|family| name.strip_prefix(family))
            .any(|style| keys(styles).iter().any(|known| known == style))
    };
    let is_called = |ids: &[StringId]| keys(ids).iter().any(|known| known == name);
    let at = |values: &mut dyn Iterator<Item = f32>| {
        Cut::of(font, font.axes().iter().map(|axis| axis.tag()).zip(values).collect())
    };
    for instance in font.named_instances().iter() {
        if has_style(&[instance.subfamily_name_id()])
            || is_called(instance.postscript_name_id().as_slice())
        {
            return Some(at(&mut instance.user_coords()));
        }
    }
    if is_called(&FAMILY_NAMES) {
        return Some(wanted.nearest_in(font));
    }
    (has_style(&STYLE_NAMES) || is_called(&[StringId::FULL_NAME, StringId::POSTSCRIPT_NAME]))
        .then(|| at(&mut font.axes().iter().map(|axis| axis.default_value())))
}
