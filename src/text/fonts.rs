//! Chooses a face for each character: the user's, a built-in one, or an installed one.

use std::path::Path;
use std::sync::{Arc, LazyLock, Mutex, PoisonError};

use super::face::{Face, FaceSource, FontStyle};
use super::installed;
use super::shaped::ShapedLines;
use crate::error::{Error, Result};
use crate::limits;
use crate::warning::{WarningKind, Warnings};
use crate::words::{nearest, quoted, shown};
use crate::world::World;

/// At the end of a list of families, this name stands for the built-in font.
const ANY_SANS: &str = "sans-serif";
const STYLES: [FontStyle; 3] = [FontStyle::Regular, FontStyle::Bold, FontStyle::Italic];

fn builtin(data: &'static [u8], style: FontStyle) -> Arc<Face> {
    Face::new(Arc::new(data), 0, style, FaceSource::Builtin).expect("the built-in fonts are valid")
}

/// By style.
static NOTO_SANS: LazyLock<[Arc<Face>; 3]> = LazyLock::new(|| {
    let files = [notosans::REGULAR_TTF, notosans::BOLD_TTF, notosans::ITALIC_TTF];
    STYLES.map(|style| builtin(files[style as usize], style))
});

/// For mathematical symbols, superscripts and subscripts: regular, and bold.
static DEJAVU_SANS: LazyLock<[Arc<Face>; 2]> = LazyLock::new(|| {
    [
        builtin(dejavu::sans::regular(), FontStyle::Regular),
        builtin(dejavu::sans::bold(), FontStyle::Bold),
    ]
});

/// The faces of one picture.
#[derive(Debug)]
pub(crate) struct Fonts {
    world: Arc<dyn World>,
    /// The user's: by style for a family, and one for all styles from a file.
    own: Vec<Arc<Face>>,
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
            fallbacks: Mutex::default(),
            shaped: ShapedLines::default(),
        }
    }

    /// `wanted` is a font file, or the names of installed families with commas between them.
    /// Messages call it by the name of `option`.
    pub(crate) fn new(
        option: &'static str,
        wanted: &Path,
        world: &Arc<dyn World>,
        warnings: &mut Warnings,
    ) -> Result<Self> {
        let own = match wanted {
            path if world.contains(path) => {
                vec![from_file(path, &**world).map_err(|error| error.about(option))?]
            }
            path if is_file_name(path) => {
                return Err(Error::invalid(format!(
                    "there is no file {}; ‹+{option}› takes a .ttf, .otf or .ttc file, or the name of an installed family",
                    shown(path.display())
                )).about(option));
            }
            names => first_installed(option, &names.to_string_lossy(), &**world, warnings)?,
        };
        Ok(Self { own, ..Self::builtin(world) })
    }

    /// The first of these families that is installed, or else the built-in font. It reads no other file.
    pub(crate) fn first_of<'a>(
        mut families: impl Iterator<Item = &'a str>,
        world: &Arc<dyn World>,
    ) -> Self {
        let own = families.find_map(|name| family(name, FaceSource::Preferred, &**world));
        Self { own: own.unwrap_or_default(), ..Self::builtin(world) }
    }

    /// The user's regular face.
    pub(crate) fn own(&self) -> Option<&Face> {
        self.own.first().map(|face| &**face)
    }

    pub(crate) fn face_for(&self, character: char, style: FontStyle) -> Result<Arc<Face>> {
        let has_it = |face: &&Arc<Face>| face.glyph(character).is_some();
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
        let face = installed::with_character(&self.world.fonts().database, character).ok_or_else(|| {
            Error::invalid(format!(
                "no built-in or installed font has the character {} (U+{:04X}); install one that has it, or name its file with ‹+font›",
                quoted(&character.to_string()),
                u32::from(character)
            ))
        })?;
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

fn from_file(path: &Path, world: &dyn World) -> Result<Arc<Face>> {
    let data = Arc::new(world.read(path, limits::FONT_BYTES)?);
    Face::new(data, 0, FontStyle::Regular, FaceSource::Chosen).ok_or_else(|| {
        Error::invalid(format!(
            "{} is not a font with outlines; give a .ttf, .otf or .ttc file",
            shown(path.display())
        ))
    })
}

/// The faces, by style, of the first family in `list` that is installed.
fn first_installed(
    option: &'static str,
    list: &str,
    world: &dyn World,
    warnings: &mut Warnings,
) -> Result<Vec<Arc<Face>>> {
    let mut names: Vec<&str> =
        list.split(',').map(|name| name.trim().trim_matches(['"', '\''])).collect();
    let takes_any = names.pop_if(|name| name.eq_ignore_ascii_case(ANY_SANS)).is_some();
    let source = if takes_any { FaceSource::Preferred } else { FaceSource::Chosen };
    if let Some(faces) = names.iter().find_map(|name| family(name, source, world)) {
        return Ok(faces);
    }
    if !takes_any {
        let known: Vec<&str> = installed::families(&world.fonts().database).into_iter().collect();
        let nearest = nearest(names[0], &known)
            .map_or(String::new(), |name| format!("the nearest is `{name}`; "));
        return Err(Error::invalid(format!(
            "there is no file and no installed font called {}; {nearest}‹+{option}› also takes a .ttf, .otf or .ttc file",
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

/// The faces of an installed family, by style. The built-in one needs none.
fn family(name: &str, source: FaceSource, world: &dyn World) -> Option<Vec<Arc<Face>>> {
    if name.eq_ignore_ascii_case("Noto Sans") {
        return Some(Vec::new());
    }
    STYLES
        .iter()
        .map(|&style| installed::by_name(&world.fonts().database, name, style, source))
        .collect()
}
