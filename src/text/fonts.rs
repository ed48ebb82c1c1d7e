//! Chooses a face for each character: the user's, a built-in one, or an installed one.

use std::path::Path;
use std::sync::{Arc, LazyLock, Mutex, PoisonError};

use fontdb::{Database, Source};

use super::cut::Cut;
use super::face::{Face, FaceSource, FontStyle};
use super::family::Family;
use super::font_files::font_file;
use super::installed;
use super::shaped::ShapedLines;
use crate::error::{Error, Result};
use crate::limits;
use crate::note::{Note, NoteKind};
use crate::warning::{WarningKind, Warnings};
use crate::words::{nearest, quoted, shown};
use crate::world::{TextExtent, TextRun, World};

/// At the end of a list of families, this name stands for the built-in font.
const ANY_SANS: &str = "sans-serif";
const BUILTIN_FAMILY: &str = "Noto Sans";
const STYLES: [FontStyle; 3] = [FontStyle::Regular, FontStyle::Bold, FontStyle::Italic];

/// Whether a list of families takes any sans serif.
pub(crate) fn asks_for_sans_serif(families: &Path) -> bool {
    families.to_string_lossy().split(',').any(|name| name.trim().eq_ignore_ascii_case(ANY_SANS))
}

fn builtin(name: &str, style: FontStyle) -> Arc<Face> {
    font_file(name)
        .and_then(|data| Face::new(Arc::new(data), 0, style, FaceSource::Builtin))
        .expect("the built-in fonts are valid")
}

/// By style.
static NOTO_SANS: LazyLock<[Arc<Face>; 3]> = LazyLock::new(|| {
    let names = ["NotoSans-Regular", "NotoSans-Bold", "NotoSans-Italic"];
    STYLES.map(|style| builtin(names[style as usize], style))
});

/// For mathematical symbols, superscripts and subscripts: regular, and bold.
static DEJAVU_SANS: LazyLock<[Arc<Face>; 2]> = LazyLock::new(|| {
    [builtin("DejaVuSans", FontStyle::Regular), builtin("DejaVuSans-Bold", FontStyle::Bold)]
});

/// The faces of one picture.
#[derive(Debug)]
pub(crate) struct Fonts {
    world: Arc<dyn World>,
    /// The user's by style, or one for all styles.
    own: Vec<Arc<Face>>,
    /// The font that was named for a typesetter, which finds it itself.
    family: Option<String>,
    /// Its text needs outlines, which no typesetter gives.
    needs_outlines: bool,
    /// Which font of a collection was taken.
    pub note: Option<Note>,
    /// The installed faces that have been needed so far.
    fallbacks: Mutex<Vec<Arc<Face>>>,
    pub(super) shaped: ShapedLines,
}

impl Fonts {
    /// The built-in faces, and those of `world` for the characters that they lack.
    pub(crate) fn builtin(world: &Arc<dyn World>) -> Self {
        Self {
            world: world.clone(),
            own: Vec::new(),
            family: None,
            needs_outlines: false,
            note: None,
            fallbacks: Mutex::default(),
            shaped: ShapedLines::default(),
        }
    }

    /// For a world that has a typesetter, the font that it knows by the name `family`.
    pub(crate) fn of_typesetter(family: &Path, world: &Arc<dyn World>) -> Self {
        Self { family: Some(family.display().to_string()), ..Self::builtin(world) }
    }

    /// The same faces, which set their text themselves in any world.
    pub(crate) fn with_outlines(self) -> Self {
        Self { needs_outlines: true, ..self }
    }

    /// `text` as a typesetter would set it, if the world has one.
    pub(super) fn typeset(&self, text: &str, style: FontStyle) -> Option<(TextRun, TextExtent)> {
        let typesetter = self.world.typesetter().filter(|_| !self.needs_outlines)?;
        let run = TextRun {
            text: text.to_owned(),
            family: self.family.clone(),
            is_bold: style == FontStyle::Bold,
            is_italic: style == FontStyle::Italic,
        };
        let extent = typesetter.measure(&run);
        Some((run, extent))
    }

    /// `wanted` is a font file, or the names of installed fonts with commas between them. Messages
    /// call it by the name of `option`. A family with optical sizes gives the one for `points`.
    pub(crate) fn new(
        option: &'static str,
        wanted: &Path,
        points: Option<f32>,
        world: &Arc<dyn World>,
        warnings: &mut Warnings,
    ) -> Result<Self> {
        let cut = Cut::regular(points);
        if world.contains(wanted) {
            let (own, note) =
                from_file(wanted, &cut, &**world).map_err(|error| error.about(option))?;
            return Ok(Self {
                own,
                note: note.map(|note| note.about(option)),
                ..Self::builtin(world)
            });
        }
        let no_file = || {
            Error::invalid(format!(
                "there is no file {}; ‹+{option}› takes a .ttf, .otf or .ttc file, or the name of an installed font",
                shown(wanted.display())
            ))
        };
        let own = first_installed(option, &wanted.to_string_lossy(), &cut, &**world, warnings)
            .map_err(|error| if is_file_name(wanted) { no_file().about(option) } else { error })?;
        Ok(Self { own, ..Self::builtin(world) })
    }

    /// The one face that `name` has in about that cut, as a browser would find it. It reads no file.
    pub(crate) fn matching(name: &str, wanted: &Cut, world: &dyn World) -> Option<Arc<Face>> {
        /// From this weight on, text is bold.
        const SEMIBOLD: f32 = 600.0;
        let is_bold = wanted.weight >= SEMIBOLD;
        if [BUILTIN_FAMILY, ANY_SANS].iter().any(|builtin| name.eq_ignore_ascii_case(builtin)) {
            match (is_bold, wanted.is_italic) {
                (false, false) => return Some(NOTO_SANS[FontStyle::Regular as usize].clone()),
                (true, false) => return Some(NOTO_SANS[FontStyle::Bold as usize].clone()),
                (false, true) => return Some(NOTO_SANS[FontStyle::Italic as usize].clone()),
                (true, true) => {}
            }
        }
        let database = &world.fonts().database;
        let family = Family::named(database, name, wanted)
            .or_else(|| Family::like(database, name, wanted))?;
        let found = family.regular_cut();
        // A browser would fake what is missing.
        let is_missing =
            (is_bold && found.weight < SEMIBOLD) || (wanted.is_italic && !found.is_italic);
        (!is_missing).then(|| family.load_regular(FontStyle::Regular, FaceSource::Preferred))?
    }

    /// The user's regular face.
    pub(crate) fn own(&self) -> Option<&Face> {
        self.own.first().map(|face| &**face)
    }

    pub(crate) fn face_for(&self, character: char, style: FontStyle) -> Result<Arc<Face>> {
        let has_it = |face: &&Arc<Face>| face.shows(character);
        let own = self.own.get(style as usize).into_iter().chain(self.own.first());
        let mut usual =
            own.chain([&NOTO_SANS[style as usize], &NOTO_SANS[FontStyle::Regular as usize]]);
        let symbols = || {
            [&DEJAVU_SANS[usize::from(style == FontStyle::Bold)], &DEJAVU_SANS[0]]
                .into_iter()
                .find(has_it)
        };
        if let Some(face) = usual.find(has_it).or_else(symbols) {
            return Ok(face.clone());
        }
        let mut fallbacks = self.fallbacks.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(face) = fallbacks.iter().find(has_it) {
            return Ok(face.clone());
        }
        let face = installed::with_character(&self.world.fonts().database, character)?;
        fallbacks.push(face.clone());
        Ok(face)
    }
}

/// Whether an option was given something that cannot be the name of a family or a palette.
pub(crate) fn is_file_name(name: &Path) -> bool {
    // `Inter 3.19` has no extension.
    let is_extension = |text: &str| {
        text.chars().all(|c| c.is_ascii_alphanumeric()) && text.contains(char::is_alphabetic)
    };
    name.components().count() > 1
        || name.extension().is_some_and(|end| is_extension(&end.to_string_lossy()))
}

/// The faces of a file by style: those of its first family, if it is a collection.
fn from_file(path: &Path, cut: &Cut, world: &dyn World) -> Result<(Vec<Arc<Face>>, Option<Note>)> {
    let data = Arc::new(world.read(path, limits::FONT_BYTES)?);
    let mut database = Database::new();
    database.load_font_source(Source::Binary(data.clone()));
    let family =
        database.faces().min_by_key(|face| face.index).and_then(|face| face.families.first());
    let faces = match family {
        Some((name, _)) => {
            Family::whole(&database, name, cut).and_then(|family| family.load(FaceSource::Chosen))
        }
        // The database takes no font without a name.
        None => Face::new(data, 0, FontStyle::Regular, FaceSource::Chosen).map(|face| vec![face]),
    };
    let file = shown(path.display());
    let faces = faces.ok_or_else(|| {
        Error::invalid(format!(
            "{file} is not a font with outlines; give a .ttf, .otf or .ttc file"
        ))
    })?;
    let note = (database.len() > 1).then(|| {
        let message = format!(
            "{file} has {} fonts, and {} is taken; for another, install the file and give that font's name",
            database.len(),
            faces[0].postscript_name()
        );
        Note::new(NoteKind::Inferred, message)
    });
    Ok((faces, note))
}

/// The faces, by style, of the first family in `list` that is installed.
fn first_installed(
    option: &'static str,
    list: &str,
    cut: &Cut,
    world: &dyn World,
    warnings: &mut Warnings,
) -> Result<Vec<Arc<Face>>> {
    let mut names: Vec<&str> =
        list.split(',').map(|name| name.trim().trim_matches(['"', '\''])).collect();
    let takes_any = names.pop_if(|name| name.eq_ignore_ascii_case(ANY_SANS)).is_some();
    let source = if takes_any { FaceSource::Preferred } else { FaceSource::Chosen };
    // The installed fonts are not listed unless they are needed.
    let is_listed = list.contains(":style=") || (names.len() > 1 && !list.contains(", "));
    let listed = is_listed.then(|| Family::listed(&world.fonts().database, list, cut)).flatten();
    if let Some(faces) = listed.and_then(|family| family.load(source)) {
        return Ok(faces);
    }
    for name in &names {
        if name.eq_ignore_ascii_case(BUILTIN_FAMILY) {
            return Ok(Vec::new());
        }
        if let Some(family) = Family::named(&world.fonts().database, name, cut) {
            return family.load(source).ok_or_else(|| {
                Error::invalid(format!(
                    "the font {} has pictures in place of outlines, so it cannot set text; give another ‹+{option}›",
                    quoted(name)
                ))
                .about(option)
            });
        }
    }
    if !takes_any {
        let known: Vec<&str> = installed::families(&world.fonts().database).into_iter().collect();
        let nearest = nearest(names[0], &known)
            .map_or(String::new(), |name| format!("the nearest is `{name}`; "));
        return Err(Error::invalid(format!(
            "there is no file and no installed TrueType or OpenType font called {}; {nearest}‹+{option}› also takes a .ttf, .otf or .ttc file",
            quoted(list)
        )).about(option));
    }
    if !names.is_empty() {
        let message = format!(
            "none of the fonts {} is installed, so the text is in Noto Sans; install one, or name its file with ‹+{option}›",
            names.join(", ")
        );
        warnings.add(option, WarningKind::Adjusted, message);
    }
    Ok(Vec::new())
}
